//! Says on a terminal what a long step is doing.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// How long a step may take in silence, and how often its line is renewed.
const PATIENCE: Duration = Duration::from_millis(500);

/// Runs `work`. If that takes long, a line on standard error counts the seconds, and is wiped at the end.
pub(crate) fn with_progress<T>(activity: &str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let (start, mut line) = (Instant::now(), String::new());
            while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                line = format!("{activity}... {} s", start.elapsed().as_secs());
                _ = write!(io::stderr(), "\r{line}");
            }
            if !line.is_empty() {
                _ = write!(io::stderr(), "\r{}\r", " ".repeat(line.len()));
            }
        });
        let outcome = work();
        drop(running);
        outcome
    })
}
