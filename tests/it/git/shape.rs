//! The shape of a new entry, learned from the old ones, and notes.

use crate::support::Project;
use crate::support::history::*;

/// In a style, `VERB` and `NUM` vary from entry to entry.
fn changelog(style: &str) -> String {
    let verbs = ["Add", "Drop", "Show", "Keep", "Hide", "Sort"];
    let entries = verbs.iter().zip(11..).map(|(verb, number)| {
        let style = style.replace("LINK", "[#NUM](https://github.com/acme/widget/pull/NUM)");
        style.replace("VERB", verb).replace("verb", &verb.to_lowercase()).replace("NUM", &number.to_string()) + "\n"
    });
    format!("# Changelog\n\n## Unreleased\n\n{}", entries.collect::<String>())
}

fn with_new_entry(style: &str, entry: &str) -> Project {
    let project = repository(&[(FILE, &changelog(style))]);
    project.write(FILE, with_entry(&changelog(style), entry));
    project
}

#[track_caller]
fn assert_fixes(style: &str, written: &str, flags: &[&str], expected: &str) {
    let project = with_new_entry(style, written);
    let run = project.check(&["--since", "main"]);
    assert_eq!((run.status, run.findings()), (0, vec!["CHANGELOG.md:5 entry-shape".to_owned()]), "{run:?}");
    project.check(&[&["--since", "main", "--fix"], flags].concat());
    assert_eq!(project.read(FILE), with_entry(&changelog(style), expected));
}

#[test]
fn a_marker_and_a_plain_full_stop_have_a_safe_fix() {
    for (style, written, expected) in [
        ("- VERB a tab. (#NUM)", "* Stop the timer (#20)", "- Stop the timer. (#20)"),
        ("- VERB a tab (#NUM).", "- Stop the timer (#20)", "- Stop the timer (#20)."),
        ("- VERB a tab (#NUM)", "- Stop the timer (#20).", "- Stop the timer (#20)"),
        ("- [FIX] VERB a tab.", "- [FIX] Stop `timer`", "- [FIX] Stop `timer`."),
    ] {
        assert_fixes(style, written, &[], expected);
    }
}

#[test]
fn a_change_of_words_or_of_the_marks_among_them_is_an_unsafe_fix() {
    for (style, written, expected) in [
        ("- VERB a tab.", "- set -e is no longer used.", "- Set -e is no longer used."),
        ("- verb a tab", "- Mark Twain joins the team", "- mark Twain joins the team"),
        ("- VERB a tab", "- Skip keys that start with app.", "- Skip keys that start with app"),
        ("- VERB a tab.", "- Run it with\n  ```\n  make\n  ```", "- Run it with.\n  ```\n  make\n  ```"),
        ("- VERB a tab (#NUM)", "- Accept the argument -- (#20)", "- Accept the argument (#20)"),
        ("- VERB a tab. (#NUM)", "* stop the timer(#20).", "- Stop the timer. (#20)"),
        ("- VERB a tab (#NUM)", "- Stop the timer. #20", "- Stop the timer (#20)"),
        ("- verb a tab (#NUM).", "- Stop the timer (#20)", "- stop the timer (#20)."),
        ("- VERB a tab (#NUM) by @hubot", "- Stop the timer (@octocat, #20)", "- Stop the timer (#20) by @octocat"),
        ("* #NUM: VERB a tab - @hubot.", "* Stop the timer (#20, @octocat).", "* #20: Stop the timer - @octocat."),
        ("- **ui:** VERB a tab", "- ui: Stop the timer", "- **ui:** Stop the timer"),
        ("- Store: VERB a tab", "- *: stop the timer", "- *: Stop the timer"),
        ("- VERB a tab", "- Stopped the timer", "- Stop the timer"),
        ("- Sidecar: VERB a tab", "- Sidecars: Stop the timer", "- Sidecar: Stop the timer"),
        ("- Editor: VERB a tab", "- EDITOR: Stop the timer", "- Editor: Stop the timer"),
        ("- VERB `max_widthNUM` and `min_width`", "- Read tab_width", "- Read `tab_width`"),
        ("- VERB a tab on GitHub", "- Sign in with Github", "- Sign in with GitHub"),
        ("- VERB Rails tabs", "- Read the routes of rails", "- Read the routes of Rails"),
        ("- VERB a tab (#NUM)", "- Stop the timer, see #7", "- Stop the timer (#7)"),
        ("- VERB a tab (#NUM)", "- Work just like #7", "- Work just like (#7)"),
    ] {
        assert_fixes(style, written, &[], written);
        assert_fixes(style, written, &["--unsafe-fixes"], expected);
    }
}

