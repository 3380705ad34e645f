//! `--require-entry`: decides where an entry is asked for, and tells that file so in its facts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::discover;
use super::fragments::{ChangedFragments, NewFragment, Rooted, Systems};
use super::manifest::package_names;
use super::packages::{Package, Packages};
use super::revisions::Revisions;
use super::target::Target;
use crate::facts::Additions;
use crate::fragment::MissingEntry;
use crate::lint::Kind;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, current_folder, shown};
use crate::syntax::Format;

/// What the command line says of the pull request.
#[derive(Clone, Copy)]
pub(crate) struct PullRequest<'r> {
    pub number: Option<u64>,
    pub author: Option<&'r str>,
    pub labels: &'r [String],
}

impl PullRequest<'_> {
    /// By the configuration in `folder`.
    fn needs_entry(self, folder: &Path, configs: &mut ConfigCache) -> Result<bool, RunError> {
        Ok(!configs.for_folder(folder)?.exempts_request(self.author, self.labels))
    }
}

/// A missing entry is asked of the description if there is one, or else as a fragment if the package has a system, or
/// else of its changelog. A missing fragment is added to `targets`.
pub(crate) fn require_entries(
    request: PullRequest<'_>,
    revisions: Option<&Revisions>,
    systems: &mut Systems,
    configs: &mut ConfigCache,
    targets: &mut Vec<Target>,
) -> Result<(), RunError> {
    let description = targets.iter().position(|target| target.kind.is_description());
    let mut lacks_entry = true;
    if let Some(revisions) = revisions {
        let fragments = ChangedFragments::read(revisions, systems, configs)?;
        let places: BTreeMap<_, _> = (targets.iter().enumerate().filter(|(_, it)| it.is_project_file()))
            .filter_map(|(index, it)| Some((revisions.repository.locate(&it.path)?, index)))
            .collect();
        let changelogs = targets.iter().filter(|it| it.kind.is_changelog()).map(|it| it.path.clone()).collect();
        let Packages { mut packages, stray, .. } = Packages::read(changelogs, &fragments, revisions, systems, configs)?;
        lacks_entry = packages.values().any(Package::lacks_entry) || (packages.is_empty() && stray.is_some());
        if description.is_some() {
            packages.values_mut().for_each(|package| package.changed_path = None);
        } else if packages.is_empty() && !revisions.changed.is_empty() {
            return Err(RunError::Other("--require-entry found no changelog that could take an entry; add one".into()));
        }
        let mut gate = Gate { request, root: &revisions.repository.root, places, configs, targets };
        gate.tell_fragments(&fragments.added)?;
        gate.tell_changelogs(&packages)?;
        gate.add_missing_fragments(&packages, &fragments.refused)?;
    }
    if let Some(index) = description {
        targets[index].facts.requires_entry = lacks_entry && request.needs_entry(&current_folder(), configs)?;
    }
    Ok(())
}

struct Gate<'g> {
    request: PullRequest<'g>,
    root: &'g Path,
    /// The index of each target, by its place.
    places: BTreeMap<PathBuf, usize>,
    configs: &'g mut ConfigCache,
    targets: &'g mut Vec<Target>,
}

impl Gate<'_> {
    fn require(&mut self, index: usize) -> Result<(), RunError> {
        let Target { path, facts, .. } = &mut self.targets[index];
        facts.requires_entry = self.request.needs_entry(path.parent().unwrap_or(path), self.configs)?;
        Ok(())
    }

    /// Each new fragment learns whether any of them stands for the pull request.
    fn tell_fragments(&mut self, added: &[NewFragment]) -> Result<(), RunError> {
        let number = self.request.number.map(|number| number.to_string());
        let cited = number.filter(|number| added.iter().any(|fragment| fragment.numbers.contains(number)));
        for fragment in added {
            let Some(&index) = self.places.get(&fragment.place) else { continue };
            self.targets[index].facts.elsewhere.numbers.extend(cited.clone());
            self.require(index)?;
        }
        Ok(())
    }

    /// Puts each package's facts into one of its changelogs.
    fn tell_changelogs(&mut self, packages: &BTreeMap<PathBuf, Package>) -> Result<(), RunError> {
        let mut served = BTreeSet::new();
        for package in packages.values() {
            let checked = package.changelogs.iter().filter(|(place, _)| self.places.contains_key(*place));
            // Among numbered files, such as `CHANGELOG-1.9.md` and `CHANGELOG-1.10.md`, the last is the current one.
            let rank = |(place, added): &(&PathBuf, &Additions)| {
                (added.entries == 0, discover::precedence(place), Reverse(place.as_os_str().len()))
            };
            let Some((place, _)) = checked.rev().min_by_key(rank) else { continue };
            let facts = &mut self.targets[self.places[place]].facts;
            let changed_path = package.changed_path.as_ref().filter(|_| package.system.is_none());
            facts.changed_path = facts.changed_path.take().or(changed_path.map(|path| path.display().to_string()));
            // Through links, one changelog can serve several packages.
            if served.insert(place) {
                facts.elsewhere = package.fragments.clone();
                let others = package.changelogs.iter().filter(|(other, _)| *other != place);
                others.for_each(|(_, added)| facts.elsewhere.add(added));
                self.require(self.places[place])?;
            }
        }
        Ok(())
    }

    /// One for each system, since one fragment would do. An inner package has a name to suggest, so it is preferred.
    fn add_missing_fragments(
        &mut self,
        packages: &BTreeMap<PathBuf, Package>,
        refused: &[PathBuf],
    ) -> Result<(), RunError> {
        let mut missing = BTreeMap::new();
        for (folder, package) in packages.iter().filter(|(_, package)| package.lacks_entry()) {
            let is_checked =
                package.changelogs.is_empty() || package.changelogs.keys().any(|it| self.places.contains_key(it));
            if let Some((rooted, changed)) = package.system.as_ref().zip(package.changed_path.as_ref())
                && is_checked
            {
                missing.insert(&rooted.root, (rooted, self.root.join(folder), changed));
            }
        }
        for (rooted, folder, changed) in missing.into_values() {
            if self.request.needs_entry(&folder, self.configs)? {
                let is_attempted =
                    refused.iter().any(|place| absolute(&self.root.join(place)).starts_with(&rooted.root));
                let missing = MissingEntry { is_attempted, ..self.missing_fragment(rooted, &folder) };
                let target = self.stand_in(missing, &folder, changed)?;
                self.targets.push(target);
            }
        }
        Ok(())
    }

    /// How to write the fragment for the package in `folder`.
    fn missing_fragment(&self, Rooted { root, system }: &Rooted, folder: &Path) -> MissingEntry {
        let number = self.request.number.map(|number| number.to_string());
        let package =
            system.packages.as_ref().and_then(|all| package_names(folder).into_iter().find(|it| all.contains(it)));
        MissingEntry::fragment(system, &shown(root).replace(MAIN_SEPARATOR, "/"), number.as_deref(), package)
    }

    /// The `changed` file stands in for the fragment, since a forge can show a finding there.
    fn stand_in(&mut self, missing: MissingEntry, folder: &Path, changed: &Path) -> Result<Target, RunError> {
        let (kind, settings) = (Kind::MissingFragment(Box::new(missing)), self.configs.for_folder(folder)?.settings()?);
        let mut target = Target::of_kind(shown(&self.root.join(changed)).into(), kind, Format::Markdown, settings);
        (target.facts.requires_entry, target.facts.changed_path) = (true, Some(changed.display().to_string()));
        Ok(target)
    }
}
