//! The server follows the files that its settings come from.

use serde_json::json;

use super::client::{Editor, applied, range};
use super::{FILE, TYPO};
use crate::support::Project;

#[test]
fn a_new_configuration_is_noticed_without_a_word_from_the_editor() {
    let mut editor = Editor::start(&[("next.toml", "rules.typo = 'off'")]);
    editor.open("docs/CHANGELOG.md", TYPO);
    assert_eq!(editor.rules(), ["typo"]);
    std::fs::rename(editor.project.path("next.toml"), editor.project.path("changelint.toml")).unwrap();
    assert!(editor.rules().is_empty());
}

#[test]
fn a_changed_rule_file_is_read_when_the_editor_reports_it_or_saves() {
    let rule =
        |word| format!("[[check]]\non = 'entry'\nforbid = {{ field = 'text', pattern = '{word}' }}\nmessage = 'no'\n");
    let project =
        Project::with(&[("changelint.toml", "rule-folders = ['rules']"), ("rules/house.toml", &rule("clock"))]);
    let can_watch = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let mut editor = Editor::spawn(project, &[]).initialized(can_watch);
    assert_eq!(
        editor.expect("client/registerCapability")["registrations"][0]["method"],
        "workspace/didChangeWatchedFiles"
    );
    editor.open(FILE, "## 1.0.0\n\n- Stop the timer\n");
    assert!(editor.rules().is_empty());

    editor.project.write("rules/house.toml", rule("timer"));
    let changes = json!([{ "uri": editor.uri("rules/house.toml"), "type": 2 }]);
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": changes }));
    assert_eq!(editor.rules(), ["house"]);

    editor.project.write("rules/house.toml", rule("clock"));
    editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": editor.uri(FILE) } }));
    assert!(editor.rules().is_empty());
}

#[test]
fn a_broken_configuration_is_shown_once_and_can_be_mended() {
    let mut editor = Editor::start(&[("broken.toml", "rules.tpyo = 'off'")]);
    editor.open(FILE, TYPO);
    assert_eq!(editor.rules(), ["typo"]);

    std::fs::rename(editor.project.path("broken.toml"), editor.project.path("changelint.toml")).unwrap();
    let shown = editor.expect("window/showMessage");
    let message = shown["message"].as_str().unwrap();
    assert!(message.contains("changelint.toml:1:7") && message.contains("did you mean `typo`?"), "{message}");
    assert!(editor.rules().is_empty());

    editor.change(FILE, 2, json!([{ "range": range((3, 0), (3, 0)), "text": "- Add a theme\n" }]));
    editor.expect_silence();

    std::fs::remove_file(editor.project.path("changelint.toml")).unwrap();
    assert_eq!(editor.rules(), ["typo"]);
}

#[test]
fn the_config_flag_applies() {
    let project = Project::with(&[("ci/lint.toml", "rules.typo = 'warning'")]);
    let mut editor = Editor::spawn(project, &["--config", "ci/lint.toml"]).initialized(json!({}));
    editor.open(FILE, TYPO);
    assert_eq!(editor.diagnostics()[0]["severity"], 2);
}

#[test]
fn findings_in_the_baseline_are_neither_shown_nor_fixed() {
    let mut editor = Editor::start(&[(FILE, TYPO)]);
    assert_eq!(editor.project.run(&["check", "--write-baseline"]).status, 0);
    let text = format!("{TYPO}\n###Fixed\n\n- Wind the clock\n");
    editor.open(FILE, &text);
    assert_eq!(editor.rules(), ["heading-syntax"]);
    let fix_all = &editor.actions(FILE, &range((0, 0), (0, 0)), json!(["source.fixAll"]))[0];
    assert_eq!(applied(&text, fix_all), text.replace("#Fixed", "# Fixed"));
}

#[test]
fn a_page_that_is_only_named_like_release_notes_is_left_alone() {
    let mut editor = Editor::start(&[]);
    editor.open("docs/release-process.md", "## Steps\n\n- Recieve the keys\n");
    editor.expect_silence();
    editor.change("docs/release-process.md", 2, json!([{ "text": "## 1.0.0\n\n- Recieve the keys\n" }]));
    assert_eq!(editor.rules(), ["typo"]);
}
