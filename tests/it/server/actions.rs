//! Code actions, applied as an editor applies them.

use serde_json::{Value, json};

use super::FILE;
use super::client::{Editor, applied, range};
use crate::support::repository_file;

const FAULTY: &str = "## 1.0.0\r\n\r\n###Fixed\r\n\r\n- 🎉 Stop teh timer ([#12](https://github.com/acme/widget/pull/21))\r\n\r\nThanks!\r\n";

fn titles(actions: &[Value]) -> Vec<&str> {
    actions.iter().map(|action| action["title"].as_str().unwrap()).collect()
}

fn opened() -> Editor {
    let mut editor = Editor::start(&[]);
    editor.open(FILE, FAULTY);
    assert_eq!(editor.rules(), ["heading-syntax", "typo", "pr-link-mismatch"]);
    editor
}

#[test]
fn the_menu_offers_what_concerns_the_cursor() {
    let actions = opened().actions(FILE, &range((2, 1), (2, 1)), Value::Null);
    assert_eq!((titles(&actions)[0], &actions[0]["isPreferred"]), ("Replace `###` with `### `", &json!(true)));
    let actions = opened().actions(FILE, &range((4, 11), (4, 11)), Value::Null);
    let expected = ["Replace `teh` with `the` (a guess)", "Ignore typo here", "Apply all safe changelint fixes"];
    assert_eq!(titles(&actions), expected);
    assert_eq!(applied(FAULTY, &actions[0]), FAULTY.replace("teh", "the"));
    assert_eq!(applied(FAULTY, &actions[1]), FAULTY.replace("21))", "21)) <!-- changelint-ignore typo -->"));
}

#[test]
fn an_unsafe_fix_says_that_it_is_a_guess() {
    let actions = opened().actions(FILE, &range((4, 23), (4, 24)), json!(["quickfix"]));
    assert_eq!(titles(&actions), ["Replace `12` with `21` (a guess)", "Ignore pr-link-mismatch here"]);
    assert_eq!(actions[0]["isPreferred"], false);
}

#[test]
fn fix_all_applies_the_safe_fixes_and_leaves_other_lines_alone() {
    let mut editor = opened();
    for kind in ["source", "source.fixAll", "source.fixAll.changelint"] {
        let actions = editor.actions(FILE, &range((0, 0), (0, 0)), json!([kind]));
        assert_eq!(actions.len(), 1);
        assert_eq!(applied(FAULTY, &actions[0]), FAULTY.replace("#Fixed", "# Fixed"));
        assert_eq!(actions[0]["edit"]["changes"][editor.uri(FILE)][0]["range"], range((2, 0), (3, 0)));
    }
    assert!(editor.actions(FILE, &range((4, 11), (4, 11)), json!(["source.fix", "refactor"])).is_empty());
}

/// Where a comment may stand depends on what is at fault, so this tries every built-in rule.
#[test]
fn ignoring_silences_the_finding_and_causes_no_other() {
    let (mut tried, mut failures) = (0, Vec::new());
    let groups = std::fs::read_dir(repository_file("rules")).unwrap().map(|group| group.unwrap().path());
    let groups = groups.filter(|group| group.is_dir());
    let files = groups.flat_map(|group| std::fs::read_dir(group).unwrap()).map(|file| file.unwrap().path());
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "toml")) {
        let rule: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        let Some(examples) = rule.get("example").and_then(toml::Value::as_array) else { continue };
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut editor = Editor::start(&[("changelint.toml", &format!("rules.{name} = 'error'"))]);
        for text in examples.iter().filter_map(|example| example.get("invalid")?.as_str()) {
            editor.open(FILE, text);
            let before = editor.diagnostics();
            let Some(fault) = before.iter().find(|diagnostic| diagnostic["code"] == name) else { continue };
            let actions = editor.actions(FILE, &fault["range"], json!(["quickfix"]));
            let Some(ignore) = actions.iter().find(|action| action["title"] == format!("Ignore {name} here")) else {
                assert!(
                    ["suppression-unused", "conflict-marker"].contains(&name),
                    "{name} cannot be ignored in:\n{text}"
                );
                continue;
            };
            let ignored = applied(text, ignore);
            editor.open(FILE, &ignored);
            let after = editor.rules();
            let is_old = |rule: &String| before.iter().any(|diagnostic| diagnostic["code"] == *rule);
            if after.len() >= before.len() || !after.iter().all(is_old) {
                failures.push(format!("{name} leaves {after:?} in:\n{ignored}"));
            }
            tried += 1;
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(tried > 40, "{tried}");
}

#[test]
fn a_comment_in_restructuredtext_stands_apart_above_its_entry() {
    let text = "1.0.0\n=====\n\n- Add a theme\n- Stop the timer when\n  teh tab closes\n";
    let mut editor = Editor::start(&[]);
    editor.open("CHANGES.rst", text);
    assert_eq!(editor.rules(), ["typo"]);
    let actions = editor.actions("CHANGES.rst", &range((5, 3), (5, 3)), Value::Null);
    assert_eq!(applied(text, &actions[1]), text.replace("- Stop", "\n.. changelint-ignore typo\n\n- Stop"));
}
