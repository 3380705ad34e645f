//! Small changelogs with one fault each, or with something that only looks like one.

use std::fs;

use crate::support::{Project, repository_file};

#[test]
fn each_case_has_the_result_that_its_table_states() {
    let table = fs::read_to_string(repository_file("fixtures/cases/EXPECTED.tsv")).unwrap();
    let project = Project::new();
    for row in table.lines().skip(1) {
        let [file, verdict, line, rule, reason] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad row: {row}")
        };
        project.write(file, fs::read(repository_file("fixtures/cases").join(file)).unwrap());
        let run = project.check(&[file]);
        let expected = if verdict == "fault" { (1, vec![format!("{file}:{line} {rule}")]) } else { (0, Vec::new()) };
        assert_eq!((run.status, run.findings()), expected, "{reason}\n{run:?}");
    }
    let files = fs::read_dir(repository_file("fixtures/cases")).unwrap();
    assert_eq!(files.count(), table.lines().count(), "a case has no row");
}

fn case(name: &str) -> Project {
    let text = fs::read_to_string(repository_file(&format!("fixtures/cases/{name}.md"))).unwrap();
    Project::with(&[("CHANGELOG.md", &text)])
}

#[test]
fn a_finding_names_the_cause() {
    for (name, words) in [
        ("entry-starts-with-hash", "starts with `#`"),
        ("compare-link-without-host", "no host or repository"),
        ("compare-link-owner-swapped", "opens `widget/acme`, but the others open `acme/widget`"),
        ("gitlab-mr-label-opens-issue", "`!233` is a merge request, but the link opens issue 233"),
        ("gitlab-url-with-dot-git", "`.git`"),
        ("jira-url-unfilled", "variable `$2`"),
        ("two-entries-on-one-line", "a second entry"),
        ("changesets-undefined-commit", "wrote `undefined`"),
        ("title-repeated-mid-file", "`Changelog` appears a second time"),
        ("entities-inside-code", "`&lt;` is not decoded"),
        ("underlined-heading-swallowed", "without a blank line above it"),
        ("entries-repeated-in-next-release", "1.2.0, the release before"),
        ("entry-says-none", "only says `NONE`"),
        ("date-far-in-future", "the year is probably 2025"),
        ("contents-anchor-broken", "has `#140---2025-06-10`"),
        ("api-url-read-as-fork", "REST API"),
        ("bracket-before-url", "parenthesis is misplaced"),
        ("version-trailing-dot", "stray dot after the version"),
    ] {
        let run = case(name).run(&["check"]);
        assert!(run.stdout.contains(words), "{name}: {run:?}");
    }
}

#[test]
fn a_fix_restores_the_link() {
    for name in ["mismatch-fix-direction", "api-url-read-as-fork", "bracket-before-url"] {
        let project = case(name);
        assert_eq!(project.check(&["--fix", "--unsafe-fixes"]).status, 0, "{name}");
        let line = "- Escape the search box ([#70](https://github.com/acme/widget/pull/70))";
        assert_eq!(project.read("CHANGELOG.md").lines().nth(7), Some(line), "{name}");
    }
}

#[test]
fn extract_prints_the_entries_of_the_release() {
    for (name, release, entries) in [
        ("template-read-as-unreleased", "unreleased", 0),
        ("template-read-as-unreleased", "1.1.0", 4),
        ("unreleased-with-date-placeholder", "unreleased", 3),
        ("unreleased-named-git", "unreleased", 3),
        ("subsection-named-after-release", "1.2.0", 3),
    ] {
        let notes = case(name).run(&["extract", release]).stdout;
        assert_eq!(notes.lines().filter(|line| line.starts_with("- ")).count(), entries, "{name}: {notes}");
    }
}

#[test]
fn inspect_shows_what_was_read() {
    let shown = |name: &str, fact: &str| {
        let report = case(name).run(&["inspect", "CHANGELOG.md"]).stdout.to_lowercase();
        report.lines().find(|line| line.contains(fact)).unwrap_or_else(|| panic!("{report}")).to_owned()
    };
    for name in ["template-read-as-unreleased", "unreleased-with-date-placeholder", "unreleased-named-git"] {
        assert!(shown(name, "releases").contains("2 releases"), "{name}");
    }
    assert!(shown("repository-from-upstream-links", "repository").contains("unknown"));
    assert!(shown("section-level-from-few-headings", "section-level").contains("3 (8 of 8)"));
}

#[test]
fn the_demonstration_shows_four_kinds_of_fault() {
    let text = fs::read_to_string(repository_file("fixtures/demo/CHANGELOG.md")).unwrap();
    assert_eq!(
        Project::with(&[("CHANGELOG.md", &text)]).check(&[]).findings(),
        [
            "CHANGELOG.md:8 author-malformed",
            "CHANGELOG.md:12 pr-link-missing",
            "CHANGELOG.md:13 identifier-typo",
            "CHANGELOG.md:17 heading-syntax"
        ]
    );
}
