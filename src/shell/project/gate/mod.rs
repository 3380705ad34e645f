//! `--require-entry`: decides where an entry is asked for.

mod disuse;
mod draft;
mod fragments;
mod packages;
mod unknown_tool;

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::discover::Project;
use super::fragments::{Rooted, Systems};
use super::load::Target;
use crate::facts::{Additions, FragmentTool, UnknownFragment};
use crate::fragment::MissingEntry;
use crate::settings::Settings;
use crate::shell::config::PullRequest;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, current_folder, precedence, shown};
use fragments::{ChangedFragments, NewFragment};
use packages::{Package, Packages};

#[derive(Default)]
pub(super) struct Demands {
    /// By the indices of the targets.
    pub by_target: BTreeMap<usize, Demand>,
    pub missing: Vec<MissingFragment>,
}

/// What is asked of one file.
#[derive(Default)]
pub(super) struct Demand {
    pub is_required: bool,
    /// A changed file that it has to account for.
    pub changed_path: Option<String>,
    pub unknown_fragment: Option<UnknownFragment>,
    /// What the change adds in other files of its package.
    pub elsewhere: Additions,
}

pub(crate) struct MissingFragment {
    /// A changed file, in which a forge can show the finding.
    pub path: PathBuf,
    pub settings: Arc<Settings>,
    pub entry: MissingEntry,
}

/// A missing entry is asked of the description if there is one, or else as a fragment if the package has a system, or
/// else of its changelog.
pub(super) fn demands(
    request: PullRequest<'_>,
    targets: &[Target],
    bypassed: &BTreeMap<PathBuf, FragmentTool>,
    project: &Project<'_>,
    systems: &mut Systems<'_>,
) -> Result<Demands, RunError> {
    let description = targets.iter().position(|target| target.subject.is_description());
    let mut gate = Gate { request, targets, project, places: BTreeMap::new(), demands: Demands::default() };
    let mut lacks_entry = true;
    if let Some(revisions) = project.revisions() {
        let files = targets.iter().enumerate().filter(|(_, it)| it.is_project_file());
        gate.places =
            files.clone().filter_map(|(index, it)| Some((revisions.repository.locate(&it.path)?, index))).collect();
        let fragments = ChangedFragments::read(project, revisions, systems)?;
        let changelogs = files.filter(|(_, it)| it.subject.is_changelog()).map(|(_, it)| it.path.clone()).collect();
        let Packages { mut packages, stray, .. } = Packages::read(changelogs, &fragments, revisions, project, systems)?;
        // An entry that is typed into a generated file is none.
        let all = packages.values_mut().flat_map(|package| &mut package.changelogs);
        all.filter(|(place, _)| bypassed.contains_key(*place)).for_each(|(_, added)| added.entries = 0);
        lacks_entry = packages.values().any(Package::lacks_entry) || (packages.is_empty() && stray.is_some());
        let unknown = LazyCell::new(|| unknown_tool::fragments(&fragments.places, revisions, project));
        if description.is_some() {
            packages.values_mut().for_each(|package| package.changed_path = None);
        } else if packages.is_empty() && !revisions.changed.is_empty() {
            let unknown = unknown_tool::for_package(&unknown, Path::new(""));
            let advice = unknown.map_or_else(|| "add one".to_owned(), |it| it.advice());
            return Err(RunError::Other(format!(
                "--require-entry found no changelog that could take an entry; {advice}"
            )));
        }
        gate.ask_fragments(&fragments.added)?;
        gate.ask_changelogs(&packages, |folder| unknown_tool::for_package(&unknown, folder))?;
        gate.find_missing_fragments(&revisions.repository.root, &packages, &fragments.refused, systems)?;
    }
    if let Some(index) = description {
        gate.demands.by_target.entry(index).or_default().is_required =
            lacks_entry && gate.needs_entry(&current_folder())?;
    }
    Ok(gate.demands)
}

struct Gate<'g> {
    request: PullRequest<'g>,
    targets: &'g [Target],
    project: &'g Project<'g>,
    /// The index of each target, by its place.
    places: BTreeMap<PathBuf, usize>,
    demands: Demands,
}

