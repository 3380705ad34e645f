//! For `--require-entry`: which changelog has to account for each changed file, and what was added elsewhere.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::args::ChangeArgs;
use super::revisions::Revisions;
use super::targets::Target;
use crate::config::{Config, Configs, is_changelog_name};
use crate::discover;
use crate::failure::Failure;
use crate::gate::{Fragment, additions};
use crate::input::read_file;
use crate::lint::Parsed;
use crate::node::{Additions, Request};

/// A changelog in or under one of these is that of the folder above.
const SIDE_FOLDERS: [&str; 8] =
    ["doc", "docs", ".github", "changelog", "changelogs", "changes", "releases", "release-notes"];

const MANIFESTS: [&str; 4] = ["package.json", "Cargo.toml", "pyproject.toml", "go.mod"];

/// A folder with changelogs of its own. All paths start at the root of the repository.
#[derive(Default)]
struct Package {
    /// With what the change adds to each.
    changelogs: BTreeMap<PathBuf, Additions>,
    fragments: Additions,
    changed_path: Option<PathBuf>,
}

struct Workspace<'w> {
    revisions: &'w Revisions,
    configs: &'w mut Configs,
    packages: BTreeMap<PathBuf, Package>,
}

/// Puts each package's facts into the request of one of its changelogs. `requests` are those of `targets`.
pub(super) fn require_entries(
    args: &ChangeArgs,
    revisions: &Revisions,
    configs: &mut Configs,
    targets: &[Target],
    requests: &mut [Request],
) -> Result<(), Failure> {
    let changelogs = targets.iter().enumerate().filter(|(_, target)| !target.is_fragment);
    let places: BTreeMap<_, _> =
        changelogs.filter_map(|(index, it)| Some((revisions.repository.locate(&it.path)?, index))).collect();
    let mut workspace = Workspace { revisions, configs, packages: BTreeMap::new() };
    workspace.add_changelogs(places.keys().cloned().collect())?;
    let has_fragments = workspace.add_changed_files()?;
    if workspace.packages.is_empty() && !has_fragments && !revisions.changed.is_empty() {
        return Err(Failure::Other("--require-entry found no changelog that could take an entry; add one".into()));
    }
    for package in workspace.packages.values() {
        let checked = package.changelogs.iter().filter(|(place, _)| places.contains_key(*place));
        // Among numbered files, such as `CHANGELOG-1.9.md` and `CHANGELOG-1.10.md`, the last is the current one.
        let rank = |(place, added): &(&PathBuf, &Additions)| {
            (added.entries == 0, discover::precedence(place), Reverse(place.as_os_str().len()))
        };
        let Some((place, _)) = checked.rev().min_by_key(rank) else { continue };
        let (target, request) = (&targets[places[place]], &mut requests[places[place]]);
        request.requires_entry =
            !workspace.configs.for_file(&target.path)?.exempts_request(args.author(), &args.labels);
        request.changed_path = package.changed_path.as_ref().map(|path| path.display().to_string());
        request.elsewhere = package.fragments.clone();
        package
            .changelogs
            .iter()
            .filter(|(other, _)| *other != place)
            .for_each(|(_, added)| request.elsewhere.add(added));
    }
    Ok(())
}

