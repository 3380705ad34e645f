//! Finds the changelogs in a folder.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::load::{Loader, Target};
use super::package::folder_of;
use crate::changelog::Changelog;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, format_of, is_changelog_name, is_doubtful_name, repository_of};
use crate::shell::snapshot::{Revisions, Snapshot};
use crate::syntax::Format;
use crate::text::Span;

/// Most changelogs show a release within this many bytes, which spares parsing a long one that no change touches.
const OPENING: usize = 8 << 10;

/// The files of one run, with their configurations.
pub(crate) struct Project<'p> {
    pub snapshot: &'p Snapshot,
    pub configs: &'p ConfigCache,
    pub loader: Loader<'p>,
    in_repository: OnceCell<Vec<PathBuf>>,
}

impl<'p> Project<'p> {
    pub fn new(configs: &'p ConfigCache) -> Self {
        let snapshot = &configs.snapshot;
        Self { snapshot, configs, loader: Loader::new(snapshot), in_repository: OnceCell::new() }
    }

    /// Present in a check of a change.
    pub fn revisions(&self) -> Option<&'p Revisions> {
        self.snapshot.revisions.as_ref()
    }

    /// Whether a search would take `path`, going by its name and its configuration.
    pub fn is_changelog(&self, path: &Path) -> Result<bool, RunError> {
        let config = self.configs.for_file(path)?;
        Ok((is_changelog_name(path) || config.includes(path)) && !config.excludes(path))
    }

    /// Whether `path` is named like a changelog, but is a page without releases, such as `docs/release-process.md`, or
    /// one that only includes another. An editor gives its `unsaved` text. A file that cannot be read is kept, and its
    /// own check says why.
    pub fn is_other_page(&self, path: &Path, unsaved: Option<&str>) -> bool {
        let is_doubtful = is_doubtful_name(path);
        let is_other = || {
            self.configs.for_file(path).ok().filter(|config| !config.includes(path) && !config.is_fragment(path))?;
            let target = Target::changelog(path, self.configs).ok()?;
            let saved = unsaved.is_none().then(|| self.loader.read(&target).ok()).flatten();
            let text = unsaved.or(saved.as_ref().map(|file| file.source.text.as_str()))?;
            let lacks_releases = |changelog: &Changelog| {
                !has_releases(changelog)
                    && (changelog.document.has_includes || (is_doubtful && !is_one_note(path, changelog)))
            };
            let parse = |text: &str| Some(target.subject.parse(text).ok()?.changelog);
            let whole = || if saved.is_some() { self.loader.changelog(&target) } else { parse(text) };
            Some(
                (text.len() <= OPENING || lacks_releases(&*parse(&text[..text.floor_char_boundary(OPENING)])?))
                    && lacks_releases(&*whole()?),
            )
        };
        (is_doubtful || format_of(path).is_some_and(Format::can_include)) && is_other().unwrap_or(false)
    }

    /// The files of every kind that a search of `folder` looks at.
    pub fn list(&self, folder: &Path) -> Vec<Result<PathBuf, RunError>> {
        // Git lists no file of a submodule.
        let sees_submodules = self.revisions().is_none() && repository_of(&absolute(folder)).is_some();
        self.snapshot
            .list(folder, None, move |it| is_foreign_folder(it) || (sees_submodules && it.join(".git").exists()))
    }

    /// `path`, if it is a changelog. A broken configuration matters only to a file that is named like one.
    pub fn select(&self, path: PathBuf) -> Option<Result<PathBuf, RunError>> {
        // Opening a named pipe would wait for ever, and a dead link is no changelog.
        let exists = |path: &Path| match self.revisions() {
            Some(revisions) => revisions.repository.locate(path).is_some_and(|place| revisions.has(&place)),
            None => path.is_file(),
        };
        match self.is_changelog(&path) {
            Ok(true) if exists(&path) && !self.is_other_page(&path, None) => Some(Ok(path)),
            Err(failure) if is_changelog_name(&path) => Some(Err(failure)),
            _ => None,
        }
    }

    /// The changelogs under `folder`, as far as it can be searched.
    pub fn changelogs_in(&self, folder: &Path) -> Vec<PathBuf> {
        self.list(folder).into_iter().filter_map(|path| self.select(path.ok()?)?.ok()).collect()
    }

    /// The same for the whole repository at `root`, whichever files are being checked.
    pub fn all_changelogs(&self, root: &Path) -> &[PathBuf] {
        self.in_repository.get_or_init(|| self.changelogs_in(root))
    }

    /// The one at `path`, if it can be read.
    pub fn parsed(&self, path: &Path) -> Option<Arc<Changelog>> {
        self.loader.changelog(&Target::changelog(path, self.configs).ok()?)
    }

    /// The versions that the change puts into the page at `place`. All are new if the page `is_new`, although its base
    /// is then the file that its text came from.
    pub fn versions_gained(&self, place: &Path, is_new: bool) -> Option<Vec<String>> {
        let revisions = self.revisions().filter(|it| it.changed.contains_key(place) && it.has(place))?;
        let loaded =
            self.loader.loaded(&Target::changelog(&revisions.repository.root.join(place), self.configs).ok()?)?;
        let base = loaded.parents().first().filter(|_| !is_new);
        let old: FxHashSet<_> = base.iter().flat_map(|base| base.changelog.versions()).collect();
        Some(loaded.head.changelog.versions().into_iter().filter(|version| !old.contains(version)).collect())
    }

    /// The changelog under the current folder that lies least deep. One without releases may only point to another of
    /// the same package, such as `docs/changelog.md`.
    pub fn main_changelog(&self) -> Option<PathBuf> {
        let mut found = self.changelogs_in(Path::new("."));
        found.sort_by_cached_key(|path| (precedence(path), path.clone()));
        let (first, folder) = (found.first()?, |path: &Path| folder_of(self.snapshot, Path::new("."), path));
        let is_filled = |path: &&PathBuf| self.parsed(path).is_some_and(|changelog| has_releases(&changelog));
        let own: Vec<_> = found.iter().filter(|path| folder(path) == folder(first)).collect();
        Some(own.iter().copied().filter(|_| own.len() > 1).find(is_filled).unwrap_or(first).clone())
    }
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

/// Whether a search of `folder` would pass over `path`, because of a folder that it lies in.
pub(crate) fn is_foreign(path: &Path, folder: &Path) -> bool {
    path.strip_prefix(folder.strip_prefix(".").unwrap_or(folder)).unwrap_or(path).ancestors().any(is_foreign_folder)
}

/// Whether it is a file of text to which a changelog's notes may move.
pub(super) fn is_page(path: &Path) -> bool {
    is_changelog_name(path)
        || path.extension().is_some_and(|it| ["md", "mdx", "rst", "txt"].iter().any(|known| it == *known))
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
