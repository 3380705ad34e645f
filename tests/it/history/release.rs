//! `--release`: the release's heading, its version and its links.

use super::{FILE, check, commit_on, git_on, said, tag, tagged};
use crate::support::Project;
use crate::support::history::{assert_clean, assert_fails, edited};

const READY: &str = "\
# Changelog

This project keeps to Semantic Versioning.

## [Unreleased]

## [10.5.0] - 2025-03-04

- Add a dark theme

## [10.4.2] - 2025-01-07

- Stop the timer

## [10.4.1] - 2024-12-03

- Pin a tab

[Unreleased]: https://github.com/acme/widget/compare/v10.5.0...HEAD
[10.5.0]: https://github.com/acme/widget/compare/v10.4.2...v10.5.0
[10.4.2]: https://github.com/acme/widget/compare/v10.4.1...v10.4.2
[10.4.1]: https://github.com/acme/widget/releases/tag/v10.4.1
";

fn project(text: &str) -> Project {
    let project = tagged(&[(FILE, text)], &[("v10.4.1", "2024-12-03"), ("v10.4.2", "2025-01-07")]);
    commit_on(&project, "2025-03-04");
    project
}

#[test]
fn a_finished_release_passes_before_and_after_its_tag() {
    let project = project(READY);
    for name in ["10.5.0", "10.5", "v10.5.0", "refs/tags/v10.5.0"] {
        assert_clean(project.check(&["--release", name]));
    }
    assert_clean(project.check(&["--history", "--release", "10.5.0"]));
    tag(&project, "v10.5.0", "2025-03-04");
    assert_clean(project.check(&["--release", "v10.5.0"]));
}

#[test]
fn each_thing_left_undone_is_reported_once() {
    let project = project(READY);
    for (from, to, expected) in [
        (" - 2025-03-04", "", "CHANGELOG.md:7 release-unfinished"),
        ("2025-03-04", "2025-XX-XX", "CHANGELOG.md:7 release-unfinished"),
        ("2025-03-04", "TBD", "CHANGELOG.md:7 release-unfinished"),
        ("- Add a dark theme", "<!-- To do -->", "CHANGELOG.md:7 release-unfinished"),
        ("## [Unreleased]\n", "## [Unreleased]\n\n- Sort groups\n", "CHANGELOG.md:7 entry-left-unreleased"),
        ("v10.5.0...HEAD", "v10.4.2...HEAD", "CHANGELOG.md:19 release-link-stale"),
    ] {
        project.write(FILE, edited(READY, from, to));
        assert_eq!(project.check(&["--release", "10.5.0"]).findings(), [expected], "{to}");
    }
    project.write(FILE, READY);
    assert_eq!(said(&project.check(&["--release", "10.6.0"])), ["error: there is no release 10.6.0 in this changelog"]);
}

#[test]
fn a_version_must_follow_its_predecessor_unless_it_is_a_date() {
    let project = project(&READY.replace("10.5.0", "100.5.0"));
    assert_eq!(
        said(&check(&project, &["--release", "100.5.0"])),
        ["warning: the version jumps from 10.4.2 to 100.5.0"]
    );
    project.write(FILE, "## 25.3.0 - 2025-03-04\n\n- Add a theme\n\n## 24.12.0 - 2024-12-03\n\n- Pin a tab\n");
    assert_clean(check(&project, &["--release", "25.3.0"]));
}

#[test]
fn a_breaking_patch_is_reported_only_under_semantic_versions() {
    let breaking = edited(READY, "- Add a", "- **Breaking:** Drop the");
    let project = project(&breaking);
    assert_clean(check(&project, &["--release", "10.5.0"]));
    project.write(FILE, breaking.replace("10.5.0", "10.4.3"));
    assert_eq!(check(&project, &["--release", "10.4.3"]).findings(), ["CHANGELOG.md:9 breaking-patch"]);
    project.write(FILE, edited(&project.read(FILE), "Semantic Versioning", "its own ways"));
    assert_clean(check(&project, &["--release", "10.4.3"]));
}

#[test]
fn the_safe_fix_writes_both_links() {
    let own = "[10.5.0]: https://github.com/acme/widget/compare/v10.4.2...v10.5.0\n";
    let undefined = edited(&edited(READY, own, ""), "v10.5.0...HEAD", "v10.4.2...HEAD");
    for text in [
        edited(&undefined, "## [10.5.0]", "## 10.5.0"),
        edited(&undefined, "[Unreleased]: https://github.com/acme/widget/compare/v10.4.2...HEAD\n", ""),
        edited(READY, "v10.4.2...v10.5.0", "v10.4.2...HEAD"),
        edited(READY, "v10.4.2...v10.5.0", "v10.4.1...10.5.0"),
        undefined,
    ] {
        let project = project(&text);
        assert_clean(project.check(&["--release", "10.5.0", "--fix"]));
        assert_eq!(project.read(FILE), READY, "{text}");
    }
}

#[test]
fn an_inline_link_is_written_as_the_one_before() {
    let text = |heading: &str| {
        format!(
            "## {heading}\n\n- Add a theme\n\n## [10.4.2](https://gitlab.com/a/b/-/compare/v10.4.1...v10.4.2)\n\n- Stop\n"
        )
    };
    let project = project(&text("10.5.0"));
    assert_clean(check(&project, &["--release", "10.5.0", "--fix"]));
    assert_eq!(project.read(FILE), text("[10.5.0](https://gitlab.com/a/b/-/compare/v10.4.2...v10.5.0)"));
}

