//! Paths, whole to compare them and short to show them, and the names that mark a changelog.

use std::path::{Component, Path, PathBuf};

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

/// A relative path, with `/` between its steps on every platform.
pub(crate) fn slashed(path: &Path) -> String {
    path.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The names that are looked for, for messages. [`is_changelog_name`] is the test.
pub(crate) const NAMES: &str =
    "CHANGELOG*.md, CHANGES.md, HISTORY.md, RELEASE*.md, release-notes*.md or NEWS.md, and the same with .rst";

const EXTENSIONS: [&str; 3] = [".md", ".markdown", ".rst"];

pub(crate) fn is_changelog_name(path: &Path) -> bool {
    stem(path).is_some_and(|stem| {
        matches!(&*stem, "changes" | "history" | "news" | "versionhistory")
            || stem.starts_with("changelog")
            || stem.starts_with("release")
    })
}

/// Whether a page on how to make a release could have this name as well, as with `RELEASE.md` or `release-process.md`.
pub(crate) fn is_doubtful_name(path: &Path) -> bool {
    let letters: String = stem(path).unwrap_or_default().matches(char::is_alphabetic).collect();
    letters.strip_prefix("release").is_some_and(|rest| !matches!(rest, "notes" | "notesv"))
}

/// The name in lower case and without its extension, if that is a changelog's.
fn stem(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension)).map(str::to_owned)
}
