//! Whatever arrives, the server answers and goes on.

use serde_json::{Value, json};

use super::client::{Editor, range};
use super::{FILE, TYPO};
use crate::support::Project;

fn framed(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

fn assert_goes_on(editor: &mut Editor) {
    editor.open(FILE, TYPO);
    assert_eq!(editor.rules(), ["typo"]);
}

#[test]
fn the_flag_that_editors_add_is_taken() {
    assert_goes_on(&mut Editor::spawn(Project::new(), &["--stdio"]).initialized(json!({})));
}

#[test]
fn a_malformed_message_gets_an_error_with_its_id() {
    let cases: [(&[u8], Value, i32); 7] = [
        (b"", Value::Null, -32700),
        (b"{\"id\": 3, \"meth", Value::Null, -32700),
        (&[b'['; 100_000], Value::Null, -32700),
        (b"42", Value::Null, -32600),
        (br#"{"id": "a", "method": 5}"#, json!("a"), -32600),
        (br#"{"id": 3, "method": "shutdown", "params": "\ud83c"}"#, json!(3), -32700),
        (b"{\"id\": 4, \"method\": \"shutdown\", \"params\": \"\xff\"}", json!(4), -32700),
    ];
    let mut editor = Editor::start(&[]);
    for (body, id, code) in cases {
        editor.send(&framed(body));
        let reply = editor.next_value();
        assert_eq!((reply.get("id"), &reply["error"]["code"]), (Some(&id), &json!(code)), "{reply}");
        assert_goes_on(&mut editor);
    }
}

#[test]
fn a_length_that_cannot_be_true_is_refused_at_once() {
    let mut editor = Editor::start(&[]);
    for length in ["Content-Length: 99999999999999", "Content-Length: -1", "Content-Type: text/plain"] {
        editor.send(format!("{length}\r\n\r\n{{}}").as_bytes());
        assert!(editor.next_value()["error"]["message"].as_str().unwrap().contains("at most 256 MiB"));
        assert_goes_on(&mut editor);
    }
}

#[test]
fn an_edit_with_a_lone_surrogate_keeps_the_text_in_step() {
    let mut editor = Editor::start(&[]);
    assert_goes_on(&mut editor);
    let document = json!({ "uri": editor.uri(FILE), "version": 2 });
    let changes = json!([{ "range": range((2, 2), (2, 2)), "text": "TYPED " }]);
    let params = json!({ "textDocument": document, "contentChanges": changes });
    let edit = json!({ "method": "textDocument/didChange", "params": params }).to_string();
    // Eleven units of UTF-16, of which the last six are a backslash and plain letters.
    editor.send(&framed(edit.replace("TYPED", r"\uDF89\ud83c\ud83c\udf89 \\ud83c").as_bytes()));
    assert!(editor.next_value()["error"]["message"].as_str().unwrap().contains("lone surrogate"));
    assert_eq!(editor.diagnostics().last().unwrap()["range"], range((2, 19), (2, 22)));
}
