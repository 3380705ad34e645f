//! What a change does to a project's fragments. All paths start at the root of the repository.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::systems::{Found, Rooted, Systems};
use crate::lint::Kind;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, is_changelog_name};
use crate::shell::project::revisions::Revisions;

#[derive(Default)]
pub(crate) struct ChangedFragments {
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
pub(crate) struct NewFragment {
    pub place: PathBuf,
    /// The packages that it names. Empty if it is for any.
    pub packages: Vec<String>,
    /// Whether its system bumps other packages along with those, as Changesets does their dependents.
    pub covers_others: bool,
    /// The pull requests that it may stand for.
    pub numbers: Vec<String>,
}

impl ChangedFragments {
    pub fn read(revisions: &Revisions, systems: &mut Systems, configs: &mut ConfigCache) -> Result<Self, RunError> {
        let (mut changed, root) = (Self::default(), absolute(&revisions.repository.root));
        let place_of = |rooted: &Rooted| rooted.root.strip_prefix(&root).unwrap_or(Path::new("")).to_owned();
        for (place, file) in &revisions.changed {
            let path = root.join(place);
            // A broken configuration is reported by the check of its own files.
            for rooted in systems.above(path.parent().unwrap_or(&root), configs).unwrap_or_default() {
                if rooted.system.ledger.as_ref().is_some_and(|ledger| rooted.root.join(ledger) == path) {
                    changed.places.insert(place.clone());
                    changed.consumed.insert(place_of(&rooted));
                }
                changed.systems.entry(place_of(&rooted)).or_insert(rooted);
            }
            let Some(found) = systems.find(&path, configs) else { continue };
            changed.places.insert(place.clone());
            if revisions.is_gone(place) {
                changed.consumed.extend(found.placement.is_read().then(|| place_of(&found.rooted)));
            } else if file.base.is_none() {
                match NewFragment::read(place, found, revisions, systems, configs)? {
                    Some(fragment) => changed.added.push(fragment),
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
    fn read(
        place: &Path,
        found: Found,
        revisions: &Revisions,
        systems: &mut Systems,
        configs: &mut ConfigCache,
    ) -> Result<Option<Self>, RunError> {
        let target = systems.target(revisions.repository.root.join(place), found, configs)?;
        let Kind::Entries(file) = &target.kind else { return Ok(None) };
        // A file that cannot be read adds nothing, and its own check says why.
        let Ok(Some(source)) = revisions.head(place, &target.path) else { return Ok(None) };
        let fragment = file.read(&source.text, target.format).ok().filter(|fragment| fragment.is_taken());
        Ok(fragment.map(|fragment| Self {
            place: place.to_owned(),
            numbers: file.numbers(&fragment, &target.settings),
            packages: fragment.packages,
            covers_others: !file.system.is_any(),
        }))
    }
}
