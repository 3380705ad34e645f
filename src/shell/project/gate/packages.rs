//! Which package has to account for each file that a change touches, and what the change adds to it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::disuse::{COMMITS_FOR_USAGE, Usage, UsageHints};
use super::fragments::{ChangedFragments, NewFragment};
use crate::facts::Additions;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, is_changelog_name};
use crate::shell::project::discover::Project;
use crate::shell::project::fragments::{Rooted, Systems};
use crate::shell::project::load::Target;
use crate::shell::project::package::package_folder;
use crate::shell::snapshot::Revisions;

/// A folder with changelogs or fragments of its own. All paths start at the root of the repository.
#[derive(Default)]
pub(super) struct Package {
    /// With what the change adds to each.
    pub changelogs: BTreeMap<PathBuf, Additions>,
    pub fragments: Additions,
    pub changed_path: Option<PathBuf>,
    /// The system that writes its changelog.
    pub system: Option<Rooted>,
    /// Whether a changelog is really in it, and not only a link to one.
    has_own_changelog: bool,
}

impl Package {
    fn has_additions(&self) -> bool {
        self.changelogs.values().chain([&self.fragments]).any(|added| added.entries + added.releases > 0)
    }

    pub fn lacks_entry(&self) -> bool {
        self.changed_path.is_some() && !self.has_additions()
    }
}

pub(super) struct Packages<'w> {
    revisions: &'w Revisions,
    project: &'w Project<'w>,
    /// By their folders.
    pub packages: BTreeMap<PathBuf, Package>,
    /// A changed file that lies in no package.
    pub stray: Option<PathBuf>,
}

impl<'w> Packages<'w> {
    /// Whichever changelogs are being `checked`, every one in the repository counts.
    pub fn read(
        checked: Vec<PathBuf>,
        fragments: &ChangedFragments,
        revisions: &'w Revisions,
        project: &'w Project<'w>,
        systems: &mut Systems<'_>,
    ) -> Result<Self, RunError> {
        let mut found = project.all_changelogs(&revisions.repository.root).to_vec();
        found.retain(|path| systems.find(path).is_none());
        let mut all = Self { revisions, project, packages: BTreeMap::new(), stray: None };
        all.add_changelogs([found, checked].concat());
        all.add_systems(&fragments.systems);
        all.add_changed_files(&fragments.places)?;
        all.add_fragments(&fragments.added);
        for root in fragments.releases(revisions) {
            let released = all.packages.iter_mut().filter(|(folder, _)| folder.starts_with(root));
            released.for_each(|(_, package)| package.fragments.releases += 1);
        }
        all.dissolve_unused();
        all.assign_stray();
        Ok(all)
    }

    fn add_changelogs(&mut self, paths: Vec<PathBuf>) {
        let (revisions, repository) = (self.revisions, &self.revisions.repository);
        let mut changed = BTreeMap::new();
        for path in paths {
            let folder = absolute(&path).parent().and_then(|folder| repository.locate(folder));
            let Some((folder, place)) = folder.zip(repository.locate(&path)) else { continue };
            if revisions.changed.contains_key(&place) {
                changed.extend(
                    Target::changelog(&repository.root.join(&place), self.project.configs)
                        .ok()
                        .map(|target| (place.clone(), target)),
                );
            }
            let named = folder.join(path.file_name().unwrap_or_default());
            let package = self.packages.entry(package_folder(&named, |file| revisions.has(file))).or_default();
            package.has_own_changelog |= named == place;
            package.changelogs.insert(place, Additions::default());
        }
        // A file that cannot be read adds nothing, and its own check says why.
        let loader = &self.project.loader;
        let read =
            |(place, target): (PathBuf, Target)| Some((place, loader.loaded(&target)?.change()?.additions.clone()));
        let added: BTreeMap<_, _> = changed.into_par_iter().filter_map(read).collect();
        for (place, own) in self.packages.values_mut().flat_map(|package| &mut package.changelogs) {
            added.get(place).into_iter().for_each(|added| own.clone_from(added));
        }
    }

    /// A system's root is a package, and so is the folder of each changelog that it writes or will write.
    fn add_systems(&mut self, systems: &BTreeMap<PathBuf, Rooted>) {
        let has_changelog = !self.packages.is_empty();
        // Patterns say nothing of who writes the changelog, so a missing entry is reported there if there is one.
        for (root, rooted) in systems.iter().filter(|(_, rooted)| !(rooted.system.is_any() && has_changelog)) {
            let written = rooted.system.changelogs.iter().map(|path| root.join(path));
            let folders = written.map(|place| package_folder(&place, |file| self.revisions.has(file)));
            for folder in folders.filter(|folder| folder.starts_with(root)).chain([root.clone()]) {
                self.packages.entry(folder).or_default().system = Some(rooted.clone());
            }
        }
    }

    /// The folder of the package that lies least deep.
    fn main(&self) -> Option<PathBuf> {
        self.packages.keys().min_by_key(|folder| folder.components().count()).cloned()
    }

