use super::*;

#[test]
fn short_commit_subjects_may_repeat() {
    assert_quiet("- Fix docs (3d90c1e)\n- Fix docs (82e5f07)\n");
    assert_quiet("- `timer`\n  - Improve the speed\n- `clock`\n  - Improve the speed\n");
    assert_quiet("- Support `a += b`\n- Support `a -= b`\n");
}

#[test]
fn the_only_entry_of_a_group_is_not_removed_unseen() {
    let text = "- Form\n  - Reset the fields (#7)\n- Form\n  - Reset the fields (#7)\n";
    assert_reports(text, "entry-duplicate: Reset the fields (#7)");
    assert_eq!(changelint::fix(text, &Settings::default(), changelint::Safety::Safe).unwrap(), text);
}

#[test]
fn nested_items_that_only_cite_belong_to_their_parent() {
    assert_quiet("- Stop the timer (#7)\n- Cleanup\n  - 3d90c1e by @hubot\n  - 82e5f07 by @octocat\n");
}

#[test]
fn quotation_marks() {
    assert_quiet("- \"Save as\" keeps the name\n- 'Open' shows recent files\n");
    assert_reports("- \"Stop the timer", "entry-stray-quote: \"");
    assert_reports("- Stop the timer (#7)\"", "entry-stray-quote: \"");
    assert_reports("- 'Stop the timer when the last tab of a window closes.' (#7)", "entry-stray-quote: '");
}

#[test]
fn backticks_and_tags_that_are_meant() {
    assert_quiet("- Escape the ` character\n- Keep \\` as it is\n");
    assert_reports("- Stop it\n\n  ```sh\n  widget stop\n", "unclosed-code: ```");
    assert_quiet("# Release 2.0.0\n\n* <DESCRIBE THE CHANGE HERE>\n\n# Release 1.0.0\n\n* See <https://example.com>\n");
    assert_reports("- Return Vec<T> from `list`", "entry-raw-html: <T>");
}

#[test]
fn a_generator_may_paste_a_nested_list() {
    assert_quiet("* - Stop the timer\n    * - Reset the clock\n");
}

#[test]
fn a_bare_number_is_an_empty_entry() {
    assert_eq!(
        findings("## 1.0.0\n\n1. Start\n1.\n1. Stop\n1. Wait\n1. Reset\n1. Close\n1. Open\n1.\n"),
        ["entry-empty: 1."; 2]
    );
}

#[test]
fn a_log_of_commits_may_repeat_a_subject() {
    let log = |subject: &str, times: usize| {
        let repeats: String = (0..times).map(|index| format!("- {subject} (abc123{index})\n")).collect();
        among_cited(repeats.trim_end()) + &cited(50..90)
    };
    assert_quiet(&log("Sync the list of sponsors with the website", 5));
    assert_quiet(&log("Update the engine by a cherry-pick", 2));
    assert_eq!(findings(&log("Sync the list of sponsors with the website", 2)).len(), 1);
}

#[test]
fn citations_may_be_listed_under_what_they_changed() {
    let others = "  - Stop the timer (#3)\n  - Reset the clock (#4)\n  - Start the bell (#5)\n  - Mute the bell (#6)\n";
    assert_quiet(&format!("## 1.0.0\n\n- Faster search index\n  - #2\n{others}"));
}

#[test]
fn an_entry_of_signs_alone_says_something() {
    assert_quiet("- Stop the timer\n- `/// ...`\n- \"--\" -> \"-\"\n- Reset the clock");
}

#[test]
fn a_mechanical_subject_may_repeat() {
    assert_quiet("- Update README.md\n- Update README.md\n- Fix typo\n- Fix typo\n");
    assert_reports("- Update README.md (#7)\n- Update README.md (#7)\n", "entry-duplicate: Update README.md (#7)");
}

#[test]
fn emphasis_may_be_wrapped() {
    let introduced =
        |end: &str| format!("## 1.0.0\n\n*Please read the notes of the\nbetas too.{end}\n\n{}", cited(1..6));
    assert_quiet(&introduced("*"));
    assert_reports(&introduced(""), "entry-marker: *");
}
