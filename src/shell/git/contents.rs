//! Reads files from a repository: any number through one `git cat-file`, or one as HEAD has it.

use std::ffi::{OsStr, OsString};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout};

use super::command::{Git, line, path_from};
use super::diff::Blob;
use crate::shell::error::RunError;
use crate::text::MAX_BYTES;

pub(super) struct Contents {
    child: Child,
    answers: Option<BufReader<ChildStdout>>,
}

impl Contents {
    /// `git` must be `cat-file --batch`.
    pub fn start(git: Git) -> Result<Self, RunError> {
        let mut child = git.converse()?;
        Ok(Self { answers: child.stdout.take().map(BufReader::new), child })
    }

    /// Nothing if the content is missing or past the limit on size. No more can be read after that.
    pub fn read(&mut self, blob: &Blob) -> Option<Vec<u8>> {
        self.child.stdin.as_mut()?.write_all(format!("{}\n", blob.0).as_bytes()).ok()?;
        let (answers, mut header) = (self.answers.as_mut()?, String::new());
        answers.read_line(&mut header).ok()?;
        let size =
            header.trim_end().rsplit_once(" blob ")?.1.parse::<usize>().ok().filter(|&size| size <= MAX_BYTES)?;
        // A line end follows the content.
        let mut bytes = vec![0; size + 1];
        answers.read_exact(&mut bytes).ok()?;
        bytes.pop();
        Some(bytes)
    }
}

impl Drop for Contents {
    /// Git ends once both its pipes are closed, and `wait` closes the other.
    fn drop(&mut self) {
        self.answers = None;
        _ = self.child.wait();
    }
}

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
