//! `changelint server`, over the protocol.

mod actions;
mod client;
mod fragments;
mod malformed;
mod notes;
mod settings;

use crate::support::{BINARY, Project, Run};
use client::{Editor, range};
use serde_json::{Value, json};

const FILE: &str = "CHANGELOG.md";
const TYPO: &str = "## 1.0.0\n\n- Stop teh timer\n";

#[test]
fn positions_count_utf16_whatever_ends_the_lines() {
    let mut editor = Editor::start(&[]);
    for end in ["\n", "\r\n", "\r"] {
        editor.open("my 日本/CHANGELOG.md", &"## 1.0.0\n\n- 🎉 日本語 Stop teh timer\n".replace('\n', end));
        let diagnostics = editor.diagnostics();
        assert_eq!(diagnostics.len(), 1);
        assert_eq!(diagnostics[0]["range"], range((2, 14), (2, 17)));
        assert_eq!((&diagnostics[0]["code"], &diagnostics[0]["severity"]), (&json!("typo"), &json!(1)));
    }
}

#[test]
fn evidence_is_a_related_location() {
    let mut editor = Editor::start(&[]);
    editor.open(FILE, "## 1.0.0\n\n- Stop the timer\n- Stop the timer\n");
    let related = &editor.diagnostics()[0]["relatedInformation"][0];
    assert_eq!(related["location"], json!({ "uri": editor.uri(FILE), "range": range((2, 2), (2, 16)) }));
}

#[test]
fn diagnostics_follow_edits_and_go_when_the_file_closes() {
    let mut editor = Editor::start(&[]);
    editor.open(FILE, "## 1.0.0\n\n- 🎉 Stop the timer\n");
    assert!(editor.rules().is_empty());

    let insertion = json!({ "range": range((2, 0), (2, 0)), "text": "- Add a theme\n" });
    editor.change(FILE, 2, json!([insertion, { "range": range((3, 10), (3, 13)), "text": "teh" }]));
    let published = editor.expect("textDocument/publishDiagnostics");
    assert_eq!(published["version"], 2);
    assert_eq!(published["diagnostics"][0]["range"], range((3, 10), (3, 13)));

    editor.change(FILE, 3, json!([{ "text": TYPO }]));
    assert_eq!(editor.diagnostics()[0]["range"], range((2, 7), (2, 10)));

    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri(FILE) } }));
    assert!(editor.rules().is_empty());
}

#[test]
fn an_edit_outside_the_text_or_inside_a_character_is_clamped() {
    let mut editor = Editor::start(&[]);
    editor.open(FILE, "## 1.0.0\n\n- 🎉 Stop\n");
    editor.diagnostics();
    let edits = [((2, 3), "Go "), ((2, u32::MAX), " teh timer"), ((u32::MAX, 5), "- Add teh theme\n")];
    editor.change(FILE, 2, edits.map(|(at, text)| json!({ "range": range(at, at), "text": text })).into());
    let ranges: Vec<_> = editor.diagnostics().iter().map(|diagnostic| diagnostic["range"].clone()).collect();
    assert_eq!(ranges, [range((2, 13), (2, 16)), range((3, 6), (3, 9))]);
}

#[test]
fn a_burst_of_edits_is_not_linted_edit_by_edit() {
    const LAST: i32 = 300;
    let mut editor = Editor::start(&[]);
    // These diagnostics overfill the pipe, so the edits pile up until the test reads.
    editor.open(FILE, &(0..1000).map(|number| format!("- Stop the the timer {number}\n")).collect::<String>());
    for version in 2..=LAST {
        editor.change(FILE, version, json!([{ "range": range((0, 2), (0, 2)), "text": "1 " }]));
    }
    let rounds = std::iter::repeat_with(|| editor.expect("textDocument/publishDiagnostics"));
    let rounds = rounds.inspect(|round| assert_eq!(round["diagnostics"].as_array().unwrap().len(), 1000));
    let earlier_rounds = rounds.take_while(|round| round["version"] != LAST).count();
    assert!(earlier_rounds < 30, "{earlier_rounds}");
}

#[test]
fn only_changelogs_are_linted() {
    let mut editor = Editor::start(&[("changelint.toml", "include = ['notes/*.md']\nexclude = ['old/**']\n")]);
    editor.open("README.md", TYPO);
    editor.open("old/CHANGELOG.md", TYPO);
    let unsaved = json!({ "uri": "untitled:CHANGELOG.md", "languageId": "markdown", "version": 1, "text": TYPO });
    editor.notify("textDocument/didOpen", json!({ "textDocument": unsaved }));
    editor.expect_silence();
    assert!(editor.actions("README.md", &range((2, 7), (2, 7)), Value::Null).is_empty());

    editor.open("notes/1.0.md", TYPO);
    assert_eq!(editor.rules(), ["typo"]);
}

#[test]
fn a_text_past_a_limit_is_shown_as_a_message() {
    let mut editor = Editor::start(&[]);
    editor.open(FILE, &"> ".repeat(500));
    assert!(editor.expect("window/showMessage")["message"].as_str().unwrap().contains("nested deeper"));
}

#[test]
fn requests_out_of_turn_or_out_of_shape_are_refused() {
    let code = |editor: &mut Editor, method| editor.request(method, json!({})).response_result.unwrap_err().code;
    let mut editor = Editor::spawn(Project::new(), &[]);
    assert_eq!(code(&mut editor, "textDocument/codeAction"), -32002);
    let mut editor = editor.initialized(json!({}));
    assert_eq!(code(&mut editor, "textDocument/hover"), -32601);
    assert_eq!(code(&mut editor, "textDocument/codeAction"), -32602);
    editor.notify("textDocument/didOpen", json!({}));
    assert!(editor.expect("window/showMessage")["message"].as_str().unwrap().contains("textDocument/didOpen"));
    assert_eq!(editor.request("shutdown", Value::Null).response_result.unwrap(), Value::Null);
    assert_eq!(code(&mut editor, "textDocument/codeAction"), -32600);
    assert_eq!(editor.exit(), 0);
}

#[test]
fn an_end_without_shutdown_is_a_failure() {
    assert_eq!(Editor::start(&[]).exit(), 1);
    let project = Project::new();
    assert_eq!(project.run(&["server"]).status, 2);
    let garbled = Run::of(project.command(BINARY).arg("server"), b"hello\n");
    assert_eq!(garbled.status, 2);
    assert!(garbled.stderr.contains("without a `shutdown`"), "{}", garbled.stderr);
}

#[test]
fn the_server_takes_the_files_that_a_search_takes() {
    let mut editor = Editor::start(&[]);
    editor.open("vendor/lib/CHANGELOG.md", TYPO);
    for path in ["NEWS", "docs/release-notes/1.0.0.mdx"] {
        editor.open(path, TYPO);
        let published = editor.expect("textDocument/publishDiagnostics");
        assert_eq!(
            (&published["uri"], &published["diagnostics"][0]["code"]),
            (&json!(editor.uri(path)), &json!("typo"))
        );
    }
    editor.expect_silence();
}
