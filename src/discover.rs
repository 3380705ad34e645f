//! Finds the changelogs in a folder.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use crate::config::{Configs, is_changelog_name};
use crate::failure::Failure;

/// Whether a search would take `path`, going by its name and its configuration.
pub(crate) fn is_changelog(path: &Path, configs: &mut Configs) -> Result<bool, Failure> {
    let config = configs.for_file(path)?;
    Ok((is_changelog_name(path) || config.includes(path)) && !config.excludes(path))
}

/// The changelogs under `folder` that git does not ignore, and whatever could not be searched.
pub(crate) fn search(folder: &Path, configs: &mut Configs) -> Vec<Result<PathBuf, Failure>> {
    let walk = WalkBuilder::new(folder)
        .hidden(false)
        .require_git(false)
        .filter_entry(|entry| entry.depth() == 0 || !is_foreign_folder(entry.path()))
        .build();
    let mut found = Vec::new();
    for entry in walk {
        let path = match entry {
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) => continue,
            Ok(entry) => entry.into_path(),
            Err(error) => {
                found.push(Err(Failure::Other(format!("cannot search {error}"))));
                continue;
            }
        };
        let path = path.strip_prefix(".").map_or(path.clone(), Path::to_owned);
        match is_changelog(&path, configs) {
            // Opening a named pipe would wait for ever, and a dead link is no changelog.
            Ok(is_wanted) => found.extend((is_wanted && path.is_file()).then_some(Ok(path))),
            Err(failure) if is_changelog_name(&path) => found.push(Err(failure)),
            Err(_) => {}
        }
    }
    found
}

/// Whether a search would pass over `path`, which is relative, because of a folder that it lies in.
pub(crate) fn is_foreign(path: &Path) -> bool {
    path.ancestors().any(is_foreign_folder)
}

/// The changelog under the current folder that lies least deep.
pub(crate) fn main_changelog(configs: &mut Configs) -> Option<PathBuf> {
    search(Path::new("."), configs).into_iter().flatten().min_by_key(|path| (precedence(path), path.clone()))
}

/// Less for the changelog that is more likely a project's main one: `RELEASE.md` may only say how to make a release.
pub(crate) fn precedence(path: &Path) -> (usize, bool) {
    (path.components().count(), !path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("changelog.md")))
}

/// Folders of other people's files, which not every project tells git to ignore.
fn is_foreign_folder(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        [".git", ".hg", ".jj", ".svn", ".venv", ".tox", "node_modules"].iter().any(|known| name == *known)
    })
}