#[test]
fn right_entries_and_old_ones_draw_no_note() {
    for (style, written) in [
        ("- VERB a tab (#NUM)", "- `timer` stops when its tab closes (#20)"),
        ("- VERB a tab (#NUM)", "- macOS gets a menu (#20, #21)"),
        ("- VERB a tab (#NUM)", "- Revert #12"),
        ("- VERB a tab (#NUM)", "- Stop the timer. It ran on. (#20)"),
        ("- VERB a tab (#NUM)", "- Stop the timer\n  (#20)"),
        ("- verb a tab", "- Windows gets a menu"),
        ("- VERB a tab", "- Support docker build ."),
        ("- VERB a tab", "- Ship to the U.S."),
        ("- VERB a tab.", "- Support paths such as C:\\"),
        ("- VERB a tab.", "- Read the section [display]"),
        ("- VERB a tab.", "- Add themes:\n  - Dark\n  - Light"),
        ("- VERB a tab.", "- Updates to the menu show at once."),
        ("- VERB a tab (#NUM)", "- Add themes (#20):\n  - Dark\n  - Light"),
        ("- VERB a tab with `paint`", "- paint keeps its colours"),
        ("- VERB a tab.", "- Stop the timer,"),
        ("- **ui:** VERB a tab", "- Support file: URLs in tabs"),
        ("- VERB a tab (#NUM).", "- Add themes (#20):\n  - Dark\n  - Light"),
        ("- #NUM: VERB a tab - @hubot.", "- #20: Add support for @option - @octocat."),
        ("- #NUM: VERB a tab - @hubot.", "- #20: Let guests sign in - @octocat."),
        ("- VERB a tab, #NUM", "- Show where a tab came from, #20"),
        ("- VERB a tab.", "- No changes"),
        ("- #NUM Store: VERB a tab", "- #20 *: Stop the timer"),
        ("- Spring Boot apps verb a tab", "- Count the time since boot"),
        ("- VERB a tab for Spring Boot apps", "- Add a spring to the menu"),
        ("- VERB a tab for ESLint", "- Bump eslint from 9.1.0 to 9.2.0"),
    ] {
        assert_clean(with_new_entry(style, written).check(&["--since", "main"]));
    }
    let project = with_new_entry("- VERB a tab. (#NUM)", "* stop the timer (#20)");
    assert_clean(project.check(&[]));
    commit(&project);
    project.write(FILE, edited(&project.read(FILE), "the timer", "the old timer"));
    assert_clean(project.check(&["--since", "main"]));
}

#[test]
fn a_note_fails_only_on_request() {
    let project = with_new_entry("- VERB a tab.", "- Stop the timer");
    let status = |flags: &[&str]| project.check(&[&["--since", "main"], flags].concat()).status;
    assert_eq!([status(&[]), status(&["--diff"]), status(&["--fail-on", "note"])], [0, 0, 1]);
    project.write("changelint.toml", "fail-on = 'note'");
    assert_eq!([status(&[]), status(&["--fail-on", "warning"])], [1, 0]);
}

#[test]
fn each_format_gives_a_note_its_own_level() {
    let project = with_new_entry("- VERB a tab.", "- Stop the timer");
    let report = |format| project.run(&["check", "--since", "main", "--format", format]).stdout;
    let json: serde_json::Value = serde_json::from_str(&report("json")).unwrap();
    assert_eq!(json["findings"], serde_json::json!([]));
    assert_eq!(
        (&json["notes"][0]["severity"], &json["notes"][0]["corrected"]),
        (&"note".into(), &"- Stop the timer.".into())
    );
    assert!(report("junit").contains("failures=\"0\"") && !report("junit").contains("<failure"));
    for (format, level) in
        [("github", "::notice "), ("sarif", "\"level\":\"note\""), ("gitlab", "\"info\""), ("pretty", "note[")]
    {
        assert!(report(format).contains(level), "{}", report(format));
    }
}

#[test]
fn a_missing_link_is_one_finding_that_shows_the_whole_line() {
    let project = with_new_entry("- VERB a tab (LINK) by @hubot.", "- Stop the timer");
    let line = "- Stop the timer ([#20](https://github.com/acme/widget/pull/20)) by @octocat.";
    let flags = ["--since", "main", "--pr", "20", "--author", "octocat"];
    assert_eq!(reported(project.check(&flags)), ["CHANGELOG.md:5 pr-link-missing"]);
    assert_eq!(reported(project.check(&[&flags[..], &["--require-entry"]].concat())).len(), 1);
    for format in ["pretty", "github", "markdown"] {
        let report = project.run(&[&["check", "--format", format], &flags[..]].concat()).stdout;
        assert!(report.contains(line), "{report}");
    }
    project.git(&["add", "--all"]);
    assert!(project.run(&["check", "--staged"]).stdout.contains("--fix --pr NUMBER"));
}

#[test]
fn a_sample_entry_with_a_link_and_a_credit_is_shown_whole() {
    let project = repository(&[(FILE, &changelog("- LINK: VERB a tab - [@octocat](https://github.com/octocat)."))]);
    project.write("timer.rs", "");
    let report = project.run(&["check", "--since", "main", "--require-entry", "--pr", "20"]).stdout;
    assert!(report.contains("something - [@AUTHOR](https://github.com/AUTHOR).`"), "{report}");
}

#[test]
fn a_required_entry_is_described() {
    let base = changelog("* **ui:** verb a tab (#NUM).");
    let project = repository(&[(FILE, &base), ("changelint.toml", "changes.exempt-labels = ['Skip News']")]);
    project.write("timer.rs", "");
    let report = project.run(&["check", "--since", "main", "--require-entry", "--pr", "20"]).stdout;
    for phrase in ["under `Unreleased`", "* **SCOPE:** fix something (#20).", "label `Skip News`"] {
        assert!(report.contains(phrase), "{report}");
    }
    assert!(project.run(&["inspect", FILE]).stdout.contains("* **SCOPE:** fix something (#NUMBER)."));
}

#[test]
fn a_misspelt_scope_is_one_finding() {
    let project = with_new_entry("- Compiler: VERB a tab", "- Compielr: Stop the timer");
    assert_eq!(project.check(&["--since", "main"]).findings(), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn a_quoted_title_keeps_its_own_spelling() {
    let findings = |entry| with_new_entry("- VERB a tab on GitHub", entry).check(&["--since", "main"]).findings();
    assert_eq!(findings("- Revert the tabs on Github"), ["CHANGELOG.md:5 entry-shape"]);
    assert_eq!(findings("- Revert \"Pin the tabs on Github\""), [""; 0]);
}