impl Gate<'_> {
    /// By the configuration in `folder`.
    fn needs_entry(&self, folder: &Path) -> Result<bool, RunError> {
        Ok(!self.project.configs.for_folder(folder)?.exempts_request(self.request))
    }

    fn ask(&mut self, index: usize) -> Result<&mut Demand, RunError> {
        let path = &self.targets[index].path;
        let is_required = self.needs_entry(path.parent().unwrap_or(path))?;
        Ok(self.demands.by_target.entry(index).or_insert(Demand { is_required, ..Demand::default() }))
    }

    /// Each new fragment learns whether any of them stands for the pull request.
    fn ask_fragments(&mut self, added: &[NewFragment]) -> Result<(), RunError> {
        let number = self.request.number.map(|number| number.to_string());
        let cited = number.filter(|number| added.iter().any(|fragment| fragment.numbers.contains(number)));
        for fragment in added {
            let Some(&index) = self.places.get(&fragment.place) else { continue };
            self.ask(index)?.elsewhere.numbers.extend(cited.clone());
        }
        Ok(())
    }

    /// One of each package's changelogs answers for it. `unknown` looks for a fragment in a package's folder.
    fn ask_changelogs(
        &mut self,
        packages: &BTreeMap<PathBuf, Package>,
        unknown: impl Fn(&Path) -> Option<UnknownFragment>,
    ) -> Result<(), RunError> {
        let mut served = BTreeSet::new();
        for (folder, package) in packages {
            let checked = package.changelogs.iter().filter(|(place, _)| self.places.contains_key(*place));
            let rank = |(place, added): &(&PathBuf, &Additions)| (added.entries == 0, precedence(place));
            let Some((place, _)) = checked.min_by_key(rank) else { continue };
            let demand = self.ask(self.places[place])?;
            let changed_path = package.changed_path.as_ref().filter(|_| package.system.is_none());
            demand.changed_path = demand.changed_path.take().or(changed_path.map(|path| path.display().to_string()));
            if package.lacks_entry() && package.system.is_none() {
                demand.unknown_fragment = unknown(folder);
            }
            // Through links, one changelog can serve several packages.
            if served.insert(place) {
                let others = package.changelogs.iter().filter(|(other, _)| *other != place).map(|(_, added)| added);
                [&package.fragments].into_iter().chain(others).for_each(|added| demand.elsewhere.add(added));
            }
        }
        Ok(())
    }

    /// One for each system, since one fragment would do. An inner package has a name to suggest, so it is preferred.
    fn find_missing_fragments(
        &mut self,
        repository: &Path,
        packages: &BTreeMap<PathBuf, Package>,
        refused: &[PathBuf],
        systems: &mut Systems<'_>,
    ) -> Result<(), RunError> {
        let mut missing = BTreeMap::new();
        for (folder, package) in packages.iter().filter(|(_, package)| package.lacks_entry()) {
            let is_checked =
                package.changelogs.is_empty() || package.changelogs.keys().any(|it| self.places.contains_key(it));
            if let Some((rooted, changed)) = package.system.as_ref().zip(package.changed_path.as_ref())
                && is_checked
            {
                missing.insert(&rooted.root, (rooted, repository.join(folder), changed));
            }
        }
        let number = self.request.number.map(|number| number.to_string());
        for (rooted @ Rooted { root, .. }, folder, changed) in missing.into_values() {
            if !self.needs_entry(&folder)? {
                continue;
            }
            let mut entry = MissingEntry {
                changed_path: changed.display().to_string(),
                is_attempted: refused.iter().any(|place| absolute(&repository.join(place)).starts_with(root)),
                ..rooted.missing_entry(number.as_deref(), rooted.package_in(&folder))
            };
            draft::add(&mut entry, rooted, self.request, systems);
            let settings = self.project.configs.for_folder(&folder)?.settings()?;
            self.demands.missing.push(MissingFragment {
                path: shown(&repository.join(changed)).into(),
                settings,
                entry,
            });
        }
        Ok(())
    }
}
