//! The language server. The protocol's types stay in this module.

mod actions;
mod connection;
mod open_file;
mod session;
mod workspace;

use std::path::Path;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::error::RunError;
use crate::settings::CliOverrides;
use session::Session;
use workspace::Workspace;

/// How often an idle server looks for a changed configuration or a new commit. Not every editor watches files for it.
const IDLE_CHECK: Duration = Duration::from_secs(1);

/// How the editor ended the session.
pub(crate) enum Exit {
    AfterShutdown,
    WithoutShutdown,
}

pub(crate) fn run(config: Option<&Path>, flags: CliOverrides) -> Result<Exit, RunError> {
    let mut session = Session::new(Workspace::new(config, flags));
    let inbox = connection::open();
    loop {
        let first = match inbox.recv_timeout(IDLE_CHECK) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) if session.is_shut_down() => return Ok(Exit::AfterShutdown),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(RunError::Other("the editor left without a `shutdown` request".into()));
            }
        };
        // Whatever arrived during the last lint is applied before the next, so a burst of edits is linted once.
        for incoming in first.into_iter().chain(inbox.try_iter()) {
            match incoming {
                Err(fault) => connection::refuse(&fault)?,
                Ok(message) => {
                    if session.handle(message)?.is_break() {
                        return Ok(if session.is_shut_down() { Exit::AfterShutdown } else { Exit::WithoutShutdown });
                    }
                }
            }
        }
        session.publish()?;
    }
}
