//! A folder with one file for each release, which is read once for all of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::load::{Loader, Target};
use crate::lint::{LentNotes, ReleaseFile};
use crate::shell::config::ConfigCache;
use crate::shell::files::{Bounds, is_release_file, precedence, version_in_name};
use crate::syntax::Format;

/// How many other files lend their habits and words to one.
const MOST_NEIGHBOURS: usize = 10;

pub(super) struct ReleaseFolder {
    /// The newest first. One that cannot be read is left out, and its own check says why.
    files: Vec<(PathBuf, Format, Arc<LentNotes>)>,
}

impl ReleaseFolder {
    pub fn read(folder: &Path, configs: &ConfigCache, loader: &Loader<'_>) -> Self {
        let names = loader.snapshot.names(folder, &Bounds::OwnTree).unwrap_or_default();
        let paths = names.iter().map(|name| folder.join(name));
        let is_member = |path: &PathBuf| {
            is_release_file(path)
                && loader.snapshot.is_file(path)
                && configs.for_file(path).is_ok_and(|it| !it.excludes(path))
        };
        let mut paths: Vec<_> = paths.filter(is_member).collect();
        paths.sort_by_cached_key(|path| precedence(path));
        let read = |path: PathBuf| {
            let target = Target::changelog(&path, configs).ok()?;
            let parsed = loader.take(&target).ok()?.head(&target).ok()?;
            Some((path, target.subject.format, Arc::new(LentNotes::of(&parsed.changelog))))
        };
        Self { files: paths.into_iter().filter_map(read).collect() }
    }

    /// `path` must be absolute, and need not exist.
    pub fn file(&self, path: &Path, format: Format) -> ReleaseFile {
        let rank = precedence(path);
        let (newer, older) = self.files.split_at(self.files.partition_point(|(other, ..)| precedence(other) < rank));
        let lends = |(other, its_format, _): &&(PathBuf, Format, _)| other != path && *its_format == format;
        let mut newer: Vec<_> = newer.iter().rev().filter(lends).take(MOST_NEIGHBOURS).collect();
        let room = MOST_NEIGHBOURS - newer.len().min(MOST_NEIGHBOURS / 2);
        let older: Vec<_> = older.iter().filter(lends).take(room).collect();
        newer.truncate(MOST_NEIGHBOURS - older.len());
        // Only the oldest file may look like the start of a changelog that has its oldest release first.
        if !older.is_empty() {
            newer.reverse();
        }
        ReleaseFile {
            version: version_in_name(path).map(|version| version.text.to_owned()),
            neighbours: older.into_iter().chain(newer).map(|(.., notes)| Arc::clone(notes)).collect(),
        }
    }
}