    /// A package whose changelogs are out of use hands its changed file to the one above it. Only those that would
    /// lack an entry are looked at, since that takes the history.
    fn dissolve_unused(&mut self) {
        let lacks_entry = |package: &Package| package.lacks_entry() && package.system.is_none();
        // Inner folders sort later, and are taken first.
        let mut pending: BTreeSet<_> =
            self.packages.iter().filter(|(_, package)| lacks_entry(package)).map(|(it, _)| it.clone()).collect();
        let (mut usage, mut hints) = (None, BTreeMap::new());
        while let Some(folder) = pending.pop_last().filter(|_| self.packages.len() > 1) {
            let outer = folder.ancestors().skip(1).find(|it| self.packages.contains_key(*it)).map(Path::to_owned);
            let mut hints_of = |folder: &PathBuf| *hints.entry(folder.clone()).or_insert_with(|| self.hints(folder));
            let (own, outer_hints) = (hints_of(&folder), outer.as_ref().map(hints_of));
            let is_unused = own.points_elsewhere
                || outer_hints.is_some_and(|outer| {
                    !self.packages[&folder].has_own_changelog || {
                        let usage = usage.get_or_insert_with(|| self.usage()).get(&folder).copied();
                        usage.unwrap_or_default().is_dormant(own.last_release, outer.last_release)
                    }
                });
            if !is_unused {
                continue;
            }
            let changed_path = self.packages.remove(&folder).and_then(|package| package.changed_path);
            let heir = outer.as_ref().and_then(|outer| self.packages.get_mut(outer));
            let slot = heir.map_or(&mut self.stray, |heir| &mut heir.changed_path);
            *slot = slot.take().or(changed_path);
            pending.extend(outer.filter(|outer| lacks_entry(&self.packages[outer])));
        }
    }

    /// What the changelogs of a package say together.
    fn hints(&self, folder: &Path) -> UsageHints {
        let read = |place: &PathBuf| {
            Some(UsageHints::of(&*self.project.parsed(&self.revisions.repository.root.join(place))?, place))
        };
        self.packages[folder]
            .changelogs
            .keys()
            .map(|it| read(it).unwrap_or_default())
            .reduce(UsageHints::and)
            .unwrap_or_default()
    }

    fn usage(&self) -> BTreeMap<PathBuf, Usage> {
        let owners = self.packages.iter().filter(|(_, package)| package.has_own_changelog);
        let folders = owners.flat_map(|(folder, it)| it.changelogs.keys().map(move |place| (&**place, &**folder)));
        Usage::count(&self.revisions.recent_changes(COMMITS_FOR_USAGE), &folders.collect())
    }

    /// For a file outside every package, an entry anywhere will do.
    fn assign_stray(&mut self) {
        if !self.packages.values().any(Package::has_additions)
            && let Some(package) = self.main().and_then(|folder| self.packages.get_mut(&folder))
        {
            package.changed_path = package.changed_path.take().or(self.stray.take());
        }
    }

    /// Neither a changelog nor one of the `fragments` needs an entry itself.
    fn add_changed_files(&mut self, fragments: &BTreeSet<PathBuf>) -> Result<(), RunError> {
        let (revisions, main) = (self.revisions, self.main());
        let all_changelogs: BTreeSet<_> = self.packages.values().flat_map(|it| it.changelogs.keys().cloned()).collect();
        for place in revisions.changed.keys() {
            let was_changelog = revisions.is_gone(place) && is_changelog_name(place);
            if was_changelog || all_changelogs.contains(place) || fragments.contains(place) {
                continue;
            }
            let owner = self.owner(place);
            let changelogs = owner.or(main.as_deref()).map(|folder| &self.packages[folder].changelogs);
            let changelog = changelogs.and_then(|changelogs| changelogs.keys().next()).unwrap_or(place);
            let config = self.project.configs.for_file(&revisions.repository.root.join(changelog))?;
            if !config.exempts_path(&revisions.repository.root.join(place)) && !revisions.is_merged(place) {
                let package = owner.and_then(|folder| self.packages.get_mut(folder));
                let slot = package.map_or(&mut self.stray, |package| &mut package.changed_path);
                slot.get_or_insert_with(|| place.clone());
            }
        }
        Ok(())
    }

    fn owner<'p>(&self, place: &'p Path) -> Option<&'p Path> {
        place.ancestors().find(|folder| self.packages.contains_key(*folder))
    }

    /// Each counts for the package that it lies in and for those under it, unless its front matter names others.
    fn add_fragments(&mut self, fragments: &[NewFragment]) {
        let root = &self.revisions.repository.root;
        let changed = self.packages.iter().filter(|(_, it)| !fragments.is_empty() && it.changed_path.is_some());
        let names_of = |(folder, package): (&PathBuf, &Package)| {
            let mut names = self.project.loader.package_in(root, folder).names;
            names.extend(package.system.as_ref().and_then(|rooted| rooted.package_in(&root.join(folder))));
            (folder.clone(), names)
        };
        let names: BTreeMap<_, _> = changed.map(names_of).collect();
        for fragment in fragments {
            let owner = self.owner(&fragment.place).unwrap_or(Path::new(""));
            let is_named = |names: &Vec<String>| names.iter().any(|name| fragment.packages.contains(name));
            let is_for_all = fragment.packages.is_empty() || (fragment.covers_others && names.values().any(is_named));
            for (folder, package) in self.packages.iter_mut().filter(|(folder, _)| folder.starts_with(owner)) {
                let is_own = folder == owner || names.get(folder).is_none_or(|it| it.is_empty() || is_named(it));
                package.fragments.entries += usize::from(is_for_all || is_own);
            }
        }
    }
}
