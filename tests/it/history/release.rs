//! `--release`: the release's heading, its version and its links.

use super::{FILE, check, said, tag, tagged};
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
    tagged(&[(FILE, text)], &[("v10.4.1", "2024-12-03"), ("v10.4.2", "2025-01-07")])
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
fn a_tag_chooses_the_changelog_of_its_package() {
    let release = |entry: &str| format!("## 1.2.0\n\n- {entry}\n");
    let project = tagged(
        &[
            (FILE, "## 3.0.0\n\n- Start\n"),
            ("crates/one/CHANGELOG.md", &release("Boil")),
            ("crates/one/Cargo.toml", "[package]\nname = 'kettle'\nversion = '1.2.0'\n"),
            ("crates/lid/CHANGELOG.md", &release("Close")),
        ],
        &[("v3.0.0", "2025-01-07")],
    );
    assert_clean(project.check(&["--release", "kettle-v1.2.0"]));
    assert_eq!(
        project.check(&["--release", "lid/v1.3.0"]).findings(),
        ["crates/lid/CHANGELOG.md:1 release-unfinished"]
    );
    assert_eq!(project.check(&["--release", "v1.2.0"]).findings(), ["CHANGELOG.md:1 release-unfinished"]);
    assert_fails(project.check(&["--release", "ketle-v1.2.0"]), &["no package with a changelog is called `ketle`"]);
    assert_eq!(project.run(&["extract", "kettle-v1.2.0"]).stdout, "- Boil\n");
    assert_eq!(project.run(&["extract", "lid@1.2"]).stdout, "- Close\n");
    assert_eq!(project.run(&["extract", "pot-v3.0.0", FILE]).stdout, "- Start\n");
    assert_fails(project.run(&["extract", "pot-v3.0.0"]), &["`pot`"]);
    // A package without a changelog shares that of the workspace.
    project.write("crates/pot/Cargo.toml", "[package]\nname = 'pot'\n");
    assert_eq!(project.run(&["extract", "pot-v3.0.0"]).stdout, "- Start\n");
    assert_clean(project.check(&["--release", "pot-v3.0.0"]));
}
