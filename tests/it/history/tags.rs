//! `--history`: dates, tags without releases, and releases without tags.

use super::{FILE, check, commit, empty_repository, git_on, said, tag, tagged};
use crate::support::history::{assert_clean, edited};
use crate::support::{Project, Run};

const RELEASES: [(&str, &str); 7] = [
    ("1.0.0", "2024-06-04"),
    ("1.1.0", "2024-08-06"),
    ("1.2.0", "2024-10-01"),
    ("1.3.0", "2024-12-03"),
    ("1.4.0", "2025-01-07"),
    ("1.5.0", "2025-03-04"),
    ("1.6.0", "2025-05-06"),
];

fn changelog() -> String {
    RELEASES.iter().rev().map(|(version, day)| format!("## {version} - {day}\n\n- Change {version}\n\n")).collect()
}

/// A tag for each release but those in `untagged`.
fn project(path: &str, text: &str, prefix: &str, untagged: &[&str]) -> Project {
    let project = tagged(&[(path, text)], &[]);
    let tagged = RELEASES.iter().filter(|(version, _)| !untagged.contains(version));
    tagged.for_each(|(version, day)| tag(&project, &format!("{prefix}{version}"), day));
    project
}

#[test]
fn a_date_a_year_before_its_tag_is_reported_once_and_fixed() {
    let project = project(FILE, &edited(&changelog(), "2025-01-07", "2024-01-07"), "v", &[]);
    let message = "warning: 1.4.0 is dated 2024-01-07, but was tagged as `v1.4.0` on 2025-01-07";
    assert_eq!(said(&check(&project, &["--history"])), [message]);
    assert_eq!(project.check(&["--history"]).findings(), ["CHANGELOG.md:9 release-date-wrong"]);
    assert_clean(project.check(&["--history", "--fix", "--unsafe-fixes"]));
    assert_eq!(project.read(FILE), changelog());
}

#[test]
fn a_broken_link_in_a_heading_does_not_hide_its_wrong_date() {
    let text = edited(&changelog(), "2025-01-07", "2024-01-07").replace("## ", "## [").replace(" - ", "] - ");
    let linked = RELEASES.iter().filter(|(version, _)| *version != "1.4.0");
    let definitions: String =
        linked.map(|(version, _)| format!("[{version}]: https://a.example/{version}\n")).collect();
    let project = project(FILE, &(text + &definitions), "v", &[]);
    let findings = project.check(&["--history"]).findings();
    assert_eq!(findings, ["CHANGELOG.md:9 link-undefined", "CHANGELOG.md:9 release-date-wrong"]);
}

#[test]
fn a_few_days_a_late_tag_and_a_habit_of_other_dates_are_left_alone() {
    let project = project(FILE, &edited(&changelog(), "2025-01-07", "2025-01-02"), "v", &[]);
    git_on(&project, "2025-09-01", &["tag", "--force", "--message", "Late", "v1.2.0", "v1.2.0"]);
    assert_clean(check(&project, &["--history"]));
    project.write(FILE, changelog().replace("2024-", "2023-").replace("2025-", "2024-"));
    assert_clean(check(&project, &["--history"]));
}

#[test]
fn every_spelling_of_tags_is_learned() {
    let text = edited(&changelog(), "## 1.3.0 - 2024-12-03\n", "");
    for (path, prefix) in [
        (FILE, ""),
        (FILE, "v."),
        (FILE, "parent-"),
        (FILE, "release/"),
        ("docs/changelog.md", "v"),
        ("packages/kettle/CHANGELOG.md", "@acme/kettle@"),
        ("crates/kettle/CHANGELOG.md", "kettle-v"),
        ("sub/CHANGELOG.md", "sub/v"),
    ] {
        let message = format!("warning: the tag `{prefix}1.3.0` of 2024-12-03 has no release in this changelog");
        assert_eq!(said(&check(&project(path, &text, prefix, &[]), &["--history"])), [message], "{prefix}");
    }
}

#[test]
fn the_tags_of_another_package_are_not_taken() {
    let project = project(FILE, &changelog(), "v", &[]);
    project.write("lid/CHANGELOG.md", "## 1.2.0 - 2022-02-01\n\n- Fit\n\n## 1.0.0 - 2022-01-04\n\n- Close\n");
    tag(&project, "spout-v1.3.5", "2025-06-03");
    assert_clean(check(&project, &["--history"]));
}

