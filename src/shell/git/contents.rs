//! Reads files from a repository: any number through one `git cat-file`, or one as HEAD has it.

use std::ffi::{OsStr, OsString};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout};

use super::command::{Git, line, path_from};
use super::diff::Blob;
use crate::shell::error::RunError;
use crate::text::MAX_BYTES;

/// So many names fit into any pipe, so that asking for them never waits for git, which may be waiting to answer.
const BATCH: usize = 48;

pub(crate) struct Contents {
    child: Child,
    answers: Option<BufReader<ChildStdout>>,
}

impl Contents {
    /// `git` must be `cat-file --batch`.
    pub(super) fn start(git: Git) -> Result<Self, RunError> {
        let mut child = git.converse()?;
        Ok(Self { answers: child.stdout.take().map(BufReader::new), child })
    }

    /// Nothing if the content is missing or past the limit on size. No more can be read after that.
    pub(super) fn read(&mut self, blob: &Blob) -> Option<Vec<u8>> {
        self.ask([blob])?;
        let size = self.next_size().filter(|&size| size <= MAX_BYTES)?;
        self.next_content(size, size)
    }

    /// The first `limit` bytes of each, or nothing for one that is missing. Git is asked for several at once, which
    /// spares waiting for each.
    pub fn read_all<'c>(&'c mut self, blobs: &'c [&Blob], limit: usize) -> impl Iterator<Item = Option<Vec<u8>>> + 'c {
        blobs.chunks(BATCH).flat_map(move |batch| {
            let is_asked = self.ask(batch.iter().copied());
            let answer = |_| is_asked.and_then(|()| self.next_size()).and_then(|size| self.next_content(size, limit));
            batch.iter().map(answer).collect::<Vec<_>>()
        })
    }

    fn ask<'b>(&mut self, blobs: impl IntoIterator<Item = &'b Blob>) -> Option<()> {
        let questions: String = blobs.into_iter().flat_map(|blob| [&blob.0, "\n"]).collect();
        self.child.stdin.as_mut()?.write_all(questions.as_bytes()).ok()
    }

    fn next_size(&mut self) -> Option<usize> {
        let mut header = String::new();
        self.answers.as_mut()?.read_line(&mut header).ok()?;
        header.trim_end().rsplit_once(" blob ")?.1.parse().ok()
    }

    fn next_content(&mut self, size: usize, limit: usize) -> Option<Vec<u8>> {
        let (answers, mut bytes) = (self.answers.as_mut()?, vec![0; size.min(limit)]);
        answers.read_exact(&mut bytes).ok()?;
        // A line end follows the content.
        io::copy(&mut answers.take((size - bytes.len() + 1) as u64), &mut io::sink()).ok()?;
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
    /// The files of which git writes one whenever HEAD moves, depending on how it stores references.
    pub witnesses: Vec<PathBuf>,
}

impl Committed {
    /// Nothing outside a repository, or without git.
    pub fn read(path: &Path) -> Option<Self> {
        let path = dunce::canonicalize(path).ok()?;
        let folder = path.parent()?;
        let question = ["rev-parse", "--git-path", "logs/HEAD", "--git-path", "reftable/tables.list"];
        let paths = Git::new(question).in_folder(folder).output().ok()?;
        let witnesses = line(&paths).split(|&byte| byte == b'\n').map(|path| folder.join(path_from(path))).collect();
        let mut object = OsString::from("HEAD:./");
        object.push(path.file_name()?);
        let contents = Git::new([OsStr::new("cat-file"), OsStr::new("blob"), &object]).in_folder(folder);
        Some(Self { bytes: contents.output_up_to(MAX_BYTES + 1).ok(), witnesses })
    }
}