impl Workspace<'_> {
    /// Whichever files are being checked, every changelog in the repository makes a package.
    fn add_changelogs(&mut self, mut places: BTreeSet<PathBuf>) -> Result<(), Failure> {
        let repository = &self.revisions.repository;
        let found = discover::search(&repository.root, self.configs).into_iter().flatten();
        places.extend(found.filter_map(|path| repository.locate(&path)));
        for place in places.into_iter().filter(|place| !self.revisions.is_gone(place)) {
            let path = repository.root.join(&place);
            // A file that cannot be read adds nothing, and its own check says why.
            let added = self.added_to_changelog(&place, &path).unwrap_or_default();
            if !self.configs.for_file(&path)?.is_fragment(&path) {
                self.packages
                    .entry(package_folder(&repository.root, &place))
                    .or_default()
                    .changelogs
                    .insert(place, added);
            }
        }
        Ok(())
    }

    fn added_to_changelog(&mut self, place: &Path, path: &Path) -> Option<Additions> {
        let versions = self.revisions.of_changed(place, path).ok()??;
        let settings = self.configs.for_file(path).ok()?.settings_for(path).ok()?;
        let (base, head) =
            (Parsed::new(&versions.base, &settings).ok()?, Parsed::new(&versions.head.text, &settings).ok()?);
        Some(additions(&base.changelog, &head.changelog))
    }

    /// Says whether any of them is a new fragment.
    fn add_changed_files(&mut self) -> Result<bool, Failure> {
        let (revisions, mut has_fragments, mut stray) = (self.revisions, false, None);
        let main = self.packages.iter().min_by_key(|(folder, _)| folder.components().count()).map(|(it, _)| it.clone());
        for (place, file) in &revisions.changed {
            let path = revisions.repository.root.join(place);
            let owner = place.ancestors().find(|folder| self.packages.contains_key(*folder));
            let changelogs = owner.or(main.as_deref()).map(|folder| &self.packages[folder].changelogs);
            let was_changelog = revisions.is_gone(place) && is_changelog_name(place);
            if was_changelog || changelogs.is_some_and(|changelogs| changelogs.contains_key(place)) {
                continue;
            }
            let changelog = changelogs.and_then(|changelogs| changelogs.keys().next()).unwrap_or(place);
            let config = self.configs.for_file(&revisions.repository.root.join(changelog))?;
            let is_fragment = |config: &Config| config.is_fragment(&path);
            if is_fragment(&config) || self.configs.for_file(&path).is_ok_and(|own| is_fragment(&own)) {
                if file.base.is_none() && !revisions.is_gone(place) {
                    self.add_fragment(place, owner.unwrap_or(Path::new("")))?;
                    has_fragments = true;
                }
            } else if !config.exempts_path(&path) {
                let package = owner.and_then(|folder| self.packages.get_mut(folder));
                package.map_or(&mut stray, |package| &mut package.changed_path).get_or_insert_with(|| place.clone());
            }
        }
        // For a file outside every package, an entry anywhere will do.
        let added = self.packages.values().flat_map(|package| package.changelogs.values().chain([&package.fragments]));
        if !added.into_iter().any(|added| added.entries + added.releases > 0)
            && let Some(package) = main.and_then(|folder| self.packages.get_mut(&folder))
        {
            package.changed_path = package.changed_path.take().or(stray);
        }
        Ok(has_fragments)
    }

    /// It counts for the package that it lies in and for those under it, unless its front matter names others.
    fn add_fragment(&mut self, place: &Path, owner: &Path) -> Result<(), Failure> {
        let root = &self.revisions.repository.root;
        let path = root.join(place);
        let text = self.revisions.of_changed(place, &path)?.map(|versions| versions.head.text).unwrap_or_default();
        let (fragment, settings) = (Fragment::new(&text), self.configs.for_file(&path)?.settings_for(&path)?);
        let added = fragment.additions(&place.file_name().unwrap_or_default().to_string_lossy(), &settings);
        for (folder, package) in self.packages.iter_mut().filter(|(folder, _)| folder.starts_with(owner)) {
            let name = (folder != owner).then(|| npm_name(&root.join(folder))).flatten();
            if name.is_none_or(|name| fragment.is_for(&name)) {
                package.fragments.add(&added);
            }
        }
        Ok(())
    }
}

fn package_folder(root: &Path, changelog: &Path) -> PathBuf {
    let is_side = |step: &OsStr| SIDE_FOLDERS.iter().any(|side| step.eq_ignore_ascii_case(side));
    let folder = changelog.parent().unwrap_or(changelog);
    // A package may be called `docs` too.
    if folder.components().count() > 1 && MANIFESTS.iter().any(|name| root.join(folder).join(name).exists()) {
        return folder.to_owned();
    }
    folder.iter().take_while(|step| !is_side(step)).collect()
}

/// What changesets calls the package in `folder`.
fn npm_name(folder: &Path) -> Option<String> {
    let manifest: serde_json::Value = serde_json::from_str(&read_file(&folder.join("package.json")).ok()?.text).ok()?;
    Some(manifest.get("name")?.as_str()?.to_owned())
}
