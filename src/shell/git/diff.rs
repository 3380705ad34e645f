//! Reads git's lists of files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::command::path_from;

/// By their paths from the root of the repository. A renamed file is also there as deleted, under its old name.
pub(crate) type ChangedFiles = BTreeMap<PathBuf, ChangedFile>;

/// The files of a commit. A link or a submodule has no content.
pub(crate) type Tree = BTreeMap<PathBuf, Option<Blob>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct ChangedFile {
    /// Its content in the base, under whichever name. Absent if it is new, or was no ordinary file.
    pub base: Option<Blob>,
    pub state: State,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum State {
    /// The content is in the working tree.
    #[default]
    Written,
    /// The content is in the index or in a commit.
    Stored(Blob),
    /// Deleted, or now a link or a submodule.
    Gone,
    Conflicted,
}

/// The name of a file's content in the repository.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blob(pub(super) String);

impl Blob {
    /// Nothing unless `mode` is that of an ordinary file.
    pub(super) fn new(mode: &str, id: &str) -> Option<Self> {
        mode.starts_with("100").then(|| Self(id.to_owned()))
    }
}

/// Reads the output of `git diff --raw -z`. `is_written` says whether a file is to be read from the working tree.
pub(super) fn parse(raw: &[u8], is_written: impl Fn(&Path) -> bool) -> ChangedFiles {
    let mut files = ChangedFiles::new();
    let mut fields = raw.split(|&byte| byte == 0);
    while let (Some(header), Some(mut path)) = (fields.next(), fields.next()) {
        let header = String::from_utf8_lossy(header);
        let parts: Vec<_> = header.trim_start_matches(':').split(' ').collect();
        let [old_mode, new_mode, old_id, new_id, status] = parts[..] else { continue };
        let base = Blob::new(old_mode, old_id);
        if status.starts_with('R') {
            files.insert(path_from(path), ChangedFile { base: base.clone(), state: State::Gone });
            path = fields.next().unwrap_or_default();
        }
        let path = path_from(path);
        let state = match Blob::new(new_mode, new_id) {
            _ if status == "U" => State::Conflicted,
            Some(_) if is_written(&path) => State::Written,
            Some(blob) => State::Stored(blob),
            None => State::Gone,
        };
        files.insert(path, ChangedFile { base, state });
    }
    files
}

/// Reads the output of `git ls-tree -r -z`.
pub(super) fn parse_tree(listing: &[u8]) -> Tree {
    let file = |line: &[u8]| {
        let mut halves = line.splitn(2, |&byte| byte == b'\t');
        let mut header = str::from_utf8(halves.next()?).ok()?.split(' ');
        Some((path_from(halves.next()?), Blob::new(header.next()?, header.next_back()?)))
    };
    listing.split(|&byte| byte == 0).filter_map(file).collect()
}

/// Reads the output of `git log --name-only -z --format=%x00`: the files of each commit that has any.
pub(super) fn parse_log(log: &[u8]) -> Vec<Vec<PathBuf>> {
    let fields: Vec<_> = log.split(|&byte| byte == 0).map(|it| it.strip_prefix(b"\n").unwrap_or(it)).collect();
    let commits = fields.split(|field| field.is_empty()).filter(|paths| !paths.is_empty());
    commits.map(|paths| paths.iter().copied().map(path_from).collect()).collect()
}
