//! Paths, whole to compare them and short to show them.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// `path` from the root, without `.` and `..`. Links are not followed, so a file keeps the place that it is named at.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let whole = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    whole.components().fold(PathBuf::new(), |mut clean, component| {
        if component == Component::ParentDir {
            clean.pop();
        } else {
            clean.push(component);
        }
        clean
    })
}

pub(crate) fn current_folder() -> PathBuf {
    absolute(Path::new("."))
}

/// A path for messages: from the current folder, if it lies in it.
pub(crate) fn shown(path: &Path) -> String {
    path.strip_prefix(current_folder()).unwrap_or(path).display().to_string()
}

/// The root of the repository that holds the current folder, or else that folder.
pub(crate) fn repository_root() -> PathBuf {
    let current = current_folder();
    repository_of(&current).unwrap_or(current)
}

/// `folder` must be absolute.
pub(crate) fn repository_of(folder: &Path) -> Option<PathBuf> {
    folder.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned)
}

/// With `/` between its steps on every platform.
pub(crate) fn slashed(path: &Path) -> String {
    PathBuf::from_iter(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
