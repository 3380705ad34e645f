//! Which files are fragments, and what a broken or a foreign configuration does.

use super::*;
use crate::support::history::{assert_clean, repository};

const TYPO: &str = "Show a seperate icon.\n";

#[test]
fn a_project_with_a_system_needs_neither_a_changelog_nor_a_fragment() {
    assert_clean(Project::with(&[TOWNCRIER]).check(&[]));
}

#[test]
fn a_nested_system_and_a_search_of_its_folder_are_found() {
    let project = Project::with(&[("lib/towncrier.toml", TOWNCRIER.1), ("lib/changelog.d/7.doc.md", TYPO)]);
    for paths in [&[][..], &["lib/changelog.d"], &["lib/changelog.d/7.doc.md"]] {
        assert_eq!(reported(project.check(paths)), ["lib/changelog.d/7.doc.md:1 typo"]);
    }
}

#[test]
fn a_hook_finds_the_fragments_of_the_commit_by_itself() {
    let project = repository(&[TOWNCRIER, ("changelog.d/6.doc.md", TYPO)]);
    ["changelog.d/7.doc.md", "changelog.d/README.md", "docs/a.md"].iter().for_each(|path| project.write(path, TYPO));
    project.git(&["add", "--all"]);
    assert_eq!(reported(project.check(&["--force-exclude", "--hook"])), ["changelog.d/7.doc.md:1 typo"]);
}

#[test]
fn the_setting_wins_over_the_system() {
    let files = [TOWNCRIER, ("changelint.toml", "changes.fragments = ['notes/*']"), ("changelog.d/7.bugfxi.md", TYPO)];
    assert_eq!(reported(check_with(&files, "notes/icon.md", TYPO)), ["notes/icon.md:1 typo"]);
}

#[test]
fn an_excluded_fragment_is_skipped() {
    assert_clean(check_with(&[TOWNCRIER, ("changelint.toml", "exclude = ['guide.md']")], "changelog.d/guide.md", TYPO));
}

#[test]
fn a_folder_of_another_tool_is_left_alone() {
    let changelog = changelog();
    for (path, text) in [
        ("releasenotes/notes/7.yaml", "apiVersion: release-notes/v2\nkind: bug-fix\n"),
        ("changelog/new_features.md", TYPO),
        ("changelog.d/7.md", TYPO),
        ("pyproject.toml", "[project\ndependencies = ['towncrier']"),
    ] {
        assert_clean(check_with(&[("CHANGELOG.md", &changelog)], path, text));
    }
}

#[test]
fn a_broken_configuration_is_named_and_the_changelog_is_still_checked() {
    for (path, text) in [
        ("towncrier.toml", "[tool.towncrier"),
        ("pyproject.toml", "[tool.towncrier]\na ="),
        (".changeset/config.json", "{,}"),
    ] {
        let run = check_with(&[("CHANGELOG.md", OLD)], path, text);
        assert_eq!((run.status, run.stderr.lines().count()), (2, 1), "{run:?}");
        assert!(run.stderr.contains(path) && run.stdout.contains("CHANGELOG.md:5:"), "{run:?}");
    }
}
