//! What the server says to the editor.

use std::io::{self, Write};

use gen_lsp_types::{
    Diagnostic, DidChangeWatchedFilesNotification, MessageType, Notification, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, RegistrationRequest, Request, ShowMessageNotification, ShowMessageParams, Uri,
};
use lsp_server::{Message, RequestId, Response, ResponseError};
use serde_json::{Value, json};

use super::inbox::Malformed;
use crate::text::printable;

pub(super) fn respond(id: RequestId, response_result: Result<Value, ResponseError>) -> io::Result<()> {
    send(Response { id, response_result })
}

/// Written by hand, since lsp-server's responses cannot have a null id.
pub(super) fn refuse(Malformed { id, code, cause }: &Malformed) -> io::Result<()> {
    let error = json!({ "code": *code as i32, "message": format!("cannot read the editor's message: {cause}") });
    let body = json!({ "jsonrpc": "2.0", "id": id, "error": error }).to_string();
    let mut out = io::stdout().lock();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}

pub(super) fn publish(uri: &Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) -> io::Result<()> {
    notify::<PublishDiagnosticsNotification>(PublishDiagnosticsParams { uri: uri.clone(), version, diagnostics })
}

pub(super) fn show_error(error: &str) -> io::Result<()> {
    let message = format!("changelint: {}", printable(error));
    notify::<ShowMessageNotification>(ShowMessageParams { kind: MessageType::Error, message })
}

/// Asks to be told of changes to configurations, rule files, lists of words and baselines.
pub(super) fn watch_settings() -> io::Result<()> {
    let registration = json!({
        "id": "settings",
        "method": DidChangeWatchedFilesNotification::METHOD.as_str(),
        "registerOptions": { "watchers": [{ "globPattern": "**/*.toml" }] },
    });
    let params = json!({ "registrations": [registration] });
    send(lsp_server::Request::new(RequestId::from(1), RegistrationRequest::METHOD.into(), params))
}

fn notify<N: Notification>(params: N::Params) -> io::Result<()> {
    send(lsp_server::Notification::new(N::METHOD.into(), params))
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}
