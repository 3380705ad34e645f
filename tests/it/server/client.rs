//! A small editor that talks to the real server.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, Response};
use percent_encoding::{CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

use crate::support::{BINARY, Project};

/// Only so that a silent server fails the test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    pub project: Project,
    server: Child,
    input: ChildStdin,
    output: Receiver<Value>,
}

impl Editor {
    pub fn spawn(project: Project, arguments: &[&str]) -> Self {
        let mut command = project.command(BINARY);
        command.arg("server").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = command.spawn().unwrap();
        let (input, mut stdout) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        // Without a buffer, a test that does not read holds the server up.
        let (sender, output) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut stdout)).try_for_each(|message| sender.send(message).ok())
        });
        Self { project, server, input, output }
    }

    pub fn start(files: &[(&str, &str)]) -> Self {
        Self::spawn(Project::with(files), &[]).initialized(json!({}))
    }

    pub fn initialized(mut self, capabilities: Value) -> Self {
        let answer = self.request("initialize", json!({ "processId": null, "capabilities": capabilities }));
        assert_eq!(answer.response_result.unwrap()["serverInfo"]["name"], "changelint");
        self.notify("initialized", json!({}));
        self
    }

    pub fn uri(&self, path: &str) -> String {
        let path = self.project.path(path).to_string_lossy().replace('\\', "/");
        const ESCAPED: &percent_encoding::AsciiSet = &CONTROLS.add(b' ');
        format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    /// The answer must be the next message, so this also shows that the server had nothing else to say.
    pub fn request(&mut self, method: &str, params: Value) -> Response {
        Message::from(Request::new(7.into(), method.into(), params)).write(&mut self.input).unwrap();
        match self.next() {
            Message::Response(response) => response,
            other => panic!("expected the answer to {method}, not {other:?}"),
        }
    }

    pub fn expect_silence(&mut self) {
        assert!(self.request("$/nothing", json!({})).response_result.is_err());
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn next(&self) -> Message {
        serde_json::from_value(self.next_value()).unwrap()
    }

    pub fn next_value(&self) -> Value {
        self.output.recv_timeout(PATIENCE).unwrap()
    }

    /// The parameters of the next message.
    pub fn expect(&self, method: &str) -> Value {
        match self.next() {
            Message::Notification(notification) if notification.method == method => notification.params,
            Message::Request(request) if request.method == method => request.params,
            other => panic!("expected {method}, not {other:?}"),
        }
    }

    pub fn diagnostics(&self) -> Vec<Value> {
        self.expect("textDocument/publishDiagnostics")["diagnostics"].as_array().unwrap().clone()
    }

    pub fn rules(&self) -> Vec<String> {
        self.diagnostics().iter().map(|diagnostic| diagnostic["code"].as_str().unwrap().to_owned()).collect()
    }

    pub fn open(&mut self, path: &str, text: &str) {
        let document = json!({ "uri": self.uri(path), "languageId": "markdown", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, path: &str, version: i32, changes: Value) {
        let document = json!({ "uri": self.uri(path), "version": version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    pub fn actions(&mut self, path: &str, range: &Value, only: Value) -> Vec<Value> {
        let context = json!({ "diagnostics": [], "only": only });
        let params = json!({ "textDocument": { "uri": self.uri(path) }, "range": range, "context": context });
        self.request("textDocument/codeAction", params).response_result.unwrap().as_array().unwrap().clone()
    }

    pub fn exit(mut self) -> i32 {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code().unwrap()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

/// As plain JSON, since lsp-server cannot read an error whose id is null.
fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let header: String = output.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut body = vec![0; header.strip_prefix("Content-Length: ")?.parse().unwrap()];
    output.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}

pub fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    json!({ "start": { "line": start.0, "character": start.1 }, "end": { "line": end.0, "character": end.1 } })
}

/// `text` after the one edit of `action`, counted in UTF-16 as an editor does.
pub fn applied(text: &str, action: &Value) -> String {
    let edit = &action["edit"]["changes"].as_object().unwrap().values().next().unwrap()[0];
    let offset = |position: &Value| {
        let lines = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize);
        lines.flat_map(str::encode_utf16).count() + position["character"].as_u64().unwrap() as usize
    };
    let mut units: Vec<_> = text.encode_utf16().collect();
    let replaced = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
    units.splice(replaced, edit["newText"].as_str().unwrap().encode_utf16());
    String::from_utf16(&units).unwrap()
}
