//! The fragment systems of one run, each looked for once.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::detect::{detect, file_names, markers};
use super::hosts;
use crate::fragment::{MissingEntry, Placement, Spec, System};
use crate::lint::{EntryFile, Host, Subject};
use crate::settings::built_in_systems;
use crate::shell::config::ProjectConfig;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute, expect_readable, format_of, is_changelog_name, shown, slashed};
use crate::shell::project::discover::Project;
use crate::shell::project::load::Target;
use crate::shell::snapshot::{Revisions, Snapshot};

/// A system, and the folder that its paths start from.
#[derive(Clone)]
pub(crate) struct Rooted {
    pub root: PathBuf,
    pub system: Arc<System>,
}

/// A file that is a fragment, or was meant to be one.
pub(crate) struct Found {
    pub rooted: Rooted,
    pub placement: Placement,
}

pub(crate) struct Systems<'s> {
    project: &'s Project<'s>,
    /// The broken configurations of tools. Each costs only its own fragments.
    pub failures: Vec<RunError>,
    /// Those whose root is this folder or lies above it in the same repository, the nearest first.
    detected: FxHashMap<PathBuf, Arc<[Rooted]>>,
    /// Those that the configuration in this folder names or describes.
    configured: FxHashMap<PathBuf, Arc<[Rooted]>>,
    /// By the root and the name of the system.
    hosts: FxHashMap<(PathBuf, String), Arc<Host>>,
    /// For a folder, the names in it that have each identity.
    identities: FxHashMap<PathBuf, FxHashMap<String, Vec<String>>>,
    /// The folders of which a search has shown that they are no system's root.
    unmarked: FxHashSet<PathBuf>,
}

impl<'s> Systems<'s> {
    pub fn new(project: &'s Project<'s>) -> Self {
        let (failures, detected, configured, hosts, identities, unmarked) = Default::default();
        Self { project, failures, detected, configured, hosts, identities, unmarked }
    }

    /// Spares asking the disk about each folder. `files` are all that a search of `folder` found.
    pub fn learn_listing(&mut self, folder: &Path, files: &[PathBuf]) -> Result<(), RunError> {
        let markers: Vec<_> = built_in_systems()?.iter().flat_map(markers).collect();
        let names_marker =
            |path: &Path| path.file_name().is_some_and(|it| markers.iter().any(|start| is_marker(it, start)));
        let mut is_marked: FxHashMap<&Path, bool> = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for path in files.iter().flat_map(|file| file.ancestors()) {
            if let Some(parent) = path.parent().filter(|_| seen.insert(path)) {
                *is_marked.entry(parent).or_default() |= names_marker(path);
            }
        }
        let searched = absolute(folder);
        let unmarked = is_marked.into_iter().filter(|(_, is_marked)| !is_marked).map(|(path, _)| absolute(path));
        self.unmarked.extend(unmarked.filter(|path| path.starts_with(&searched) && *path != searched));
        Ok(())
    }

    /// The systems that apply in `folder`, the nearest first. The setting `fragments` stands in place of all others.
    pub fn above(&mut self, folder: &Path) -> Result<Vec<Rooted>, RunError> {
        let config = self.project.configs.for_folder(folder)?;
        let configured = self.configured(&config);
        if config.names_fragments() {
            return Ok(configured.to_vec());
        }
        let detected = self.detected(&absolute(folder))?;
        let is_replaced = |found: &&Rooted| configured.iter().any(|own| own.system.name == found.system.name);
        Ok(configured.iter().chain(detected.iter().filter(|found| !is_replaced(found))).cloned().collect())
    }

    /// Whether any has been found so far.
    pub fn has_any(&self) -> bool {
        self.detected.values().chain(self.configured.values()).any(|systems| !systems.is_empty())
    }

    /// Nothing unless `file`, which need not exist, is a fragment or an attempt at one. A file whose configuration is
    /// broken is none.
    pub fn find(&mut self, file: &Path) -> Option<Found> {
        self.find_from(file, file)
    }

    /// The same in a search of `searched`. A foreign folder has no tools of its own, but one above it may read there, as
    /// when a type of change is called `tests`.
    pub fn find_own(&mut self, file: &Path, searched: &Path) -> Option<Found> {
        match self.project.foreign_folder(file, searched) {
            Some(foreign) => self.find_from(&foreign, file).filter(|found| found.placement.is_read()),
            None => self.find(file),
        }
    }

