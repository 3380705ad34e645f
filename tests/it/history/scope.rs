//! `--release` judges the release, and nothing else.

use super::{FILE, commit, tagged};
use crate::support::Project;
use crate::support::history::{assert_clean, edited};

const TEXT: &str = "\
## 1.1.0

- Add a [dark theme][theme] (#21)

## 1.0.0

- Add a seperate [timer][timer] (#14)
- Pin a tab (#13)
- Sort groups (#12)
- Trim titles (#11)

[theme]: https://example.com/theme
[timer]: htps://example.com/timer
";

const RELEASE: [&str; 2] = ["--release", "v1.1.0"];

fn project() -> Project {
    let files = [(FILE, TEXT), ("lid/CHANGELOG.md", "## 0.1.0\n\n- Close teh lid\n"), ("lid/.changie.yaml", "[")];
    tagged(&files, &[("v1.0.0", "2025-01-07")])
}

#[test]
fn older_releases_and_other_packages_are_left_out_and_the_summary_says_so() {
    let project = project();
    assert_clean(project.check(&RELEASE));
    let summary = project.run(&["check", "--release", "v1.1.0"]).stdout;
    assert_eq!(
        summary,
        "No findings in 1 file. That is for the release v1.1.0; older releases and other packages were left out.\n"
    );
    assert_eq!(
        project.check(&[FILE, "--history", "--release", "v1.1.0"]).findings(),
        project.check(&[FILE]).findings()
    );
}

#[test]
fn the_ordinary_rules_run_on_its_notes_and_on_the_definitions_that_they_use() {
    let project = project();
    for (from, to, expected) in
        [("dark", "seperate", "CHANGELOG.md:3 typo"), ("]: https", "]: htps", "CHANGELOG.md:12 link-url")]
    {
        project.write(FILE, edited(TEXT, from, to));
        assert_eq!(project.check(&RELEASE).findings(), [expected]);
    }
}

#[test]
fn a_fix_leaves_older_releases_alone() {
    let project = project();
    project.write(FILE, edited(TEXT, "dark", "seperate"));
    project.check(&["--release", "v1.1.0", "--fix", "--unsafe-fixes"]);
    assert_eq!(project.read(FILE), edited(TEXT, "dark", "separate"));
}

#[test]
fn an_entry_without_a_link_stops_it_only_if_a_pull_request_has_its_title() {
    let project = project();
    project.write(FILE, edited(TEXT, "(#21)\n", "(#21)\n- Count the open tabs\n"));
    assert_eq!(project.check(&RELEASE).status, 0);
    commit(&project, "Unrelated");
    project.write("code", "count");
    commit(&project, "Count the open tabs (#22)");
    let run = project.check(&RELEASE);
    assert!(run.stdout.contains("warning: this entry came with pull request 22, but does not cite it"), "{run:?}");
}

#[test]
fn with_a_base_the_whole_release_and_the_change_are_judged() {
    let project = tagged(&[(FILE, &edited(TEXT, "dark", "seperate"))], &[("v1.0.0", "2025-01-07")]);
    let since = ["--since", "HEAD", "--release", "v1.1.0"];
    assert_eq!(project.check(&since).findings(), ["CHANGELOG.md:3 typo"]);
    project.write(FILE, edited(&edited(TEXT, "dark", "dark and teh light"), "Pin a", "Pin teh"));
    assert_eq!(project.check(&since).findings(), ["CHANGELOG.md:3 typo", "CHANGELOG.md:8 typo"]);
}
