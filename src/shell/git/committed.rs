//! One file as HEAD has it, in whichever repository holds it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::command::{Git, line, path_from};
use crate::text::MAX_BYTES;

pub(crate) struct Committed {
    /// Absent if HEAD has no such file.
    pub bytes: Option<Vec<u8>>,
    /// The file that git writes whenever HEAD moves.
    pub reflog: PathBuf,
}

impl Committed {
    /// Nothing outside a repository, or without git.
    pub fn read(path: &Path) -> Option<Self> {
        let path = path.canonicalize().ok()?;
        let folder = path.parent()?;
        let reflog = Git::new(["rev-parse", "--git-path", "logs/HEAD"]).in_folder(folder).output().ok()?;
        let mut object = OsString::from("HEAD:./");
        object.push(path.file_name()?);
        let contents = Git::new([OsStr::new("cat-file"), OsStr::new("blob"), &object]).in_folder(folder);
        Some(Self { bytes: contents.output_up_to(MAX_BYTES + 1).ok(), reflog: folder.join(path_from(line(&reflog))) })
    }
}
