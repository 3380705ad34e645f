//! Slips in a new entry that a reviewer would correct.

use crate::support::history::*;

/// The rules that report the new `entry`, which is pull request 30.
fn rules(base: &str, entry: &str) -> Vec<String> {
    let project = repository(&[(FILE, base)]);
    project.write(FILE, with_entry(base, entry));
    let findings = project.check(&["--since", "main", "--pr", "30"]).findings();
    findings.iter().map(|finding| finding.split_once(' ').unwrap().1.to_owned()).collect()
}

const PLAIN: &str = "# Changelog\n\n## Unreleased\n\n- Add a dark theme\n";

#[test]
fn each_slip_has_its_rule() {
    for (entry, rule) in [
        ("- Store: TODO. (#30)", "entry-filler"),
        ("- **cli:** WIP", "entry-filler"),
        ("- Stop the timer [FIXME] when idle", "entry-filler"),
        ("- Stop the timer. TODO", "entry-filler"),
        ("- Stop the timer (#)", "pr-link-placeholder"),
        ("- Stop the timer (PR TODO)", "pr-link-placeholder"),
        ("- Errors do notprevent a restart", "typo"),
        ("- Restart the timerwhen a tab opens", "typo"),
        ("- Upgrade `tar` from `v2.10` to `v2.9`", "update-goes-down"),
        ("- Bump the tar crate from 2.10.1\n  to 2.9.0", "update-goes-down"),
        ("- Skip test_*_linux_* on macOS", "entry-emphasis"),
        ("- Call Timer.__init__() only once", "entry-emphasis"),
    ] {
        assert_eq!(rules(PLAIN, entry), [rule], "{entry}");
    }
}

#[test]
fn their_look_alikes_are_left_alone() {
    for entry in [
        "- Docs: changelog",
        "- Count each TODO in a file, as the FIXME list does",
        "- Support C#",
        "- Allow comments that start with a hash (#)",
        "- **theguardian**: Add an extractor",
        "- Add the notfound option",
        "- Downgrade tar, and bump zip from 2.1.0 to 2.0.0",
        "- Update the delay from 1.5 to 0.5 seconds",
        "- Bump black from 2021.12.0 to 1.0.0",
        "- Do *not* call `__init__` twice, **ever**",
        "- __Note__ that timers *never* sleep",
    ] {
        assert_eq!(rules(PLAIN, entry), [""; 0], "{entry}");
    }
}

#[test]
fn an_entry_outside_the_group_of_its_tag_is_noted() {
    let list = |tags: &[&str]| -> String {
        let entries = tags.iter().flat_map(|tag| (1..=8).map(move |number| format!("- [{tag}] Mend part {number}\n")));
        format!("# Changelog\n\n## Unreleased\n\n{}", entries.collect::<String>())
    };
    let grouped = list(&["FEATURE", "CHANGE", "ENHANCEMENT", "BUGFIX"]);
    assert_eq!(rules(&grouped, "- [BUGFIX] Stop the timer"), ["entry-order"]);
    assert_eq!(rules(&grouped, "- [FEATURE] Add a timer"), [""; 0]);
    assert_eq!(rules(&list(&["FEATURE", "BUGFIX"]), "- [BUGFIX] Stop the timer"), [""; 0]);
}

#[test]
fn single_backticks_are_noted_where_restructuredtext_has_double_ones() {
    for (quotes, expected) in [("``", "``stop()``"), ("`", "`stop()`")] {
        let old = ["boil", "pour", "heat", "cool", "fill"].map(|name| format!("- Add {quotes}{name}(){quotes}.\n"));
        let base = format!("Unreleased\n----------\n\n{}", old.concat());
        let project = repository(&[("CHANGES.rst", &base)]);
        project.write("CHANGES.rst", format!("{base}- Add `stop()`.\n"));
        project.check(&["--since", "main", "--fix", "--unsafe-fixes"]);
        assert_eq!(project.read("CHANGES.rst"), format!("{base}- Add {expected}.\n"));
    }
}

#[test]
fn a_credit_after_by_does_not_hide_a_missing_full_stop() {
    let old = (11..17).map(|number| format!("- Store: Mend part {number}. (#{number}) by @hubot\n"));
    let base = format!("# Changelog\n\n## Unreleased\n\n{}", old.collect::<String>());
    assert_eq!(rules(&base, "- Store: Stop the timer (#30) by @hubot"), ["entry-shape"]);
}