    /// With the configuration and the systems that apply at `place`.
    fn find_from(&mut self, place: &Path, file: &Path) -> Option<Found> {
        let (file, config) = (absolute(file), self.project.configs.for_file(place).ok()?);
        let name = file.file_name()?.to_string_lossy();
        // The commonest file of all then costs no search for systems.
        if name.eq_ignore_ascii_case("changelog.md") && !config.names_fragments() {
            return None;
        }
        let systems = self.above(absolute(place).parent()?).map_err(|failure| self.failures.push(failure)).ok()?;
        let place = |rooted: Rooted| {
            let placement = if rooted.system.is_any() {
                let placement = Placement { file_name: name.to_string(), has_valid_name: true, ..Placement::default() };
                config.is_fragment(&file).then_some(placement)
            } else {
                rooted.place(&file)
            };
            let is_changelog = || is_changelog_name(&file) || config.includes(&file);
            Some(Found { placement: placement.filter(|it| it.is_read() || !is_changelog())?, rooted })
        };
        systems.into_iter().filter_map(place).min_by_key(|found| !found.placement.is_read())
    }

    /// The places of those that the change adds, edits or deletes. They are only evidence, so a tool's broken
    /// configuration is left to the check of its own files.
    pub fn changed_fragments<'r>(&mut self, revisions: &'r Revisions) -> FxHashSet<&'r Path> {
        let (known, places) = (self.failures.len(), revisions.changed.keys().map(PathBuf::as_path));
        let root = &revisions.repository.root;
        let found = places.filter(|place| self.find_own(&root.join(place), root).is_some()).collect();
        self.failures.truncate(known);
        found
    }

    /// `found` as a file to check.
    pub fn target(&mut self, path: PathBuf, found: Found) -> Result<Target, RunError> {
        let Found { rooted, mut placement } = found;
        placement.twin = self.twin(&absolute(&path), &rooted, &placement);
        let settings = self.project.configs.for_file(&path)?.settings_for(&path)?;
        let (Rooted { root, system }, project) = (rooted, self.project);
        let host = self.hosts.entry((root.clone(), system.name.clone())).or_insert_with(|| {
            let mut changelogs: Vec<_> =
                system.changelogs.iter().map(|it| root.join(it)).filter(|it| project.snapshot.is_file(it)).collect();
            if changelogs.is_empty() {
                changelogs = hosts::changelogs_of(project, &root);
            }
            Arc::new(hosts::learn(project, &changelogs, &Bounds::of(&root), &system, &settings))
        });
        let has_markup = path.extension().is_some_and(|extension| extension == "md" || extension == "rst");
        let format = format_of(&path).filter(|_| has_markup).unwrap_or(system.format);
        let file = EntryFile { system, placement: Some(placement), host: Arc::clone(host) };
        Ok(Target::new(path, Subject { format, settings, entry_file: Some(Arc::new(file)), release_file: None }))
    }

    fn twin(&mut self, file: &Path, rooted: &Rooted, placement: &Placement) -> Option<String> {
        let (identity, folder) = (placement.identity.as_ref()?, file.parent()?);
        let by_identity = self.identities.entry(folder.to_owned()).or_insert_with(|| {
            let mut by_identity: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for sibling in
                file_names(self.project.snapshot, folder).iter().filter_map(|name| rooted.place(&folder.join(name)))
            {
                if let Some(identity) = sibling.identity {
                    by_identity.entry(identity).or_default().push(sibling.file_name);
                }
            }
            by_identity
        });
        by_identity.get(identity)?.iter().find(|name| **name != placement.file_name).cloned()
    }

    fn configured(&mut self, config: &ProjectConfig) -> Arc<[Rooted]> {
        if !config.names_fragments() && config.systems().is_empty() {
            return Arc::default();
        }
        if !self.configured.contains_key(&config.root) {
            let mut systems = Vec::new();
            for spec in config.systems() {
                systems.extend(
                    detect(self.project.snapshot, spec, &config.root, true)
                        .map_err(|it| self.failures.push(it))
                        .ok()
                        .flatten(),
                );
            }
            systems.extend(config.names_fragments().then(System::any));
            let rooted =
                systems.into_iter().map(|system| Rooted { root: config.root.clone(), system: Arc::new(system) });
            self.configured.insert(config.root.clone(), rooted.collect());
        }
        Arc::clone(&self.configured[&config.root])
    }

    fn detected(&mut self, folder: &Path) -> Result<Arc<[Rooted]>, RunError> {
        if let Some(known) = self.detected.get(folder) {
            return Ok(Arc::clone(known));
        }
        let (snapshot, is_unmarked) = (self.project.snapshot, self.unmarked.contains(folder));
        let names = if is_unmarked { Some(Vec::new()) } else { snapshot.names(folder, &Bounds::Anywhere).ok() };
        let is_marked = |spec: &&Spec| {
            let has = |names: &[_], start: String| names.iter().any(|name| is_marker(name, &start));
            names.as_ref().is_none_or(|names| !names.is_empty() && markers(spec).any(|start| has(names, start)))
        };
        let outcomes = built_in_systems()?.iter().filter(is_marked).map(|spec| detect(snapshot, spec, folder, false));
        let mut found: Vec<_> =
            outcomes.filter_map(|it| it.map_err(|failure| self.failures.push(failure)).ok()?).collect();
        // Of two systems that claim one folder, the one that a file configures has it.
        found.sort_by_key(|system| !system.is_configured);
        let mut systems: Vec<Rooted> = Vec::new();
        for system in found {
            if systems.iter().all(|other| other.system.folders() != system.folders()) {
                systems.push(Rooted { root: folder.to_owned(), system: Arc::new(system) });
            }
        }
        if let Some(parent) = folder.parent().filter(|_| is_unmarked || !folder.join(".git").exists()) {
            let outer = self.detected(parent)?;
            // A folder alone is no second root of a tool that is configured above it, but a slip.
            let is_outer = |name: &str| outer.iter().any(|it| it.system.is_configured && it.system.name == name);
            systems.retain(|Rooted { system, .. }| system.is_configured || !is_outer(&system.name));
            let shared = outer.iter().find(|rooted| systems.is_empty() && rooted.serves(snapshot, folder));
            systems.extend(shared.map(|it| Rooted { root: folder.to_owned(), system: Arc::clone(&it.system) }));
            systems.extend(outer.iter().cloned());
        }
        Ok(Arc::clone(self.detected.entry(folder.to_owned()).or_insert(systems.into())))
    }
}

