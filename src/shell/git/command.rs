//! Runs the user's `git`. Its variables are inherited: in a hook they name the index that is being committed.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::shell::error::RunError;

/// What the user has configured must not change what `git log` prints.
pub(super) const LOG: [&str; 6] =
    ["-c", "log.follow=false", "log", "--no-show-signature", "--no-color", "--encoding=UTF-8"];

pub(super) struct Git(Command);

/// What git printed, or its complaint.
pub(super) type Output = Result<Vec<u8>, String>;

impl Git {
    pub fn new<A: AsRef<OsStr>>(arguments: impl IntoIterator<Item = A>) -> Self {
        let mut command = Command::new("git");
        // Whatever the user has configured, a file that was only touched has not changed.
        command.args(["--no-optional-locks", "-c", "diff.autoRefreshIndex=true"]).args(arguments);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command)
    }

    pub fn in_folder(mut self, folder: &Path) -> Self {
        self.0.current_dir(folder);
        self
    }

    /// Sets the variable `name`, or removes it.
    pub fn with(mut self, name: &str, value: Option<&OsStr>) -> Self {
        match value {
            Some(value) => self.0.env(name, value),
            None => self.0.env_remove(name),
        };
        self
    }

    /// Fails only if git cannot be run.
    pub fn try_output(mut self) -> Result<Output, RunError> {
        let output = self.0.output().map_err(cannot_run)?;
        Ok(if output.status.success() { Ok(output.stdout) } else { Err(stderr_message(&output.stderr)) })
    }

    pub fn output(self) -> Result<Vec<u8>, RunError> {
        self.try_output()?.map_err(failed)
    }

    /// Starts git, to be asked through its standard input. Nobody reads its complaints, so they must not fill a pipe.
    pub fn converse(mut self) -> Result<Child, RunError> {
        self.0.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().map_err(cannot_run)
    }

    /// The first `limit` bytes of the output. If there are that many, git is stopped.
    pub fn output_up_to(mut self, limit: usize) -> Result<Vec<u8>, RunError> {
        let mut child = self.0.spawn().map_err(cannot_run)?;
        let mut bytes = Vec::new();
        // The pipe closes here, which ends a git that has more to say.
        let read = child.stdout.take().map(|out| out.take(limit as u64).read_to_end(&mut bytes));
        let output = child.wait_with_output().map_err(cannot_run)?;
        read.transpose().map_err(cannot_run)?;
        if output.status.success() || bytes.len() == limit {
            Ok(bytes)
        } else {
            Err(failed(stderr_message(&output.stderr)))
        }
    }
}

/// A path as git prints it.
pub(super) fn path_from(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

/// An answer of one line, without its line end.
pub(super) fn line(output: &[u8]) -> &[u8] {
    output.strip_suffix(b"\n").unwrap_or(output)
}

fn stderr_message(stderr: &[u8]) -> String {
    String::from_utf8_lossy(stderr).trim_start_matches("fatal: ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn failed(stderr_message: String) -> RunError {
    RunError::Other(format!("git failed: {stderr_message}"))
}

fn cannot_run(error: io::Error) -> RunError {
    RunError::Other(format!(
        "cannot run git: {error}; --since, --staged, --history and --release need it installed and on the PATH"
    ))
}