#[test]
fn among_many_packages_of_one_version_each_has_its_own_tags() {
    let project = empty_repository();
    let names: Vec<_> = (0..60).map(|index| format!("part{index}x")).collect();
    names
        .iter()
        .for_each(|name| project.write(format!("{name}/CHANGELOG.md"), "## 1.1.0\n\n- Fit\n\n## 1.0.0\n\n- Close\n"));
    commit(&project, "Release");
    let tags = names.iter().flat_map(|name| ["1.0.0", "1.1.0"].map(|version| format!("{name}@{version}")));
    let updates: String =
        tags.chain(["part7x@1.0.1".into()]).map(|tag| format!("create refs/tags/{tag} HEAD\n")).collect();
    assert_eq!(Run::of(project.command("git").args(["update-ref", "--stdin"]), updates.as_bytes()).status, 0);
    let run = check(&project, &["--history"]);
    assert!(run.findings().len() == 1 && run.stdout.starts_with("part7x/") && run.stdout.contains("1.0.1"), "{run:?}");
}

#[test]
fn two_gaps_are_notes() {
    let text = edited(&edited(&changelog(), "## 1.3.0 - 2024-12-03\n", ""), "## 1.5.0 - 2025-03-04\n", "");
    let run = check(&project(FILE, &text, "v", &[]), &["--history"]);
    assert_eq!((run.status, said(&run).iter().filter(|it| it.starts_with("note: the tag")).count()), (0, 2), "{run:?}");
    let run = check(&project(FILE, &changelog(), "v", &["1.2.0", "1.4.0"]), &["--history"]);
    assert_eq!((run.status, said(&run)), (0, vec!["note: 1.4.0 has no git tag", "note: 1.2.0 has no git tag"]));
}

#[test]
fn the_only_untagged_release_is_a_warning_unless_it_is_the_newest() {
    assert_eq!(
        said(&check(&project(FILE, &changelog(), "v", &["1.2.0"]), &["--history"])),
        ["warning: 1.2.0 has no git tag"]
    );
    assert_eq!(
        said(&check(&project(FILE, &changelog(), "v", &["1.6.0"]), &["--history"])),
        ["note: 1.6.0 has no git tag"]
    );
    assert_clean(check(&project(FILE, &changelog(), "v", &["1.0.0", "1.1.0"]), &["--history"]));
}

#[test]
fn candidates_floating_tags_other_branches_and_earlier_years_need_no_release() {
    let project = project(FILE, &edited(&changelog(), "## 1.2.0", "## 1.2"), "v", &[]);
    ["v1.7.0-rc.1", "v1", "v1.5", "v0.9.0", "nightly"].iter().for_each(|name| tag(&project, name, "2025-09-02"));
    project.git(&["switch", "--quiet", "--create", "old", "v1.1.0"]);
    tag(&project, "v1.1.1", "2025-09-03");
    project.git(&["switch", "--quiet", "main"]);
    assert_clean(check(&project, &["--history"]));
}

#[test]
fn an_archive_and_a_dormant_changelog_lack_nothing() {
    let text = changelog();
    let (new, old) = text.split_at(text.find("## 1.5.0").unwrap());
    let project = project(FILE, new, "v", &[]);
    project.write("CHANGELOG-old.md", old);
    assert_clean(check(&project, &["--history"]));
    project.git(&["clean", "--force", "--quiet"]);
    project.write(FILE, &text[text.find("## 1.2.0").unwrap()..]);
    assert_clean(check(&project, &["--history"]));
}

#[test]
fn a_baseline_keeps_these_findings_through_runs_without_the_flag() {
    let project = project(FILE, &changelog(), "v", &["1.2.0"]);
    assert_eq!(project.run(&["check", "--history", "--write-baseline"]).status, 0);
    assert_eq!(project.run(&["check", "--write-baseline"]).status, 0);
    assert!(!project.run(&["check"]).stdout.contains("gone"));
    assert_clean(project.check(&["--history"]));
}

#[test]
fn a_suppression_is_not_unused_in_a_run_without_the_flag() {
    let text = edited(&changelog(), "2024-10-01", "2024-10-01 <!-- changelint-ignore release-untagged -->");
    let project = project(FILE, &text, "v", &["1.2.0"]);
    commit(&project, "Go on");
    assert_clean(project.check(&[]));
    assert_clean(project.check(&["--history"]));
}

#[test]
fn restructured_text_is_checked_too() {
    let release =
        |(version, day): &(&str, &str)| format!("{version} ({day})\n------------------\n\n- Change {version}\n\n");
    let text: String = RELEASES.iter().rev().map(release).collect();
    let project = project("CHANGES.rst", &edited(&text, "2025-01-07", "2024-01-07"), "", &[]);
    assert_eq!(check(&project, &["--history"]).findings(), ["CHANGES.rst:11 release-date-wrong"]);
}
