//! The state of one connection, and what each message does to it.

use std::collections::HashMap;
use std::io;
use std::ops::ControlFlow;

use gen_lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    LspNotificationMethod as Notice, LspRequestMethod as Call, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, ResponseError};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::open_file::OpenFile;
use super::workspace::Workspace;
use super::{actions, connection};
use crate::shell::error::RunError;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

pub(super) struct Session {
    phase: Phase,
    can_watch_files: bool,
    workspace: Workspace,
    files: HashMap<Uri, OpenFile>,
}

impl Session {
    pub fn new(workspace: Workspace) -> Self {
        Self { phase: Phase::Starting, can_watch_files: false, workspace, files: HashMap::new() }
    }

    pub fn handle(&mut self, message: Message) -> io::Result<ControlFlow<()>> {
        match message {
            Message::Request(Request { id, method, params }) => {
                // An answer must agree with the diagnostics that the editor shows.
                self.publish()?;
                connection::respond(id, self.answer(&method, params))?;
            }
            Message::Notification(notice) if notice.method == Notice::Exit.as_str() => {
                return Ok(ControlFlow::Break(()));
            }
            Message::Notification(notice) if self.phase == Phase::Running => self.note(notice)?,
            Message::Notification(_) | Message::Response(_) => {}
        }
        Ok(ControlFlow::Continue(()))
    }

    pub fn is_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    /// Lints the documents whose text or settings have changed.
    pub fn publish(&mut self) -> io::Result<()> {
        if self.workspace.has_changed() {
            self.reload();
        }
        // A failure lasts through many edits and concerns many files, but is shown once.
        let mut shown: Vec<_> = self.files.values().filter_map(|file| file.failure.clone()).collect();
        for file in self.files.values_mut().filter(|file| file.is_stale) {
            let outcome = self.workspace.linter(&file.path, &file.text).and_then(|linter| {
                let findings = linter.map(|linter| linter.lint(&file.text).map(|outcome| outcome.findings)).transpose();
                findings.map_err(|error| RunError::in_file(&file.path, error))
            });
            file.is_stale = false;
            file.failure = outcome.as_ref().err().map(RunError::to_string);
            if let Some(failure) = file.failure.as_ref().filter(|failure| !shown.contains(failure)) {
                connection::show_error(failure)?;
                shown.push(failure.clone());
            }
            let old = std::mem::replace(&mut file.findings, outcome.unwrap_or_default());
            if old.is_some() || file.findings.is_some() {
                let places = file.places();
                let diagnostics = file.findings.iter().flatten().map(|finding| places.diagnostic(finding));
                connection::publish(&file.uri, Some(file.version), diagnostics.collect())?;
            }
        }
        Ok(())
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        match (self.phase, Call::from(method)) {
            (Phase::Starting, Call::Initialize) => {
                self.phase = Phase::Running;
                self.can_watch_files =
                    params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
                Ok(introduction())
            }
            (Phase::Starting, _) => Err(refusal(ErrorCode::ServerNotInitialized, "`initialize` must come first")),
            (Phase::ShutDown, _) => Err(refusal(ErrorCode::InvalidRequest, "the server has been shut down")),
            (Phase::Running, Call::Shutdown) => {
                self.phase = Phase::ShutDown;
                self.files.clear();
                Ok(Value::Null)
            }
            (Phase::Running, Call::TextDocumentCodeAction) => {
                let params: CodeActionParams =
                    serde_json::from_value(params).map_err(|error| refusal(ErrorCode::InvalidParams, error))?;
                let actions = self.files.get(&params.text_document.uri).and_then(|file| {
                    Some(actions::offer(file, self.workspace.linter(&file.path, &file.text).ok()??, &params))
                });
                Ok(json!(actions.unwrap_or_default()))
            }
            (Phase::Running, _) => Err(refusal(ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    fn note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        match Notice::from(method.as_str()) {
            Notice::Initialized if self.can_watch_files => connection::watch_settings()?,
            Notice::TextDocumentDidOpen => {
                let opened =
                    read(&method, params)?.and_then(|it: DidOpenTextDocumentParams| OpenFile::open(it.text_document));
                self.files.extend(opened.map(|file| (file.uri.clone(), file)));
            }
            Notice::TextDocumentDidChange => {
                if let Some(DidChangeTextDocumentParams { text_document, content_changes }) = read(&method, params)?
                    && let Some(file) = self.files.get_mut(&text_document.text_document_identifier.uri)
                {
                    file.edit(text_document.version, content_changes);
                }
            }
            Notice::TextDocumentDidClose => {
                if let Some(DidCloseTextDocumentParams { text_document }) = read(&method, params)?
                    && self.files.remove(&text_document.uri).is_some_and(|closed| closed.findings.is_some())
                {
                    connection::publish(&text_document.uri, None, Vec::new())?;
                }
            }
            // Saving picks up the rule files, lists of words and baselines that no one watches.
            Notice::TextDocumentDidSave
            | Notice::WorkspaceDidChangeWatchedFiles
            | Notice::WorkspaceDidChangeConfiguration => self.reload(),
            _ => {}
        }
        Ok(())
    }

    fn reload(&mut self) {
        self.workspace.forget();
        self.files.values_mut().for_each(|file| file.is_stale = true);
    }
}

fn introduction() -> Value {
    json!({
        "serverInfo": { "name": "changelint", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {
                "openClose": true,
                "change": gen_lsp_types::TextDocumentSyncKind::Incremental,
                "save": true,
            },
            "codeActionProvider": { "codeActionKinds": actions::KINDS },
        },
    })
}

/// A notification has no answer that could carry an error, so the user is told.
fn read<Params: DeserializeOwned>(method: &str, params: Value) -> io::Result<Option<Params>> {
    match serde_json::from_value(params) {
        Ok(params) => Ok(Some(params)),
        Err(error) => connection::show_error(&format!("cannot read `{method}`: {error}")).map(|()| None),
    }
}

fn refusal(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}