impl Found {
    /// One that only the setting `fragments` names may be in any format. It counts as an entry, but is not linted.
    pub fn is_readable(&self, file: &Path) -> bool {
        !self.rooted.system.is_any() || expect_readable(file, "").is_ok()
    }
}

impl Rooted {
    /// Whether `package`, which lies under the root, has fragments and a changelog of its own for this system.
    fn serves(&self, snapshot: &Snapshot, package: &Path) -> bool {
        let has = |paths: &[String]| paths.iter().any(|path| snapshot.exists(&package.join(path)));
        self.system.is_shared() && has(self.system.folders()) && has(&self.system.changelogs)
    }

    /// The fragment that the pull request `pr` would add for `package`.
    pub fn missing_entry(&self, pr: Option<&str>, package: Option<String>) -> MissingEntry {
        MissingEntry::fragment(&self.system, &slashed(Path::new(&shown(&self.root))), pr, package)
    }

    /// What the fragments call the package in `folder`, which must be absolute.
    pub fn package_in(&self, folder: &Path) -> Option<String> {
        self.system.package_in(&slashed(folder.strip_prefix(&self.root).ok()?)).map(str::to_owned)
    }

    /// `file` must be absolute.
    pub fn is_ledger(&self, file: &Path) -> bool {
        self.system.ledger.as_ref().is_some_and(|ledger| self.root.join(ledger) == file)
    }

    /// `file` must be absolute.
    pub fn place(&self, file: &Path) -> Option<Placement> {
        self.system.place(&slashed(file.strip_prefix(&self.root).ok()?))
    }
}

fn is_marker(name: impl AsRef<OsStr>, start: &str) -> bool {
    name.as_ref().as_encoded_bytes().starts_with(start.as_bytes())
}
