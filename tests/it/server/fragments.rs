//! Fragments in the editor.

use serde_json::{Value, json};

use super::client::{Editor, applied, range};

const TOWNCRIER: (&str, &str) = ("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'\nfilename = 'CHANGELOG.md'\n");

#[test]
fn a_markdown_fragment_has_its_name_and_its_text_checked() {
    let mut editor = Editor::start(&[TOWNCRIER]);
    editor.open("news/7.bugfxi.md", "Stop teh timer.\n");
    assert_eq!(editor.rules(), ["fragment-name", "typo"]);
    editor.open("news/7.bugfix.md", "Stop the timer.\n");
    assert!(editor.rules().is_empty());
}

#[test]
fn a_fault_in_yaml_is_shown_and_fixed_in_place() {
    let (path, text) = (".changes/unreleased/a.yaml", "kind: Added\nbody: 'It''s a seperate icon'\n");
    let mut editor = Editor::start(&[(".changie.yaml", "kinds:\n- label: Added\n")]);
    editor.open(path, text);
    let [typo] = &editor.diagnostics()[..] else { panic!("expected one finding") };
    assert_eq!((&typo["code"], &typo["range"]), (&json!("typo"), &range((1, 15), (1, 23))));
    let actions = editor.actions(path, &typo["range"], Value::Null);
    assert_eq!(applied(text, &actions[0]), text.replace("seperate", "separate"));

    editor.change(path, 2, json!([{ "text": "kind: Addde\nbody: Show an icon\n" }]));
    assert_eq!(editor.rules(), ["fragment-unknown-value"]);
}

#[test]
fn other_yaml_is_left_alone() {
    let mut editor = Editor::start(&[TOWNCRIER]);
    editor.open("ci/build.yaml", "body: teh [\n");
    editor.expect_silence();
}
