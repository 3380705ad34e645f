//! Standard output and standard error.

use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};

use super::status::Status;
use crate::shell::error::RunError;
use crate::shell::report::write_settings_error;
use crate::text::printable;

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
