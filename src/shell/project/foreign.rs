//! The folders whose changelogs are not the project's own: copies of other projects, inputs of tests, and templates.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::package::has_manifest;
use crate::shell::snapshot::Snapshot;

/// Those of tools, which not every project tells git to ignore. They are never entered.
const TOOL_FOLDERS: [&str; 7] = [".git", ".hg", ".jj", ".svn", ".venv", ".tox", "node_modules"];
/// The last word in the name of a foreign folder, as in `third_party`, `__tests__` or `project-template`.
const LAST_WORDS: [&str; 12] = [
    "vendor",
    "vendored",
    "party",
    "thirdparty",
    "3rdparty",
    "test",
    "tests",
    "testdata",
    "fixture",
    "fixtures",
    "template",
    "templates",
];

pub(super) fn is_tool_folder(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| TOOL_FOLDERS.iter().any(|known| name == *known))
}

/// The innermost foreign folder that `folder`, which must be absolute, is or lies in within its repository.
pub(super) fn around(folder: &Path, snapshot: &Snapshot) -> Option<PathBuf> {
    // With a manifest, it is a package that has such a name, as a test framework's does.
    let is_foreign = |folder: &&Path| {
        is_tool_folder(folder)
            || (folder.file_name().is_some_and(has_foreign_name) && !has_manifest(folder, |it| snapshot.is_file(it)))
    };
    let foreign = folder.ancestors().find(is_foreign)?;
    let mut between = folder.ancestors().take_while(|inner| inner.starts_with(foreign));
    (!between.any(|inner| inner.join(".git").exists())).then(|| foreign.to_owned())
}

fn has_foreign_name(name: &OsStr) -> bool {
    let last_word = name.to_str().and_then(|name| name.rsplit(['-', '_', '.']).find(|word| !word.is_empty()));
    last_word.is_some_and(|word| LAST_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}
