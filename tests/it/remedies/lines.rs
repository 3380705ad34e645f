//! A line that is shown or written draws no finding itself, and keeps its author's words.

use super::*;
use crate::support::history::{assert_clean, with_entry};

fn changelog(style: &str) -> String {
    format!("# Changelog\n\n## Unreleased\n\n{}", entries(style))
}

fn shown(project: &Project, flags: &[&str]) -> Vec<Option<String>> {
    findings(project, flags).iter().map(|it| it["corrected"].as_str().map(str::to_owned)).collect()
}

#[test]
fn an_entry_gets_back_the_link_that_was_taken_off_it() {
    for (style, bare) in [
        ("- WORDS (#NUM)", "- WORDS"),
        ("- WORDS #NUM", "- WORDS"),
        ("- WORDS. {pr}`NUM`", "- WORDS."),
        ("- WORDS ({gh-pr}`NUM` by {user}`monalisa`).", "- WORDS."),
        ("- (core) [#NUM](URL) WORDS.", "- (core) WORDS."),
        ("* [FEATURE] #NUM: WORDS", "* [FEATURE] WORDS"),
        ("- [#NUM](URL) Core: WORDS", "- Core: WORDS"),
    ] {
        for words in ["Stop the timer", "Add a link to the PR", "Let guests sign in"] {
            let (base, expected) = (changelog(style), entry(style, words, 42));
            let project = change(&base, &with_entry(&base, &entry(bare, words, 42)));
            assert_eq!(shown(&project, &[]).last(), Some(&Some(expected.clone())), "{style}");
            assert_eq!(guessed(&project, FILE, &[]), with_entry(&base, &expected));
        }
    }
}

#[test]
fn a_link_is_moved_behind_the_scope_and_never_drops_it() {
    let base = changelog("- (core) #NUM WORDS");
    let project = change(&base, &with_entry(&base, "- (cli) Stop the timer (#42)"));
    assert_eq!(guessed(&project, FILE, &[]), with_entry(&base, "- (cli) #42 Stop the timer"));
    let base = changelog("- (core) WORDS (#NUM)");
    let project = change(&base, &with_entry(&base, "- (core) #42 Stop the timer"));
    assert_eq!(guessed(&project, FILE, &[]), with_entry(&base, "- (core) Stop the timer (#42)"));
}

#[test]
fn a_link_inside_the_prefix_is_not_written_again() {
    let base = changelog("- WORDS (#NUM)");
    for written in ["- Issue #42: Stop the timer", "- Fix (#42): Stop the timer", "- Store (old) #42: Stop the timer"] {
        let project = change(&base, &with_entry(&base, written));
        assert_clean(check(&project, &GUESS));
        assert_eq!(project.read(FILE), with_entry(&base, written));
    }
}

#[test]
fn a_word_before_the_link_that_may_be_the_authors_is_never_dropped() {
    let base = changelog("- WORDS (#NUM)");
    for written in ["- Add a link to the PR #42", "- Let guests sign in #42"] {
        let project = change(&base, &with_entry(&base, written));
        assert_eq!(shown(&project, &[]), [None]);
        check(&project, &GUESS);
        assert_eq!(project.read(FILE), with_entry(&base, written));
    }
}

#[test]
fn a_label_with_a_word_gets_its_definition() {
    let definitions = |numbers: &[u32]| numbers.iter().map(|&it| entry("[PR NUM]: URL\n", "", it)).collect::<String>();
    let list = changelog("- WORDS. See [PR NUM].");
    let base = format!("{list}\n{}", definitions(&[16, 15, 14, 13, 12, 11]));
    let mended = with_entry(&list, "- Stop the timer. See [PR 42].");
    let expected = format!("{mended}\n{}", definitions(&[42, 16, 15, 14, 13, 12, 11]));
    for written in ["- Stop the timer. See [PR 42].", "- Stop the timer."] {
        assert_eq!(guessed(&change(&base, &with_entry(&base, written)), FILE, &[]), expected);
    }
    let lines = format!("- Stop the timer. See [PR 42].\n…\n{}", definitions(&[42]).trim_end());
    assert_eq!(shown(&change(&base, &with_entry(&base, "- Stop the timer.")), &[]), [Some(lines)]);
}

#[test]
fn the_line_has_every_fault_mended_and_is_printed_once() {
    let base = changelog("- WORDS (#NUM)");
    let project = change(&base, &with_entry(&base, "- Stop teh timer"));
    assert_eq!(shown(&project, &[]), vec![Some("- Stop the timer (#42)".to_owned()); 2]);
    assert_eq!(report(&project, "pretty", &[]).matches("- Stop the timer (#42)").count(), 1);
}

#[test]
fn a_line_that_would_still_fail_is_not_shown_but_its_fix_stays() {
    let base = changelog("- WORDS (#NUM)");
    let project = change(&base, &with_entry(&base, "- Stop the timer"));
    let rule =
        "[[rule]]\nname = 'own'\n[[rule.check]]\non = 'entry'\nmessage = 'no'\nforbid = { field = 'text', pattern = ";
    project.write("changelint.toml", format!("{rule}'timer' }}"));
    assert_eq!(shown(&project, &[]), [None, None]);
    check(&project, &["--fix"]);
    assert_eq!(project.read(FILE), with_entry(&base, "- Stop the timer (#42)"));

    // This time the fault would be ours.
    project.write(FILE, with_entry(&base, "- Stop the timer"));
    project.write("changelint.toml", format!("{rule}'#42' }}"));
    assert!(matches!(&findings(&project, &[])[..], [only] if only["fix"].is_null() && only["corrected"].is_null()));
    assert_eq!(check(&project, &GUESS).status, 1);
    assert_eq!(project.read(FILE), with_entry(&base, "- Stop the timer"));
}

#[test]
fn a_role_of_myst_cites_and_other_roles_do_not() {
    let base = changelog("- WORDS. {pr}`NUM`");
    assert_clean(check(&change(&base, &with_entry(&base, "- Stop {class}`Timer`. {pr}`42`")), &[]));
    let run = check(&change(&base, &with_entry(&base, "- Stop the timer. {func}`42`")), &[]);
    assert!(run.findings().contains(&"CHANGELOG.md:5 pr-link-missing".to_owned()), "{run:?}");
}
