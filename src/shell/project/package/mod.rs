//! The package that a changelog belongs to.

mod ecosystem;
mod manifests;

pub(super) use manifests::Manifests;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::shell::files::is_release_file;
use crate::shell::snapshot::Snapshot;
use ecosystem::Ecosystem;

/// A changelog in or under one of these is that of the folder above.
const SIDE_FOLDERS: [&str; 8] =
    ["doc", "docs", ".github", "changelog", "changelogs", "changes", "releases", "release-notes"];

/// The folder of the package that `changelog` belongs to. `exists` tells whether the project has a file.
pub(super) fn package_folder(changelog: &Path, exists: impl Fn(&Path) -> bool) -> PathBuf {
    let folder = changelog.ancestors().nth(1 + usize::from(is_release_file(changelog))).unwrap_or(changelog);
    let outer: PathBuf = folder.iter().take_while(|step| !is_side_folder(step)).collect();
    // A package may be called `docs` too.
    if outer != folder && folder.components().count() > 1 && has_manifest(folder, exists) {
        folder.to_owned()
    } else {
        outer
    }
}

pub(super) fn has_manifest(folder: &Path, exists: impl Fn(&Path) -> bool) -> bool {
    Ecosystem::all().iter().flat_map(|it| &it.files).any(|name| exists(&folder.join(name)))
}

/// The same for the changelog at `place` under `root`.
pub(super) fn folder_of(snapshot: &Snapshot, root: &Path, place: &Path) -> PathBuf {
    package_folder(place, |file| snapshot.is_file(&root.join(file)))
}

pub(super) fn is_side_folder(name: &OsStr) -> bool {
    SIDE_FOLDERS.iter().any(|side| name.eq_ignore_ascii_case(side))
}

/// Whether a file of this name may declare a package's version.
pub(super) fn may_declare_version(file: &Path) -> bool {
    file.file_name().is_some_and(|name| Ecosystem::all().iter().any(|ecosystem| ecosystem.reads(name)))
}
