//! The language server. The protocol's types stay in this module.

mod actions;
mod client;
mod convert;
mod document;
mod linter;
mod session;
mod silence;
mod workspace;

use std::io;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lsp_server::Message;

use crate::failure::Failure;
use crate::settings::Flags;
use session::Session;
use workspace::Workspace;

/// How often an idle server looks for a changed configuration. Not every editor watches files for it.
const IDLE_CHECK: Duration = Duration::from_secs(1);

/// How the editor ended the session.
pub(crate) enum Exit {
    AfterShutdown,
    WithoutShutdown,
}

pub(crate) fn run(config: Option<&Path>, flags: Flags) -> Result<Exit, Failure> {
    let mut session = Session::new(Workspace::new(config, flags));
    let inbox = inbox();
    loop {
        let first = match inbox.recv_timeout(IDLE_CHECK) {
            Ok(message) => Some(message),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) if session.is_shut_down() => return Ok(Exit::AfterShutdown),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Failure::Other("the editor left without a `shutdown` request".into()));
            }
        };
        // Whatever arrived during the last lint is applied before the next, so a burst of edits is linted once.
        for message in first.into_iter().chain(inbox.try_iter()) {
            let message =
                message.map_err(|error| Failure::Other(format!("cannot read the editor's message: {error}")))?;
            if session.handle(message)? == ControlFlow::Break(()) {
                return Ok(if session.is_shut_down() { Exit::AfterShutdown } else { Exit::WithoutShutdown });
            }
        }
        session.publish()?;
    }
}

/// The messages on standard input. lsp-server's own connection holds only one at a time, which would hide a burst.
fn inbox() -> Receiver<io::Result<Message>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| Message::read(&mut input).transpose()).try_for_each(|message| sender.send(message).ok())
    });
    receiver
}
