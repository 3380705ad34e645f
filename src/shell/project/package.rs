//! The package that a changelog belongs to.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::manifest::package_names;
use crate::facts::Package;
use crate::shell::files::slashed;
use crate::shell::snapshot::Snapshot;

/// A changelog in or under one of these is that of the folder above.
const SIDE_FOLDERS: [&str; 8] =
    ["doc", "docs", ".github", "changelog", "changelogs", "changes", "releases", "release-notes"];

const MANIFESTS: [&str; 4] = ["package.json", "Cargo.toml", "pyproject.toml", "go.mod"];

/// The folder of the package that `changelog` belongs to. `exists` tells whether the project has a file.
pub(super) fn package_folder(changelog: &Path, exists: impl Fn(&Path) -> bool) -> PathBuf {
    let folder = changelog.parent().unwrap_or(changelog);
    // A package may be called `docs` too.
    if folder.components().count() > 1 && MANIFESTS.iter().any(|name| exists(&folder.join(name))) {
        return folder.to_owned();
    }
    folder.iter().take_while(|step| !is_side_folder(step)).collect()
}

/// The same for the changelog at `place` under `root`.
pub(super) fn folder_of(snapshot: &Snapshot, root: &Path, place: &Path) -> PathBuf {
    package_folder(place, |file| snapshot.is_file(&root.join(file)))
}

pub(super) fn package_in(snapshot: &Snapshot, root: &Path, folder: &Path) -> Package {
    Package { folder: slashed(folder), names: package_names(snapshot, &root.join(folder)) }
}

pub(super) fn is_side_folder(name: &OsStr) -> bool {
    SIDE_FOLDERS.iter().any(|side| name.eq_ignore_ascii_case(side))
}
