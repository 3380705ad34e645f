//! Standard output, standard error and the exit status.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};

use crate::shell::error::RunError;
use crate::shell::report::write_settings_error;
use crate::text::{is_harmless, printable};

/// Writing to it writes to standard output. Once the reader has gone, as after `| head`, the rest is dropped,
/// so that the run still ends with its true status.
pub(super) struct Console {
    out: BufWriter<AutoStream<io::Stdout>>,
    err: AutoStream<io::Stderr>,
    is_closed: bool,
    pub is_colored: bool,
    is_error_colored: bool,
}

impl Console {
    pub fn new(color: clap::ColorChoice) -> Self {
        let is_colored = |detected: ColorChoice| match color {
            clap::ColorChoice::Always => true,
            clap::ColorChoice::Never => false,
            clap::ColorChoice::Auto => detected != ColorChoice::Never,
        };
        let (out, err) = (is_colored(AutoStream::choice(&io::stdout())), is_colored(AutoStream::choice(&io::stderr())));
        // Without colour nothing needs stripping, since none is written.
        let mode = |is_colored| if is_colored { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        Self {
            out: BufWriter::new(AutoStream::new(io::stdout(), mode(out))),
            err: AutoStream::new(io::stderr(), mode(err)),
            is_closed: false,
            is_colored: out,
            is_error_colored: err,
        }
    }

    /// In columns, if standard output is a terminal.
    pub fn width(&self) -> Option<usize> {
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into())
    }

    /// A line on standard error. If that cannot be written, there is nowhere left to say so.
    pub fn note(&mut self, line: &str) {
        if !self.is_closed {
            _ = writeln!(self.err, "{}", printable(line));
        }
    }

    pub fn report(&mut self, failure: &RunError) -> Status {
        _ = match failure {
            RunError::Settings(error) => write_settings_error(error, self.is_error_colored, &mut self.err),
            other => writeln!(self.err, "error: {}", printable(&other.to_string())),
        };
        Status::Failed
    }

    fn unless_closed<T>(&mut self, dropped: T, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        if self.is_closed {
            return Ok(dropped);
        }
        match act(&mut self.out) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed = true;
                Ok(dropped)
            }
            outcome => outcome,
        }
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(bytes.len(), |out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed((), |out| out.flush())
    }
}

/// How a command ended. Later variants outrank earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Clean = 0,
    Findings = 1,
    Failed = 2,
}

/// A file gets `text` as it is. A terminal or a pipe, which may lead to a CI log, gets nothing that it would obey.
pub(super) fn write_document(text: &str, console: &mut Console) -> Result<(), RunError> {
    if is_redirected_to_file() {
        return Ok(console.write_all(text.as_bytes())?);
    }
    let mut is_altered = false;
    for whole in text.split_inclusive(['\n', '\r']) {
        let line = whole.trim_end_matches(['\n', '\r']);
        if is_harmless(line) {
            write!(console, "{whole}")?;
        } else {
            is_altered = true;
            write!(console, "{}{}", printable(line), &whole[line.len()..])?;
        }
    }
    if is_altered {
        console.note(
            "note: characters that a terminal or a CI log would obey were replaced; redirect to a file to keep them",
        );
    }
    Ok(())
}

fn is_redirected_to_file() -> bool {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.and_then(|handle| File::from(handle).metadata()).is_ok_and(|metadata| metadata.is_file())
}
