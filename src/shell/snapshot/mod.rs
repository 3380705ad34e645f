//! The one source of a project's files: the working tree, the index or a commit.

mod revisions;

pub(crate) use revisions::{BaseRevision, Revisions};

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use ignore::{DirEntry, WalkBuilder};

use super::error::RunError;
use super::files::{Bounds, absolute, file_names, read_file, repository_of};
use crate::text::Source;

/// In a change, git answers for the files that it knows, since the disk may hold another branch, only a part of the
/// files, or edits that are not staged. The disk answers for the others, and by default for all.
#[derive(Default)]
pub(crate) struct Snapshot {
    pub revisions: Option<Revisions>,
}

impl Snapshot {
    /// The files after the change from `base`, if there is one.
    pub fn after(base: Option<&BaseRevision>) -> Result<Self, RunError> {
        Ok(Self { revisions: base.map(Revisions::open).transpose()? })
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.tracked(path).map_or_else(|| path.is_file(), |(revisions, place)| revisions.has(&place))
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        path.is_dir() || self.placed(path).is_some_and(|(it, place)| it.remaining_under(&place).next().is_some())
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.is_file(path) || self.is_folder(path)
    }

    pub fn read(&self, path: &Path, bounds: &Bounds) -> Result<Source, RunError> {
        let Some((revisions, place)) = self.tracked(path) else { return read_file(path, bounds) };
        revisions.head(&place, path)?.ok_or_else(|| RunError::in_file(path, "cannot read it: the change deletes it"))
    }

    /// The names in `folder`, sorted.
    pub fn names(&self, folder: &Path, bounds: &Bounds) -> io::Result<Vec<OsString>> {
        let on_disk = file_names(folder, bounds);
        let Some((revisions, place)) = self.placed(folder) else { return on_disk };
        let mut names: Vec<_> = revisions.remaining_under(&place).filter_map(|it| it.iter().next()).collect();
        names.dedup();
        let mut names: Vec<_> = names.into_iter().map(ToOwned::to_owned).collect();
        let on_disk = if names.is_empty() { on_disk? } else { on_disk.unwrap_or_default() };
        names.extend(
            on_disk.into_iter().filter(|name| !revisions.is_gone(&place.join(name)) || folder.join(name).is_symlink()),
        );
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// The files under `folder` that git does not ignore, with any that the change deletes, and whatever could not be
    /// searched. They lie at most `depth` steps down, and in no folder that it `skips`.
    pub fn list(
        &self,
        folder: &Path,
        depth: Option<usize>,
        skips: impl Fn(&Path) -> bool + Send + Sync + 'static,
    ) -> Vec<Result<PathBuf, RunError>> {
        let Some(revisions) = &self.revisions else { return walk(folder, depth, skips) };
        let start = folder.strip_prefix(".").unwrap_or(folder);
        let is_reached = |path: &PathBuf| {
            let steps = path.strip_prefix(start).unwrap_or(path).iter().count();
            depth.is_none_or(|depth| steps <= depth) && !path.ancestors().take(steps).skip(1).any(&skips)
        };
        match revisions.files_under(folder) {
            Ok(files) => files.into_iter().filter(is_reached).map(Ok).collect(),
            Err(failure) => vec![Err(failure)],
        }
    }

    fn placed(&self, path: &Path) -> Option<(&Revisions, PathBuf)> {
        self.revisions.as_ref().and_then(|revisions| Some((revisions, revisions.repository.locate(path)?)))
    }

    fn tracked(&self, path: &Path) -> Option<(&Revisions, PathBuf)> {
        self.placed(path).filter(|(revisions, place)| revisions.knows(place))
    }
}

fn walk(
    folder: &Path,
    depth: Option<usize>,
    skips: impl Fn(&Path) -> bool + Send + Sync + 'static,
) -> Vec<Result<PathBuf, RunError>> {
    let is_folder = |entry: &DirEntry| entry.file_type().is_some_and(|kind| kind.is_dir());
    let walk = WalkBuilder::new(folder)
        .hidden(false)
        .max_depth(depth)
        // This also keeps the `.gitignore` files above the repository from applying in it.
        .require_git(repository_of(&absolute(folder)).is_some())
        .filter_entry(move |entry| entry.depth() == 0 || !(is_folder(entry) && skips(entry.path())))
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
