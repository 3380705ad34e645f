//! `--release` and the fragments that are left.

use super::{FILE, said, tagged};
use crate::support::Project;
use crate::support::history::assert_clean;

const TEXT: &str = "## 1.1.0\n\n- Add a whistle\n\n## 1.0.0\n\n- Boil water\n";
const TOWNCRIER: (&str, &str) =
    ("towncrier.toml", "[tool.towncrier]\ndirectory = 'changes'\nfilename = 'CHANGELOG.md'\n");

fn project(files: &[(&str, &str)]) -> Project {
    tagged(&[&[(FILE, TEXT)], files].concat(), &[("v1.0.0", "2025-01-07")])
}

#[test]
fn those_with_an_entry_are_one_finding_also_if_only_the_changelog_is_named() {
    let project = project(&[TOWNCRIER, ("changes/README.md", "Add a file here.\n"), ("changes/11.misc.md", "")]);
    assert_clean(project.check(&["--release", "1.1.0"]));
    project.write("changes/12.bugfix.md", "Close the lid.\n");
    project.write("changes/13.featur.md", "Pour tea.\n");
    let expected = ["error: the release has not consumed 2 fragments: changes/12.bugfix.md, changes/13.featur.md"];
    assert_eq!(said(&project.check(&["--release", "1.1.0"])), expected);
    assert_eq!(said(&project.check(&[FILE, "--release", "1.1.0"])), expected);
    project.write(FILE, TEXT.replace("1.1.0", "1.1.0rc1"));
    assert_eq!(project.check(&["--release", "1.1.0rc1"]).status, 0);
}

#[test]
fn a_tool_that_keeps_them_leaves_none_and_an_unknown_one_draws_a_note() {
    assert_clean(
        project(&[(".changelog/12.txt", "```release-note:bug\nClose the lid\n```\n")]).check(&["--release", "1.1.0"]),
    );
    let project =
        project(&[("changelint.toml", "[changes]\nfragments = ['notes/*']\n"), ("notes/lid.md", "Close the lid\n")]);
    assert_eq!(
        said(&project.check(&["--release", "1.1.0"])),
        ["note: the release has not consumed the fragment notes/lid.md"]
    );
}

#[test]
fn a_changeset_counts_for_the_packages_that_it_names() {
    let manifests = ["kettle", "lid"].map(|name| format!(r#"{{"name": "@acme/{name}", "version": "1.1.0"}}"#));
    let files = [
        ("package.json", r#"{"private": true, "workspaces": ["*"]}"#),
        (".changeset/config.json", "{}"),
        (".changeset/tea.md", "---\n'@acme/lid': patch\n---\n\nClose the lid\n"),
        ("kettle/package.json", &manifests[0]),
        ("kettle/CHANGELOG.md", TEXT),
        ("lid/package.json", &manifests[1]),
        ("lid/CHANGELOG.md", TEXT),
    ];
    let project = tagged(&files, &[("@acme/lid@1.0.0", "2025-01-07")]);
    assert_clean(project.check(&["--release", "@acme/kettle@1.1.0"]));
    assert_eq!(
        project.check(&["--release", "@acme/lid@1.1.0"]).findings(),
        ["lid/CHANGELOG.md:1 entry-left-unreleased"]
    );
    project.write(".changeset/pre.json", r#"{"mode": "pre", "changesets": ["tea"]}"#);
    assert_clean(project.check(&["--release", "@acme/lid@1.1.0"]));
}
