//! Suppression comments and `ignore-before`.

use crate::support::Project;
use crate::support::history::{FILE, OLD, reported};

/// `line rule` for each finding in `body`, which starts on line 3.
fn findings(body: &str, flags: &[&str]) -> Vec<String> {
    let project = Project::with(&[(FILE, &format!("## 1.0.0\n\n{body}\n"))]);
    reported(project.check(flags)).iter().map(|finding| finding.replace("CHANGELOG.md:", "")).collect()
}

#[test]
fn ignore_silences_the_entry_that_it_ends() {
    assert_eq!(findings("- Stop teh timer <!-- changelint-ignore typo -->\n- Pin teh tab", &[]), ["4 typo"]);
    assert_eq!(findings("- Stop teh\n  timer\n  <!-- changelint-ignore typo -->\n- Pin teh tab", &[]), ["6 typo"]);
}

#[test]
fn ignore_silences_the_entry_that_it_precedes() {
    assert_eq!(findings("<!-- changelint-ignore typo -->\n- Stop\n  teh timer\n- Pin teh tab", &[]), ["6 typo"]);
    assert_eq!(findings("- Pin teh tab\n<!-- changelint-ignore typo -->\n- Stop teh timer", &[]), ["3 typo"]);
}

#[test]
fn ignore_silences_a_heading_and_not_what_is_under_it() {
    assert_eq!(findings("### Teh core <!-- changelint-ignore typo -->\n\n- Pin teh tab", &[]), ["5 typo"]);
    assert_eq!(findings("<!-- changelint-ignore typo -->\n### Teh core\n\n- Pin teh tab", &[]), ["6 typo"]);
}

#[test]
fn a_comment_takes_rules_groups_or_nothing_and_a_reason() {
    for names in ["typo, repeated-word", "spelling", "", "spelling: a quotation", "spelling -- a quotation"] {
        assert_eq!(
            findings(&format!("- Stop teh timer when when idle <!-- changelint-ignore {names} -->"), &[]),
            [""; 0]
        );
    }
    assert_eq!(findings("- Stop teh timer when when idle <!-- changelint-ignore typo -->", &[]), ["3 repeated-word"]);
}

#[test]
fn disable_reaches_to_enable_or_to_the_end() {
    let body = "- Pin teh tab\n\n<!-- changelint-disable typo -->\n\n- Stop teh timer\n\n<!-- changelint-enable typo -->\n\n- Close teh menu";
    assert_eq!(findings(body, &[]), ["3 typo", "11 typo"]);
    assert_eq!(findings(&body.replace("enable typo", "enable"), &[]), ["3 typo", "11 typo"]);
    assert_eq!(findings(&body.replace("changelint-enable typo", "a remark"), &[]), ["3 typo"]);
}

#[test]
fn disable_file_reaches_everywhere() {
    assert_eq!(findings("- Pin teh tab\n\n<!-- changelint-disable-file typo -->", &[]), [""; 0]);
}

#[test]
fn a_comment_in_code_is_only_text() {
    assert_eq!(findings("- Add teh `<!-- changelint-ignore typo -->` comment", &[]), ["3 typo"]);
}

#[test]
fn an_unused_or_unknown_name_is_reported() {
    for comment in ["ignore typo", "ignore", "ignore typos", "disable typo", "enable typo", "disable-file typo", "skip"]
    {
        assert_eq!(
            findings(&format!("- Pin a tab <!-- changelint-{comment} -->"), &[]),
            ["3 suppression-unused"],
            "{comment}"
        );
    }
    assert_eq!(findings("- Pin teh tab <!-- changelint-ignore typo, repeated-word -->", &[]), ["3 suppression-unused"]);
}

#[test]
fn a_comment_for_a_rule_that_is_not_running_is_left_alone() {
    assert_eq!(findings("- Pin teh tab <!-- changelint-ignore typo -->", &["--ignore", "typo"]), [""; 0]);
    assert_eq!(findings("- Pin a tab <!-- changelint-ignore entry-in-released-version -->", &[]), [""; 0]);
}

#[test]
fn ignore_before_leaves_older_releases_alone() {
    let before = |version: &str| {
        let config = format!("ignore-before = '{version}'");
        Project::with(&[(FILE, &OLD.replace("Pin a", "Pin teh")), ("changelint.toml", &config)]).check(&[])
    };
    assert_eq!(reported(before("1.0.0")).len(), 3);
    assert_eq!(reported(before("v1.1.0")), ["CHANGELOG.md:5 typo", "CHANGELOG.md:14 pr-link-missing"]);
    assert_eq!(reported(before("1.10.0")), ["CHANGELOG.md:5 typo"]);
    crate::support::history::assert_fails(before("soon"), &["expected a version"]);
}
