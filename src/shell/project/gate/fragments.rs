//! What a change does to a project's fragments. All paths start at the root of the repository.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::changelog::numbers;
use crate::lint::Parsed;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, is_changelog_name};
use crate::shell::project::discover::Project;
use crate::shell::project::fragments::{Rooted, Systems};
use crate::shell::project::load::Target;
use crate::shell::snapshot::Revisions;
use crate::text::Span;

#[derive(Default)]
pub(super) struct ChangedFragments {
    /// Every changed file that is a fragment, was meant to be one, or is a system's ledger.
    pub places: BTreeSet<PathBuf>,
    pub added: Vec<NewFragment>,
    /// The added ones that their system would not take.
    pub refused: Vec<PathBuf>,
    /// The systems that apply to any changed file, by their roots.
    pub systems: BTreeMap<PathBuf, Rooted>,
    /// The roots of those whose fragments it takes away, or enters in the ledger.
    consumed: BTreeSet<PathBuf>,
}

/// One that its system will take.
pub(super) struct NewFragment {
    pub place: PathBuf,
    /// Whether its type is one that is enough for a change.
    counts: bool,
    /// The packages that it names. Empty if it is for any.
    pub packages: Vec<String>,
    /// Whether its system bumps other packages along with those, as Changesets does their dependents.
    pub covers_others: bool,
    /// The pull requests that it may stand for: the one in its name, and those that its entries cite.
    pub numbers: Vec<String>,
}

impl ChangedFragments {
    pub fn read(project: &Project<'_>, revisions: &Revisions, systems: &mut Systems<'_>) -> Result<Self, RunError> {
        let (mut changed, root) = (Self::default(), absolute(&revisions.repository.root));
        let place_of = |rooted: &Rooted| rooted.root.strip_prefix(&root).unwrap_or(Path::new("")).to_owned();
        for (place, file) in &revisions.changed {
            let path = root.join(place);
            let own = project.foreign_folder(&path, &root).unwrap_or_else(|| path.clone());
            // A broken configuration is reported by the check of its own files.
            for rooted in systems.above(own.parent().unwrap_or(&root)).unwrap_or_default() {
                if rooted.is_ledger(&path) {
                    changed.places.insert(place.clone());
                    changed.consumed.insert(place_of(&rooted));
                }
                changed.systems.entry(place_of(&rooted)).or_insert(rooted);
            }
            let Some(found) = systems.find_own(&path, &root) else { continue };
            changed.places.insert(place.clone());
            if revisions.is_gone(place) {
                changed.consumed.extend(found.placement.is_read().then(|| place_of(&found.rooted)));
            } else if file.base.is_none() {
                match NewFragment::read(place, &systems.target(path, found)?, project) {
                    Some(fragment) => changed.added.extend(fragment.counts.then_some(fragment)),
                    None => changed.refused.push(place.clone()),
                }
            }
        }
        Ok(changed)
    }

    /// The roots of the systems for which the change is a release: it consumes fragments, and writes a changelog
    /// if there is any.
    pub fn releases(&self, revisions: &Revisions) -> Vec<&PathBuf> {
        self.consumed.iter().filter(|root| !self.spares_changelog(root, revisions)).collect()
    }

    /// Whether the system at `root` has a changelog, and the change writes to none.
    fn spares_changelog(&self, root: &Path, revisions: &Revisions) -> bool {
        let Some(Rooted { system, .. }) = self.systems.get(root) else { return false };
        let own: Vec<_> = system.changelogs.iter().map(|path| root.join(path)).filter(|it| revisions.has(it)).collect();
        let is_changelog = |place: &PathBuf| {
            own.contains(place) || (place.starts_with(root) && is_changelog_name(place) && !self.places.contains(place))
        };
        (system.is_any() || !own.is_empty()) && !revisions.changed.keys().any(is_changelog)
    }
}

impl NewFragment {
    /// A file that cannot be read adds nothing, and its own check says why.
    fn read(place: &Path, target: &Target, project: &Project<'_>) -> Option<Self> {
        let file = project.loader.read(target).ok()?.head(target).ok()?;
        let fragment = file.fragment.as_ref().filter(|fragment| fragment.is_taken())?;
        let parse = |text: &str| Parsed::new(text, fragment.format, &target.subject.settings).ok();
        let cited = fragment.entries.iter().filter_map(|it| parse(&it.passage.text)).flat_map(
            |Parsed { changelog, .. }| {
                numbers(&changelog, Span::new(0, changelog.text().len())).map(str::to_owned).collect::<Vec<_>>()
            },
        );
        Some(Self {
            place: place.to_owned(),
            counts: fragment.counts(),
            numbers: fragment.placement.iter().filter_map(|placement| placement.pr.clone()).chain(cited).collect(),
            packages: fragment.packages.clone(),
            covers_others: !fragment.system.is_any(),
        })
    }
}
