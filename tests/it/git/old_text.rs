//! What a change does to old text: a release makes some of it wrong, and mending an entry does not.

use crate::support::history::*;

/// As version 0.1.0 writes it for [`OLD`].
const BASELINE: &str = r#"version = 1

[[file]]
path = "CHANGELOG.md"
latest-release = "1.1.0"
findings = [
  { release = "Unreleased", rule = "typo", text = "teh" },
  { release = "1.1.0", rule = "pr-link-missing", text = "Remember the last folder" },
]
"#;

const LINKED: &str = "\
# Changelog

## [Unreleased]

### Added

### Fixed

- Stop the timer

## [1.1.0] - 2025-03-01

### Added

- Sort groups by name

## [1.0.0] - 2025-01-10

### Added

- Pin a tab

[Unreleased]: https://github.com/acme/widget/compare/v1.1.0...HEAD
[1.1.0]: https://github.com/acme/widget/compare/v1.0.0...v1.1.0
[1.0.0]: https://github.com/acme/widget/releases/tag/v1.0.0
";

fn since(base: &str, head: &str) -> Vec<String> {
    let project = repository(&[(FILE, base)]);
    project.write(FILE, head);
    project.check(&["--since", "main"]).findings()
}

fn against_baseline(head: &str) -> Vec<String> {
    repository(&[(FILE, head), ("changelint-baseline.toml", BASELINE)]).check(&[]).findings()
}

#[test]
fn a_release_is_blamed_for_the_stale_link_and_the_empty_section_that_it_leaves() {
    let head = edited(LINKED, "## [Unreleased]\n", "## [Unreleased]\n\n## [1.2.0] - 2025-04-01\n");
    let head = edited(&head, "[1.1.0]:", "[1.2.0]: https://github.com/acme/widget/compare/v1.1.0...v1.2.0\n[1.1.0]:");
    let expected = ["CHANGELOG.md:7 section-empty", "CHANGELOG.md:25 compare-link"];
    assert_eq!(since(LINKED, &head), expected);
    assert_eq!(against_baseline(&head), expected);
    let mended = edited(&edited(&head, "### Added\n\n### Fixed", "### Fixed"), "v1.1.0...HEAD", "v1.2.0...HEAD");
    assert_eq!(since(LINKED, &mended), [""; 0]);
}

#[test]
fn taking_the_last_entry_out_of_a_published_section_is_reported() {
    let base = edited(LINKED, "by name\n", "by name\n\n### Fixed\n\n- Keep the order\n");
    assert_eq!(
        since(&base, &edited(&base, "- Sort groups by name\n\n", "")),
        ["CHANGELOG.md:13 entry-lost", "CHANGELOG.md:13 section-empty"]
    );
}

#[test]
fn wrapping_an_entry_anew_or_mending_a_typo_keeps_its_fault_old() {
    let entry = "Remember the last folder";
    for other in ["Remember the\n  last folder", "Remebmer the last folder", "Remember the the last\n  `folder`"] {
        assert_eq!(since(&edited(OLD, entry, other), OLD), [""; 0], "{other}");
    }
    for other in ["Remember the\n  last folder", "Remembers the\n  last folder"] {
        let head = edited(OLD, entry, other);
        assert_eq!((since(OLD, &head), against_baseline(&head)), (vec![], vec![]), "{other}");
    }
}

#[test]
fn another_entry_does_not_inherit_the_old_fault() {
    let entry = "- Remember the last folder\n";
    for (head, line) in [
        (edited(OLD, entry, "- Reopen the same place\n"), 14),
        (edited(OLD, entry, &format!("- Remember the last folder and file\n{entry}")), 14),
        (edited(&edited(OLD, entry, "- Remember the last folder (#13)\n"), "- Pin a tab (#8)", "- Pin a tab"), 22),
    ] {
        let expected = [format!("CHANGELOG.md:{line} pr-link-missing")];
        let pin = ("changelint.toml", "convention.links = 'required'");
        let project = repository(&[(FILE, OLD), pin, ("changelint-baseline.toml", BASELINE)]);
        project.write(FILE, &head);
        assert_eq!(project.check(&["--since=main", "--no-baseline", "--select=links"]).findings(), expected, "{head}");
        assert_eq!(project.check(&[]).findings(), expected, "{head}");
    }
}

