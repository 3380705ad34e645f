//! The text of a lone entry: its true place, its fixes, and what it learns from the changelog.

use super::*;
use crate::support::history::{assert_clean, assert_fails};

const NOTE: &str = ".changes/unreleased/a.yaml";

/// Each is a value of `body`, with the line and the column of its typo.
const SCALARS: [(&str, &str); 7] = [
    ("Show a seperate icon", "2:14"),
    ("Show\n  a seperate icon", "3:5"),
    ("'It''s a seperate icon'", "2:16"),
    (r#""A \"café\" \u00e9\tseperate icon""#, "2:27"),
    ("\"Show \\\n  a seperate icon\"", "3:5"),
    ("|-\n  Show it.\n\n  A seperate icon", "5:5"),
    ("> # folded\n    Show\n    a seperate icon", "4:7"),
];

#[test]
fn a_fault_in_yaml_is_found_and_fixed_at_its_true_place() {
    for (scalar, place) in SCALARS {
        for line_end in ["\n", "\r\n"] {
            let text = format!("kind: Added\nbody: {scalar}\ntime: 2025-01-01\n").replace('\n', line_end);
            let project = Project::with(&[CHANGIE, (NOTE, &text)]);
            let found = project.check(&[]).stdout;
            assert!(found.starts_with(&format!("{NOTE}:{place}: error: `seperate`")), "{text}\n{found}");
            assert_clean(project.check(&["--fix", "--unsafe-fixes"]));
            assert_eq!(project.read(NOTE), text.replace("seperate", "separate"));
        }
    }
}

#[test]
fn a_fix_keeps_the_yaml_valid() {
    let config = ("changelint.toml", "rules.preferred-term.terms = { cannot = \"can't\", Note = 'NB: \"x\"' }");
    for (before, after) in [
        ("'It cannot stop'", "'It can''t stop'"),
        ("\"Note it\"", r#""NB: \"x\" it""#),
        ("Note it", "Note it"),
        (">\n  Stop the\n  the timer", ">\n  Stop the timer"),
    ] {
        let project = Project::with(&[CHANGIE, config, (NOTE, &format!("kind: Added\nbody: {before}\n"))]);
        project.check(&["--fix", "--unsafe-fixes"]);
        assert_eq!(project.read(NOTE), format!("kind: Added\nbody: {after}\n"));
    }
}

#[test]
fn every_paragraph_of_a_fragment_is_part_of_its_entry() {
    let files = [TOWNCRIER, ("changelint.toml", "preset = 'keep-a-changelog'")];
    let text = "Show an icon.\n\n```sh\nwidget --icno\n```\n\nIt is a seperate one.\n";
    assert_eq!(reported(check_with(&files, "changelog.d/7.feature.md", text)), ["changelog.d/7.feature.md:7 typo"]);
    let text = "Show an ``icon``.\n\nIt is a seperate one, see :issue:`6`.\n";
    assert_eq!(reported(check_with(&files, "changelog.d/7.feature.rst", text)), ["changelog.d/7.feature.rst:3 typo"]);
}

#[test]
fn a_list_marker_is_a_fault_only_where_the_tool_adds_another() {
    let entry = "- Stop the timer.\n";
    assert_eq!(rules_with(&[TOWNCRIER], "changelog.d/7.bugfix.md", entry), ["entry-doubled-marker"]);
    let config = TOWNCRIER.1.to_owned() + "all_bullets = false\n";
    assert_eq!(rules_with(&[(TOWNCRIER.0, &config)], "changelog.d/7.bugfix.md", entry), NONE);
}

#[test]
fn a_rule_sees_the_type_as_the_section() {
    let rule = "[[rule]]\nname = 'cve'\n[[rule.check]]\non = 'entry'\nwhen = { section.name = ['Bugfix'] }\n\
        require = { field = 'text', pattern = 'CVE' }\nmessage = 'no CVE'\n";
    let files = [TOWNCRIER, ("changelint.toml", rule)];
    assert_eq!(rules_with(&files, "changelog.d/7.bugfix.md", ENTRY), ["cve"]);
    assert_eq!(rules_with(&files, "changelog.d/7.feature.md", ENTRY), NONE);
}

#[test]
fn a_rule_sees_the_whole_text_of_a_fragment() {
    let rule = "[[rule]]\nname = 'dated'\n[[rule.check]]\non = 'fragment'\n\
        require = { field = 'text', pattern = '(?m)^time: ' }\nmessage = 'no time'\n";
    let (files, undated) = ([CHANGIE, ("changelint.toml", rule)], "kind: Added\nbody: Show an icon\n");
    assert_eq!(rules_with(&files, NOTE, undated), ["dated"]);
    assert_eq!(rules_with(&files, NOTE, &format!("{undated}time: 2025-01-01\n")), NONE);
}

#[test]
fn the_changelog_lends_its_vocabulary_and_other_fragments_do_not() {
    let changelog =
        changelog() + &(1..=4).map(|n| format!("- Teach `KwarvexLoader` format {n} (#{n})\n")).collect::<String>();
    let slip = "Speed up `KwavrexLoader`.\n";
    assert_eq!(rules_with(&[TOWNCRIER], "changelog.d/7.bugfix.md", slip), NONE);
    let project = Project::with(&[TOWNCRIER, ("CHANGELOG.md", &changelog)]);
    (1..=9).for_each(|number| project.write(format!("changelog.d/{number}.bugfix.md"), slip));
    assert_eq!(reported(project.check(&[])).len(), 9);
    assert_eq!(reported(project.check(&["changelog.d/1.bugfix.md"])), ["changelog.d/1.bugfix.md:1 identifier-typo"]);
}

#[test]
fn only_a_finished_entry_is_asked_for_its_link() {
    let entry = |number, text: &str, user: &str| {
        format!("* [#{number}](https://github.com/acme/widget/pull/{number}): {text}. ([@{user}][])\n")
    };
    let entries: String = (1..=12).map(|number| entry(number, &format!("Add cop {number}"), "octocat")).collect();
    let changelog = format!(
        "# Change log\n\n## master (unreleased)\n\n## 1.0.0 (2025-01-10)\n\n{entries}\n[@octocat]: https://github.com/octocat\n"
    );
    let files = [("CHANGELOG.md", changelog.as_str()), ("tasks/changelog.rb", "")];
    let rules = |text: &str| rules_with(&files, "changelog/fix_timer.md", text);
    assert_eq!(rules(&entry(13, "Stop the timer", "hubot")), NONE);
    assert_eq!(rules("* Stop the timer. ([@octocat][])\n"), ["pr-link-missing"]);
    assert_eq!(rules(&entry(13, "Stop the timer", "hubot").replace("13", "x")), ["pr-link-placeholder"]);
    assert_eq!(rules_with(&[files[0], TOWNCRIER], "changelog.d/13.bugfix.md", "Stop the timer, as #4 did.\n"), NONE);
}

#[test]
fn comments_and_the_baseline_silence_findings_in_fragments() {
    let project =
        Project::with(&[TOWNCRIER, ("changelog.d/7.doc.md", "A seperate icon. <!-- changelint-ignore typo -->\n")]);
    assert_clean(project.check(&[]));
    project.write("changelog.d/8.doc.md", "A seperate menu.\n");
    assert_eq!(project.run(&["check", "--write-baseline"]).status, 0);
    assert_clean(project.check(&[]));
    project.write("changelog.d/8.doc.md", "A seperate menu for teh tabs.\n");
    assert_eq!(reported(project.check(&[])), ["changelog.d/8.doc.md:1 typo"]);
}

#[test]
fn a_fragment_past_a_limit_is_refused() {
    let doubling: String = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (text, cause) in [
        (format!("body: {}", "word ".repeat(300_000)), "limit of 1 MiB"),
        (format!("body: {}{}", "[".repeat(40), "]".repeat(40)), "limit of 32"),
        (format!("body: {}", "[".repeat(100_000)), "limit of 32"),
        (format!("a0: &a0 x\n{doubling}"), "aliases"),
    ] {
        assert_fails(check_with(&[CHANGIE], NOTE, &text), &[NOTE, cause]);
    }
    assert_eq!(rules_with(&[CHANGIE], NOTE, "kind: &kind Added\nbody: *kind\n"), NONE);
}
