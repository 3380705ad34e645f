//! The manifest of the pre-commit hooks. tests/external runs them with pre-commit itself.

use crate::support::Project;
use crate::support::history::{reported, repository};
use regex::Regex;

const MANIFEST: &str = include_str!("../../../.pre-commit-hooks.yaml");
const FAULTY: &str = "## 1.0.0\n\n- Stop the timer when we recieve a reply\n";

/// Each hook's value for `key`.
fn values(key: &str) -> Vec<&'static str> {
    MANIFEST
        .lines()
        .filter_map(|line| line.trim_start_matches([' ', '-']).strip_prefix(key)?.strip_prefix(": "))
        .collect()
}

/// The pattern that all the hooks share for `key`.
fn pattern(key: &str) -> Regex {
    let values = values(key);
    assert_eq!(values[1..], [format!("*{key}"), format!("*{key}")]);
    let block = || MANIFEST.split_once(&format!("{}\n", values[0])).unwrap().1.split_once("\n  exclude").unwrap().0;
    Regex::new(values[0].split('\'').nth(1).unwrap_or_else(block)).unwrap()
}

#[test]
fn the_hooks_take_the_files_that_a_search_takes() {
    let stems = [
        "CHANGELOG",
        "Changes",
        "history",
        "NEWS",
        "versionhistory",
        "RELEASE",
        "release-notes",
        "change",
        "notes",
        "README",
    ];
    let forms = [
        "*.md",
        "*.MD",
        "*-1.28.md",
        "*s.md",
        "old-*.md",
        "* é.md",
        "*.md.bak",
        "*.rst",
        "*.markdown",
        "*xmd",
        "*",
        "*/a.md",
        "*.txt",
        "*.mdx",
        "*.1.md",
        "*_old",
        "*.1.html",
        "*/1.0.0.md",
        "*/v1.0.x.md",
        "*/1.0.0rc1.md",
        "*/1.0-upgrade.md",
        "*/unreleased.md",
    ];
    let folders = [".github", ".hg", ".jj", ".svn", ".tox", ".venv", "a/node_modules/b", "my_node_modules", "venv"];
    // A folder for each form, since some file systems ignore case.
    let named = forms
        .iter()
        .enumerate()
        .flat_map(|(index, form)| stems.map(|stem| format!("{index}/{}", form.replace('*', stem))));
    let placed = folders
        .iter()
        .chain(&["a/testdata", "__fixtures__/a", "vendor/a"])
        .map(|folder| format!("{folder}/CHANGELOG.md"));
    let paths: Vec<_> = named.chain(placed).chain(["CHANGELOG.md".to_owned()]).collect();
    let project = Project::new();
    paths.iter().for_each(|path| project.write(path, FAULTY));

    let (files, exclude) = (pattern("files"), pattern("exclude"));
    let hooked = paths.iter().filter(|path| files.is_match(path) && !exclude.is_match(path));
    let arguments: Vec<_> = ["--force-exclude"].into_iter().chain(hooked.map(String::as_str)).collect();
    let (hooked, searched) = (project.check(&arguments).findings(), project.check(&[]).findings());
    assert_eq!(hooked, searched);
    assert!(searched.contains(&"CHANGELOG.md:3 typo".to_owned()) && searched.len() < paths.len());
}

#[test]
fn every_hook_leaves_an_excluded_file_alone() {
    assert_eq!(values("id"), ["changelint", "changelint-new", "changelint-fix"]);
    for entry in values("entry") {
        let project = Project::with(&[("changelint.toml", "exclude = ['other']\n"), ("other/CHANGELOG.md", FAULTY)]);
        project.git(&["init"]);
        project.git(&["add", "--all"]);
        let arguments: Vec<_> = entry.split(' ').skip(1).chain(["other/CHANGELOG.md"]).collect();
        let run = project.run(&arguments);
        assert_eq!(run.status, 0, "{entry}: {run:?}");
        assert_eq!(project.read("other/CHANGELOG.md"), FAULTY, "{entry}");

        project.write("changelint.toml", "");
        project.git(&["add", "--all"]);
        let run = project.run(&arguments);
        assert!(run.status == 1 || project.read("other/CHANGELOG.md") != FAULTY, "{entry}: {run:?}");
    }
}

/// Runs each hook as pre-commit does when it has no changelog to hand over.
fn run_without_files(project: &Project) -> Vec<Vec<String>> {
    let run = |entry: &str| {
        let flags: Vec<_> = entry.split(' ').skip(2).filter(|flag| *flag != "--fix").collect();
        reported(project.check(&flags))
    };
    values("entry").into_iter().map(run).collect()
}

#[test]
fn a_hook_without_files_checks_the_fragments_of_the_commit_and_nothing_else() {
    assert_eq!(values("always_run"), ["true"; 3]);
    let config = ("changelint.toml", "changes.fragments = ['upcoming/*.md']\n");
    let project = repository(&[config, ("CHANGELOG.md", FAULTY), ("upcoming/old.md", "Stop teh timer\n")]);
    let (old, new) = (["upcoming/old.md:1 typo"].as_slice(), ["upcoming/new.md:1 typo"].as_slice());
    assert_eq!(run_without_files(&project), [old, &[], old]);

    project.write("CHANGELOG.md", format!("{FAULTY}- Pin teh window\n"));
    project.git(&["add", "--all"]);
    assert!(run_without_files(&project).concat().is_empty());

    project.write("upcoming/new.md", "Mute teh tab\n");
    project.git(&["add", "--all"]);
    assert_eq!(run_without_files(&project), [new; 3]);
}
