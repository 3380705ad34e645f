//! The messages from the editor and to it.

use std::borrow::Cow;
use std::io::{self, BufRead, Read, Write};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use gen_lsp_types::{
    Diagnostic, DidChangeWatchedFilesNotification, MessageType, Notification, PublishDiagnosticsNotification,
    PublishDiagnosticsParams, RegistrationRequest, Request, ShowMessageNotification, ShowMessageParams, Uri,
};
use lsp_server::{ErrorCode, Message, RequestId, Response, ResponseError};
use regex::{Captures, Regex};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::text::{MAX_BYTES, printable};

/// Room for the largest file, with escapes.
const LONGEST_MESSAGE: u64 = 4 * MAX_BYTES as u64;
/// A longer line is no header, and is skipped in pieces.
const LONGEST_HEADER: u64 = 64 << 10;

/// What is wrong with a message.
pub(super) struct Malformed {
    /// Null unless it is a request whose id can be read.
    pub id: Value,
    pub code: ErrorCode,
    pub cause: String,
}

pub(super) type Incoming = Result<Message, Malformed>;

/// The messages on standard input, until it ends. They queue up, so that a burst can be seen as one.
pub(super) fn open() -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        let frames = std::iter::from_fn(|| read_frame(&mut input));
        let parsed = frames.flat_map(|frame| frame.map_or_else(|fault| vec![Err(fault)], |body| parse(&body)));
        parsed.into_iter().try_for_each(|incoming| sender.send(incoming).ok())
    });
    receiver
}

/// The body of the next message. Nothing at the end of the input.
fn read_frame(input: &mut impl BufRead) -> Option<Result<Vec<u8>, Malformed>> {
    let mut declared = None;
    loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() {
            break;
        }
        // The body of a refused message has no line end, and so stands before the next header.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            declared = Some(value.trim().to_owned());
        }
    }
    let Some(length) = declared.and_then(|value| value.parse().ok()).filter(|&length| length <= LONGEST_MESSAGE) else {
        let cause = format!("its Content-Length must be a number of bytes, at most {} MiB", LONGEST_MESSAGE >> 20);
        return Some(Err(Malformed { id: Value::Null, code: ErrorCode::ParseError, cause }));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&count| count as u64 == length)?;
    Some(Ok(body))
}

fn parse(body: &[u8]) -> Vec<Incoming> {
    let text = String::from_utf8_lossy(body);
    let read = serde_json::from_str::<Value>(&text).map(|value| (value, matches!(text, Cow::Borrowed(_))));
    let read = read.or_else(|_| serde_json::from_str(&without_lone_surrogates(&text)).map(|value| (value, false)));
    let (value, is_unicode) = match read {
        Ok(read) => read,
        Err(error) => {
            return vec![Err(Malformed { id: Value::Null, code: ErrorCode::ParseError, cause: error.to_string() })];
        }
    };
    let id = value.get("id").filter(|id| id.is_number() || id.is_string()).cloned().unwrap_or_default();
    let fault = |code, cause: &str| Err(Malformed { id, code, cause: cause.to_owned() });
    let not_unicode = "it holds a lone surrogate or invalid UTF-8";
    match Message::deserialize(&value) {
        Ok(message) if is_unicode => vec![Ok(message)],
        // An edit still counts, or the server's copy of the text would differ from the editor's from then on.
        Ok(message @ Message::Notification(_)) => vec![fault(ErrorCode::ParseError, not_unicode), Ok(message)],
        Ok(_) => vec![fault(ErrorCode::ParseError, not_unicode)],
        Err(_) => vec![fault(ErrorCode::InvalidRequest, "it is no request, response or notification")],
    }
}

/// Each becomes U+FFFD, which is as long in UTF-16, so that no position moves.
fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i-u)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(?<lone>\\ud[89a-f][0-9a-f]{2})";
        Regex::new(pattern).expect("the pattern is valid")
    });
    ESCAPE.replace_all(json, |found: &Captures<'_>| found.name("lone").map_or(&found[0], |_| "\u{fffd}").to_owned())
}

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
