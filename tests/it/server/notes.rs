//! The notes on an entry that is new since HEAD.

use serde_json::{Value, json};

use super::client::{Editor, applied};
use crate::support::history::{FILE, OLD, commit, repository, with_entry};
use crate::support::{Project, Run};

const CONFIG: &str = r#"
[[rule]]
name = "no-please"
severity = "note"

[[rule.check]]
on = "new-entry"
forbid = { field = "text", pattern = "Please " }
message = "say it plainly"
"#;

/// Built-in rules have their own things to say of these entries.
fn shown(editor: &Editor) -> Vec<Value> {
    editor.diagnostics().into_iter().filter(|it| it["code"] == "typo" || it["code"] == "no-please").collect()
}

#[test]
fn a_new_entry_has_its_notes_until_it_is_committed() {
    let old = with_entry(OLD, "- Please pin a window (#20)");
    let project = repository(&[(FILE, &old), ("changelint.toml", CONFIG)]);
    let mut editor = Editor::spawn(project, &[]).initialized(json!({}));
    editor.open(FILE, &old);
    assert_eq!(shown(&editor).len(), 1);

    let typed = with_entry(&old, "- Please mute a tab (#21)");
    editor.change(FILE, 2, json!([{ "text": typed }]));
    let [note, old_fault] = &shown(&editor)[..] else { panic!("expected a note and the old fault") };
    assert_eq!((&note["code"], &note["severity"]), (&json!("no-please"), &json!(3)));
    assert_eq!((&note["range"]["start"]["line"], &old_fault["code"]), (&json!(4), &json!("typo")));
    let actions = editor.actions(FILE, &note["range"], Value::Null);
    let ignore = actions.iter().find(|action| action["title"] == "Ignore no-please here").unwrap();
    assert!(applied(&typed, ignore).contains("(#21) <!-- changelint-ignore no-please -->"));

    editor.project.write(FILE, &typed);
    commit(&editor.project);
    assert_eq!(shown(&editor).len(), 1);
}

#[test]
fn a_pin_shows_in_a_new_entry_and_a_deleted_entry_does_not() {
    let project = repository(&[(FILE, OLD), ("changelint.toml", "convention.tense = 'past'")]);
    let mut editor = Editor::spawn(project, &[]).initialized(json!({}));
    editor.open(FILE, &OLD.replace("Add a dark theme (#18)", "Mute a tab (#20)\n- Hide a tab (#21)"));
    let rules: Vec<_> = editor.diagnostics().into_iter().map(|it| it["code"].clone()).collect();
    assert!(rules.contains(&json!("entry-convention")) && !rules.contains(&json!("entry-lost")), "{rules:?}");
}

#[test]
fn a_commit_is_noticed_where_git_keeps_its_references_in_a_table() {
    let project = Project::with(&[(FILE, OLD), ("changelint.toml", CONFIG)]);
    // Git before 2.45 has only the other format, and ignores the variable.
    let init = Run::of(project.command("git").arg("init").env("GIT_DEFAULT_REF_FORMAT", "reftable"), b"");
    assert_eq!(init.status, 0, "{init:?}");
    commit(&project);
    let (mut editor, typed) =
        (Editor::spawn(project, &[]).initialized(json!({})), with_entry(OLD, "- Please mute a tab (#21)"));
    editor.open(FILE, &typed);
    assert_eq!(shown(&editor).len(), 2);
    editor.project.write(FILE, &typed);
    commit(&editor.project);
    assert_eq!(shown(&editor).len(), 1);
}
