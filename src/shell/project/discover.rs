//! Finds the changelogs in a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::revisions::Revisions;
use super::target::Target;
use crate::changelog::Changelog;
use crate::shell::config::{ConfigCache, ProjectConfig};
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute, format_of, is_changelog_name, is_doubtful_name, read_file, repository_of};
use crate::syntax::Format;
use crate::text::Span;

/// Most changelogs show a release within this many bytes, which spares parsing a long one twice.
const OPENING: usize = 8 << 10;

/// A changelog in or under one of these is that of the folder above.
const SIDE_FOLDERS: [&str; 8] =
    ["doc", "docs", ".github", "changelog", "changelogs", "changes", "releases", "release-notes"];

const MANIFESTS: [&str; 4] = ["package.json", "Cargo.toml", "pyproject.toml", "go.mod"];

/// Whether a search would take `path`, going by its name and its configuration.
pub(crate) fn is_changelog(path: &Path, configs: &mut ConfigCache) -> Result<bool, RunError> {
    let config = configs.for_file(path)?;
    Ok((is_changelog_name(path) || config.includes(path)) && !config.excludes(path))
}

/// Whether `path` is named like a changelog, but is a page without releases, such as `docs/release-process.md`, or
/// one that only includes another. `read` gives its text. A file that cannot be read is kept, and its own check says why.
pub(crate) fn is_other_page<T: AsRef<str>>(
    path: &Path,
    config: &ProjectConfig,
    read: impl FnOnce() -> Option<T>,
) -> bool {
    let is_doubtful = is_doubtful_name(path);
    let is_other = || {
        let target = Target::new(path.to_owned(), config).ok().filter(|_| !config.is_fragment(path))?;
        let text = read()?;
        let lacks_releases = |text: &&str| {
            target.parse(text).is_some_and(|changelog| {
                let is_stub = changelog.document.has_includes;
                !has_releases(&changelog) && (is_stub || (is_doubtful && !is_one_note(path, &changelog)))
            })
        };
        let text = text.as_ref();
        Some([&text[..text.floor_char_boundary(OPENING)], text].iter().all(lacks_releases))
    };
    (is_doubtful || format_of(path).is_some_and(Format::can_include))
        && !config.includes(path)
        && is_other().unwrap_or(false)
}

/// Without a version or a date, a heading such as `main` or `Next` may be a step of a procedure.
fn has_releases(changelog: &Changelog) -> bool {
    let says_unreleased = |word: Span| word.of(changelog.text()).eq_ignore_ascii_case("unreleased");
    changelog.releases.iter().any(|it| it.version.or(it.date).is_some() || it.unreleased.is_some_and(says_unreleased))
}

/// Some tools take the notes of the next release from a `RELEASE.md` without headings.
fn is_one_note(path: &Path, changelog: &Changelog) -> bool {
    changelog.document.headings.is_empty() && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("release"))
}

/// The text of `path` after the change, or without one on disk.
pub(crate) fn text_of(path: &Path, revisions: Option<&Revisions>) -> Option<String> {
    let tracked = revisions.and_then(|it| it.head(&it.repository.locate(path)?, path).transpose());
    Some(tracked.unwrap_or_else(|| read_file(path, &Bounds::OwnTree)).ok()?.text)
}

/// The changelogs under `folder` that git does not ignore, and whatever could not be searched.
pub(crate) fn search(folder: &Path, configs: &mut ConfigCache) -> Vec<Result<PathBuf, RunError>> {
    let changelog =
        |file: Result<_, _>| file.map_or_else(|failure| Some(Err(failure)), |path| select(path, None, configs));
    walk(folder).into_iter().filter_map(changelog).collect()
}

/// The same for files of every kind. In a change, git's list is taken, since the disk may hold another branch, only a
/// part of the files, or files that are not staged.
pub(crate) fn list(folder: &Path, revisions: Option<&Revisions>) -> Vec<Result<PathBuf, RunError>> {
    match revisions.map(|revisions| revisions.files_under(folder)) {
        Some(Ok(files)) => files.into_iter().filter(|path| !is_foreign(path, folder)).map(Ok).collect(),
        Some(Err(failure)) => vec![Err(failure)],
        None => walk(folder),
    }
}