#[test]
fn a_link_may_open_the_branch_of_a_release_but_not_another_tag() {
    let text =
        |revision| format!("## [v10.4.3](https://github.com/a/b/tree/{revision})\n\n- Stop\n\n## v10.4.2\n\n- Pin\n");
    for (revision, expected) in [("release-10.4", "release-10.4"), ("main", "main"), ("v10.4.2", "v10.4.3")] {
        let project = project(&text(revision));
        assert_clean(check(&project, &["--release", "10.4.3", "--fix"]));
        assert_eq!(project.read(FILE), text(expected));
    }
}

#[test]
fn of_the_changelogs_of_one_package_that_with_the_release_is_taken() {
    let project = project("# Changelog\n\nSee the manual.\n");
    project.write("docs/changelog.md", "## 10.5.0\n\n- Add a theme\n");
    project.write("docs/changelog-old.md", "## 10.4.2\n\n- Pin a tab\n");
    assert_eq!(project.run(&["extract", "v10.5.0"]).stdout, "- Add a theme\n");
    assert_eq!(project.run(&["extract", "10.4.2"]).stdout, "- Pin a tab\n");
    assert_clean(check(&project, &["--release", "10.5.0"]));
    assert_eq!(check(&project, &["--release", "10.6.0"]).findings(), ["docs/changelog.md:1 release-unfinished"]);
}

#[test]
fn what_is_no_version_is_refused() {
    let project = project(READY);
    assert_fails(project.check(&["--release", "main"]), &["takes a version", "`main`"]);
    assert_fails(project.check(&["--release", FILE]), &["write paths before --release"]);
    assert_fails(project.check(&["--release"]), &["no manifest beside it declares a version"]);
}

#[test]
fn a_version_that_is_tagged_on_an_older_commit_cannot_go_out_again() {
    let project = project(READY);
    tag(&project, "v10.5.0", "2025-03-04");
    commit_on(&project, "2025-03-05");
    assert_clean(project.check(&["--release", "10.5.0"]));
    project.write("code", "more");
    commit_on(&project, "2025-06-03");
    let run = project.check(&["--release", "10.5.0"]);
    assert_eq!(said(&run), ["error: 10.5.0 is already tagged as `v10.5.0`, on an older commit"]);
}

#[test]
fn the_date_is_compared_with_the_commit_and_not_with_a_clock() {
    let (project, release) = (project(READY), ["--release", "10.5.0"]);
    commit_on(&project, "2026-03-04");
    let run = project.check(&release);
    assert_eq!(said(&run), ["warning: 10.5.0 is dated 2025-03-04, but the last commit is of 2026-03-04"]);
    project.write(FILE, edited(READY, "2025-03-04", "2026-06-02"));
    assert_clean(project.check(&release));
    commit_on(&project, "2026-03-05");
    assert_eq!(project.check(&release).findings(), ["CHANGELOG.md:7 release-date-stale"]);
    git_on(&project, "2026-06-02", &["tag", "--message", "Release", "v10.5.0"]);
    assert_clean(project.check(&release));
}

#[test]
fn a_project_whose_dates_are_not_those_of_its_tags_keeps_them() {
    let project = tagged(&[(FILE, READY)], &[("v10.4.1", "2025-02-04"), ("v10.4.2", "2025-05-06")]);
    assert_clean(project.check(&["--release", "10.5.0"]));
}

#[test]
fn a_template_under_unreleased_is_not_an_entry_left_there() {
    let project = project(READY);
    for line in
        ["[FEATURE]", "**Fixed:**", "Please add here", "[#PR ID] Add your changelog here.", "No unreleased changes."]
    {
        project.write(FILE, edited(READY, "## [Unreleased]\n", &format!("## [Unreleased]\n\n- {line}\n")));
        assert_clean(project.check(&["--release", "10.5.0"]));
    }
}

#[test]
fn what_the_latest_releases_lack_is_not_asked_for() {
    let older = "## 1.2.0 - 2024-12-03\n\n- Pin\n\n## 1.1.0 - 2024-11-05\n\n## 1.0.0 - 2024-10-01\n\n- Start\n";
    let project = tagged(&[(FILE, &format!("## 1.4.0\n\n## 1.3.0\n\n- Sort\n\n{older}"))], &[("v1.3.0", "2025-01-07")]);
    assert_eq!(said(&check(&project, &["--release", "1.4.0"])), ["note: 1.4.0 has no entries"]);
}

#[test]
fn a_missing_heading_is_a_note_where_headings_come_after_the_tag_or_not_at_all() {
    let project =
        tagged(&[(FILE, "## 1.0.0\n\n- Start\n")], &[("v1.0.0", "2024-11-05"), ("v1.1.0-rc.1", "2024-12-03")]);
    let severity = |name: &str| said(&check(&project, &["--release", name]))[0].split(':').next().unwrap().to_owned();
    assert_eq!([severity("1.1.0-rc.2"), severity("1.1.0")], ["note", "error"]);
    for (version, next, expected) in [("1.1.0", "1.2.0", "error"), ("1.2.0", "1.3.0", "note")] {
        tag(&project, &format!("v{version}"), "2025-01-07");
        project.write(FILE, format!("## {version}\n\n- Go on\n\n{}", project.read(FILE)));
        assert_eq!(severity(next), expected);
    }
}

#[test]
fn a_version_may_follow_a_tag_that_has_no_heading() {
    let project = project(&READY.replace("10.5.0", "10.4.4"));
    assert_eq!(check(&project, &["--release", "10.4.4"]).findings(), ["CHANGELOG.md:7 version-skipped"]);
    tag(&project, "v10.4.3", "2025-03-04");
    assert_clean(check(&project, &["--release", "10.4.4"]));
}

#[test]
fn the_tag_of_a_series_stands_for_its_highest_release() {
    let project = project(READY);
    assert_clean(project.check(&["--release", "v10"]));
    assert_clean(project.check(&["--release", "10.5.x"]));
    assert_eq!(project.check(&["--release", "v11"]).status, 1);
}
