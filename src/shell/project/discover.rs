//! Finds the changelogs in a folder.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::foreign;
use super::load::{Loader, Target};
use super::package::folder_of;
use super::pages::Proof;
use super::release_files::ReleaseFolder;
use crate::changelog::Changelog;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{
    NameKind, absolute, current_folder, is_changelog_name, is_release_file, precedence, repository_of, repository_root,
};
use crate::shell::snapshot::{Revisions, Snapshot};

/// Most changelogs show a release within this many bytes, which spares parsing a long one that no change touches.
const OPENING: usize = 8 << 10;

/// The files of one run, with their configurations.
pub(crate) struct Project<'p> {
    pub snapshot: &'p Snapshot,
    pub configs: &'p ConfigCache,
    pub loader: Loader<'p>,
    in_repository: OnceCell<Vec<PathBuf>>,
    /// For a folder, the foreign one that it lies in, unless the current folder does too.
    foreign: RefCell<FxHashMap<PathBuf, Option<PathBuf>>>,
    release_folders: RefCell<FxHashMap<PathBuf, ReleaseFolder>>,
}

impl<'p> Project<'p> {
    pub fn new(configs: &'p ConfigCache) -> Self {
        let snapshot = &configs.snapshot;
        let (in_repository, foreign, release_folders) = Default::default();
        Self { snapshot, configs, loader: Loader::new(snapshot), in_repository, foreign, release_folders }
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

    /// Whether a search of `searched` passes over `path`, because of a folder that it lies in.
    pub fn is_foreign(&self, path: &Path, searched: &Path) -> bool {
        self.foreign_folder(path, searched).is_some()
    }

    /// The outermost of the folders that make it so.
    pub fn foreign_folder(&self, path: &Path, searched: &Path) -> Option<PathBuf> {
        let innermost = |inner: &Path| {
            let (mut known, folder) = (self.foreign.borrow_mut(), inner.parent()?);
            let find =
                || foreign::around(&absolute(folder), self.snapshot).filter(|it| !current_folder().starts_with(it));
            known.entry(folder.to_owned()).or_insert_with(find).clone().filter(|it| !absolute(searched).starts_with(it))
        };
        let outermost = std::iter::successors(innermost(path), |folder| innermost(folder)).last()?;
        (!self.configs.for_file(&outermost).is_ok_and(|config| config.includes(path))).then_some(outermost)
    }

    /// What the text of `path` must show, for a search to take it.
    pub(super) fn proof_needed(&self, path: &Path) -> Option<Proof> {
        let whole = absolute(path);
        let proof = Proof::needed_for(whole.strip_prefix(repository_root()).unwrap_or(&whole))?;
        self.configs.for_file(path).is_ok_and(|it| !it.includes(path) && !it.is_fragment(path)).then_some(proof)
    }

    /// Whether `path` is named like a changelog, but is a page without releases, such as `docs/release-process.md`, or
    /// one that only includes another. An editor gives its `unsaved` text. A page that cannot be read is kept, and its
    /// own check says why.
    pub fn is_other_page(&self, path: &Path, unsaved: Option<&str>) -> bool {
        let Some(proof) = self.proof_needed(path) else { return false };
        let is_other = || {
            let target = Target::changelog(path, self.configs).ok()?;
            let saved = unsaved.is_none().then(|| self.loader.read(&target).ok()).flatten();
            let text = unsaved.or(saved.as_ref().map(|file| file.source.text.as_str()))?;
            let parse = |text: &str| Some(target.subject.parse(text).ok()?.changelog);
            let whole = || if saved.is_some() { self.loader.changelog(&target) } else { parse(text) };
            Some(
                (text.len() <= OPENING || !proof.is_given(&*parse(&text[..text.floor_char_boundary(OPENING)])?, path))
                    && !proof.is_given(&*whole()?, path),
            )
        };
        // Without an extension it may be anything, even a program.
        is_other().unwrap_or(matches!(proof, Proof::Markup))
    }

    /// A line for a file that a search has not taken, if it is most likely a changelog in a form that cannot be read.
    pub fn unchecked(&self, path: &Path) -> Option<String> {
        NameKind::of(path).filter(|kind| matches!(kind, NameKind::PlainText | NameKind::OtherFormat))?;
        self.configs.for_file(path).ok().filter(|config| !config.excludes(path))?;
        let target = Target::changelog(path, self.configs).ok()?;
        let cause = match self.loader.read(&target) {
            Ok(file) if file.source.text.starts_with("#!") => return None,
            Ok(_) => format!("{}: it has no release with a heading in Markdown or reStructuredText", path.display()),
            Err(failure) => failure.to_string(),
        };
        Some(format!("{cause}, so it was not checked"))
    }

    /// The changelog at `path` as a file to check. In a folder of releases, it learns from the others.
    pub fn target(&self, path: &Path) -> Result<Target, RunError> {
        let (mut target, whole) = (Target::changelog(path, self.configs)?, absolute(path));
        if let Some(folder) = whole.parent().filter(|_| is_release_file(&whole)) {
            let mut folders = self.release_folders.borrow_mut();
            let folder = folders
                .entry(folder.to_owned())
                .or_insert_with(|| ReleaseFolder::read(folder, self.configs, &self.loader));
            target.subject.release_file = Some(Arc::new(folder.file(&whole, target.subject.format)));
        }
        Ok(target)
    }

    /// The files of every kind that a search of `folder` looks at.
    pub fn list(&self, folder: &Path) -> Vec<Result<PathBuf, RunError>> {
        // Git lists no file of a submodule.
        let sees_submodules = self.revisions().is_none() && repository_of(&absolute(folder)).is_some();
        let skips = move |it: &Path| foreign::is_tool_folder(it) || (sees_submodules && it.join(".git").exists());
        self.snapshot.list(folder, None, skips)
    }

    /// Whether `path` is a changelog. A broken configuration matters only to a file that is named like one.
    pub fn selects(&self, path: &Path) -> Result<bool, RunError> {
        // Opening a named pipe would wait for ever, and a dead link is no changelog.
        let exists = |path: &Path| match self.revisions() {
            Some(revisions) => revisions.repository.locate(path).is_some_and(|place| revisions.has(&place)),
            None => path.is_file(),
        };
        match self.is_changelog(path) {
            Ok(is_named) => Ok(is_named && exists(path) && !self.is_other_page(path, None)),
            Err(failure) if is_changelog_name(path) => Err(failure),
            Err(_) => Ok(false),
        }
    }

    /// The changelogs under `folder`, as far as it can be searched.
    pub fn changelogs_in(&self, folder: &Path) -> Vec<PathBuf> {
        let own = self.list(folder).into_iter().flatten().filter(|path| !self.is_foreign(path, folder));
        own.filter(|path| self.selects(path).unwrap_or(false)).collect()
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

    /// The changelog under the current folder that lies least deep. Of several in one package, the first that `suits`,
    /// since another may only point to it.
    pub fn main_changelog(&self, suits: fn(&Changelog) -> bool) -> Option<PathBuf> {
        let mut found = self.changelogs_in(Path::new("."));
        found.sort_by_cached_key(|path| (precedence(path), path.clone()));
        let (first, folder) = (found.first()?, |path: &Path| folder_of(self.snapshot, Path::new("."), path));
        let is_suited = |path: &&PathBuf| self.parsed(path).is_some_and(|changelog| suits(&changelog));
        let own: Vec<_> = found.iter().filter(|path| folder(path) == folder(first)).collect();
        Some(own.iter().copied().filter(|_| own.len() > 1).find(is_suited).unwrap_or(first).clone())
    }
}

/// Whether it is a file of text to which a changelog's notes may move.
pub(super) fn is_page(path: &Path) -> bool {
    is_changelog_name(path)
        || path.extension().is_some_and(|it| ["md", "mdx", "rst", "txt"].iter().any(|known| it == *known))
}
