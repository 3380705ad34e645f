//! `changelint extract`

use crate::support::history::{FILE, assert_fails};
use crate::support::{BINARY, Project, Run};

const TEXT: &str = "\
# Changelog

## [Unreleased]

- Add a menu

## [1.1.0] - 2025-03-01

### Fixed

- Stop the timer ([#12])  
  when idle, thanks to [the docs][Guide]

## [1.0.0] - 2025-01-10

- Pin a tab ([#8])

[Unreleased]: https://github.com/acme/widget/compare/v1.1.0...HEAD
[1.1.0]: https://github.com/acme/widget/compare/v1.0.0...v1.1.0
[#12]: https://github.com/acme/widget/pull/12
[#8]: https://github.com/acme/widget/pull/8
[guide]: https://example.com/guide \"The guide\"
";

const LATEST: &str = "\
### Fixed

- Stop the timer ([#12])  
  when idle, thanks to [the docs][Guide]

[#12]: https://github.com/acme/widget/pull/12
[guide]: https://example.com/guide \"The guide\"
";

fn extract(text: &str, version: &str) -> Run {
    Project::with(&[(FILE, text)]).run(&["extract", version])
}

#[test]
fn it_prints_the_notes_with_the_definitions_that_they_use() {
    for version in ["1.1.0", "v1.1.0", "latest"] {
        assert_eq!(extract(TEXT, version), Run { status: 0, stdout: LATEST.into(), stderr: String::new() });
    }
    assert_eq!(extract(&TEXT.replace('\n', "\r\n"), "latest").stdout, LATEST);
    assert_eq!(extract(TEXT, "Unreleased").stdout, "- Add a menu\n");
    assert_eq!(extract(TEXT, "1.0.0").stdout, "- Pin a tab ([#8])\n\n[#8]: https://github.com/acme/widget/pull/8\n");
}

#[test]
fn the_latest_of_an_oldest_first_file_is_the_last() {
    assert_eq!(extract("## 1.0.0\n\n- One\n\n## 1.1.0\n\n- Two\n\n## 1.2.0\n\n- Three", "latest").stdout, "- Three\n");
}

#[test]
fn an_unknown_version_names_the_nearest() {
    assert_fails(extract(TEXT, "1.1.1"), &["CHANGELOG.md", "no release `1.1.1`", "nearest: 1.1.0, 1.0.0"]);
    assert_fails(extract("## 1.0.0\n\n- One\n", "unreleased"), &["no release `unreleased`"]);
    assert_fails(extract("Nothing yet\n", "latest"), &["no releases"]);
    assert_fails(Project::new().run(&["extract", "latest"]), &["no changelog found"]);
}

#[test]
fn a_version_of_several_packages_needs_the_packages_name() {
    let text = "## one@1.0.0\n\n- One\n\n## two@1.0.0\n\n- Two\n";
    assert_fails(extract(text, "1.0.0"), &["one 1.0.0, two 1.0.0"]);
    for name in ["two@1.0.0", "two-v1.0.0", "two 1.0.0"] {
        assert_eq!(extract(text, name).stdout, "- Two\n");
    }
}

#[test]
fn it_reads_a_named_file_or_standard_input() {
    let project = Project::with(&[("notes.md", TEXT)]);
    assert_eq!(project.run(&["extract", "latest", "notes.md"]).stdout, LATEST);
    assert_eq!(Run::of(project.command(BINARY).args(["extract", "latest", "-"]), TEXT.as_bytes()).stdout, LATEST);
}

#[test]
fn only_a_file_gets_what_a_terminal_or_a_log_would_obey() {
    let notes = "- Ring \u{1b}[31m\n\n::error::forged\n";
    let project = Project::with(&[(FILE, &format!("## 1.0.0\n\n{notes}"))]);
    let piped = project.run(&["extract", "latest"]);
    assert!(
        !piped.stdout.contains('\u{1b}') && !piped.stdout.contains("\n::") && piped.stderr.contains("replaced"),
        "{piped:?}"
    );
    let file = std::fs::File::create(project.path("notes.txt")).unwrap();
    assert!(project.command(BINARY).args(["extract", "latest"]).stdout(file).status().unwrap().success());
    assert_eq!(project.read("notes.txt"), notes);
}

#[test]
fn a_changelog_that_only_points_to_the_real_one_is_passed_over() {
    let project = Project::with(&[
        ("CHANGELOG.md", "# Changelog\n\nSee the manual.\n"),
        ("docs/en/changelog.md", "## 1.0.0\n\n- Pin a tab\n"),
        ("lid/CHANGELOG.md", "## 2.0.0\n\n- Close the lid\n"),
    ]);
    assert_eq!(project.run(&["extract", "latest"]).stdout, "- Pin a tab\n");
}
