//! Reads git's list of changed files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::command::path_from;

/// By their paths from the root of the repository. A renamed file is also there as deleted, under its old name.
pub(crate) type ChangedFiles = BTreeMap<PathBuf, ChangedFile>;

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
    Staged(Blob),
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

/// Reads the output of `git diff --raw -z`.
pub(super) fn parse(raw: &[u8], is_staged: bool) -> ChangedFiles {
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
        let state = match Blob::new(new_mode, new_id) {
            _ if status == "U" => State::Conflicted,
            Some(blob) if is_staged => State::Staged(blob),
            Some(_) => State::Written,
            None => State::Gone,
        };
        files.insert(path_from(path), ChangedFile { base, state });
    }
    files
}