fn walk(folder: &Path) -> Vec<Result<PathBuf, RunError>> {
    let is_in_repository = repository_of(&absolute(folder)).is_some();
    let is_submodule = move |folder: &Path| is_in_repository && folder.join(".git").exists();
    let walk = WalkBuilder::new(folder)
        .hidden(false)
        // This also keeps the `.gitignore` files above the repository from applying in it.
        .require_git(is_in_repository)
        .filter_entry(move |entry| {
            entry.depth() == 0 || !(is_foreign_folder(entry.path()) || (is_folder(entry) && is_submodule(entry.path())))
        })
        .build();
    let file = |entry: Result<DirEntry, ignore::Error>| match entry {
        Ok(entry) => {
            (!is_folder(&entry)).then(|| Ok(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned()))
        }
        // A bad pattern is for git to report. Its file may be a link, and the message would quote from that.
        Err(error) if error.io_error().is_none() => None,
        Err(error) => Some(Err(RunError::Other(format!("cannot search {error}")))),
    };
    walk.filter_map(file).collect()
}

/// Whether a search of `folder` would pass over `path`, because of a folder that it lies in.
pub(crate) fn is_foreign(path: &Path, folder: &Path) -> bool {
    path.strip_prefix(folder.strip_prefix(".").unwrap_or(folder)).unwrap_or(path).ancestors().any(is_foreign_folder)
}

/// `path`, if it is a changelog. A broken configuration matters only to a file that is named like one.
pub(crate) fn select(
    path: PathBuf,
    revisions: Option<&Revisions>,
    configs: &mut ConfigCache,
) -> Option<Result<PathBuf, RunError>> {
    // Opening a named pipe would wait for ever, and a dead link is no changelog.
    let exists = |path: &Path| match revisions {
        Some(revisions) => revisions.repository.locate(path).is_some_and(|place| revisions.has(&place)),
        None => path.is_file(),
    };
    match is_changelog(&path, configs) {
        Ok(true) if exists(&path) => {
            let config = configs.for_file(&path).ok()?;
            (!is_other_page(&path, &config, || text_of(&path, revisions))).then_some(Ok(path))
        }
        Err(failure) if is_changelog_name(&path) => Some(Err(failure)),
        _ => None,
    }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

/// The changelog under the current folder that lies least deep. One without releases may only point to another of the
/// same package, such as `docs/changelog.md`.
pub(crate) fn main_changelog(configs: &mut ConfigCache) -> Option<PathBuf> {
    let mut found: Vec<_> = search(Path::new("."), configs).into_iter().flatten().collect();
    found.sort_by_cached_key(|path| (precedence(path), path.clone()));
    let (first, folder_of) = (found.first()?, |path: &Path| package_folder(path, Path::exists));
    let is_filled = |path: &&PathBuf| {
        let parse = |it: Target| it.parse(&it.read().ok()?.text);
        Target::at(path, configs).ok().and_then(parse).is_some_and(|changelog| has_releases(&changelog))
    };
    let own: Vec<_> = found.iter().filter(|path| folder_of(path) == folder_of(first)).collect();
    Some(own.iter().copied().filter(|_| own.len() > 1).find(is_filled).unwrap_or(first).clone())
}

/// The folder of the package that `changelog` belongs to. `exists` tells whether the project has a file.
pub(super) fn package_folder(changelog: &Path, exists: impl Fn(&Path) -> bool) -> PathBuf {
    let folder = changelog.parent().unwrap_or(changelog);
    // A package may be called `docs` too.
    if folder.components().count() > 1 && MANIFESTS.iter().any(|name| exists(&folder.join(name))) {
        return folder.to_owned();
    }
    folder.iter().take_while(|step| !is_side_folder(step)).collect()
}

pub(super) fn is_side_folder(name: &OsStr) -> bool {
    SIDE_FOLDERS.iter().any(|side| name.eq_ignore_ascii_case(side))
}

/// Less for the changelog that is more likely a project's main one.
pub(crate) fn precedence(path: &Path) -> (usize, bool) {
    (path.components().count(), !path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("changelog")))
}

/// Folders of other people's files, which not every project tells git to ignore, and of the inputs of tests.
fn is_foreign_folder(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        [".git", ".hg", ".jj", ".svn", ".venv", ".tox", "node_modules", "testdata", "__fixtures__"]
            .iter()
            .any(|known| name == *known)
    })
}