#[test]
fn entries_that_excused_each_other_still_do_when_they_are_wrapped_anew() {
    let entries: Vec<_> = (0..8).map(|n| format!("- Add the theme {n}")).collect();
    let base = with_entry(OLD, &entries.join("\n"));
    assert_eq!(since(&base, &base.replace("the theme", "the\n  theme")), [""; 0]);
}

#[test]
fn mending_a_typo_does_not_make_the_fault_of_its_line_new() {
    let base = "1.0.0\n-----\n\n- Stop the timer\n   when teh last tab closes.\n";
    let project = repository(&[("CHANGES.rst", base)]);
    project.write("CHANGES.rst", edited(base, "teh", "the"));
    assert_eq!(project.check(&[]).findings(), ["CHANGES.rst:5 rst-indentation"]);
    assert_clean(project.check(&["--since", "main"]));
}

#[test]
fn mending_a_typo_does_not_hide_the_same_one_in_a_new_entry() {
    let head = with_entry(&edited(OLD, "Stop teh", "Stop the"), "- Speed up teh search (#20)");
    assert_eq!(since(OLD, &head), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn a_short_entry_keeps_its_fault_when_its_spelling_is_mended() {
    for (old, new) in [
        ("Imporve perfomance", "Improve performance"),
        ("Refactorng", "Refactoring"),
        ("support ipv6", "Support IPv6"),
        ("Remember The Last Folder", "Remember the last folder"),
        ("Added lazy loadng", "Add lazy loading"),
        ("修复窗口的错吴", "修复窗口的错误"),
    ] {
        let [base, head] = [old, new].map(|words| with_entry(OLD, &format!("- {words}")));
        let project = repository(&[(FILE, &base), ("changelint.toml", "convention.links = 'required'")]);
        project.write(FILE, head);
        assert_clean(project.check(&["--since=main"]));
    }
}

#[test]
fn an_entry_is_not_a_deleted_one_for_sharing_some_words() {
    let base = with_entry(OLD, "- Restore the last folder");
    assert_eq!(
        since(&base, &with_entry(OLD, "- Fix the last crash")),
        ["CHANGELOG.md:5 pr-link-missing", "CHANGELOG.md:6 entry-lost"]
    );

    let base = edited(OLD, "Import bookmarks", "Correctly recieve large files");
    let head = with_entry(&edited(OLD, "- Import bookmarks (#10)\n", ""), "- Correctly recieve small files (#20)");
    assert_eq!(since(&base, &head), ["CHANGELOG.md:5 typo", "CHANGELOG.md:20 entry-lost"]);
}

#[test]
fn deleting_an_entry_without_a_link_does_not_excuse_taking_the_link_from_another() {
    let project = repository(&[(FILE, OLD), ("changelint.toml", "convention.links = 'required'")]);
    project.write(FILE, edited(&edited(OLD, "- Remember the last folder\n", ""), " (#16)", ""));
    assert_eq!(
        project.check(&["--since=main"]).findings(),
        ["CHANGELOG.md:11 pr-link-missing", "CHANGELOG.md:13 entry-lost"]
    );
}

#[test]
fn mending_one_heading_does_not_excuse_breaking_another() {
    let text = edited(LINKED, "by name\n", "by name\n\n### Removed\n\n- Drop the old theme\n");
    let (base, head) =
        (edited(&text, "### Added\n\n- Sort", "#### Added\n\n- Sort"), edited(&text, "### Rem", "#### Rem"));
    assert_eq!(since(&base, &head), ["CHANGELOG.md:17 heading-level"]);
}

#[test]
fn a_house_rule_sees_the_change_from_a_release_that_it_leaves_alone() {
    let rule =
        "[[rule]]\nname = 'reused'\n[[rule.check]]\non = 'reference'\nwhen.id.same-as = 'change.pr'\nmessage = ''";
    let project = repository(&[(FILE, OLD), ("changelint.toml", rule)]);
    project.write(FILE, with_entry(OLD, "- Mute a tab (#20)"));
    assert_eq!(project.check(&["--since=main", "--pr=8", "--select=reused"]).findings(), ["CHANGELOG.md:23 reused"]);
}
