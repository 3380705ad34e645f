//! `--history`: the pull request that brought an entry.

use super::{FILE, check, commit, empty_repository, said};
use crate::support::Project;
use crate::support::history::{assert_clean, edited, with_entry};

const ENTRY: &str = "- Stop the timer when a tab closes";
const FOUND: &str = "warning: this entry came with pull request 21, but does not cite it; \
    write `- Stop the timer when a tab closes ([#21](https://github.com/acme/widget/pull/21))`";

/// Eight entries, each linked as `link` writes it.
fn project_with(link: impl Fn(u32) -> String, ending: &str) -> Project {
    let words = ["Pin", "Search", "Import", "Export", "Sort", "Trim", "Count", "Group"];
    let entries: String =
        (11..).zip(words).map(|(number, word)| format!("- {word} tabs ({})\n", link(number))).collect();
    let project = empty_repository();
    project.write(FILE, format!("# Changelog\n\n## Unreleased\n\n{entries}{ending}"));
    commit(&project, "Start (#1)");
    project
}

fn project() -> Project {
    project_with(|number| format!("[#{number}](https://github.com/acme/widget/pull/{number})"), "")
}

/// Commits a change to the code, and one to the changelog.
fn change(project: &Project, message: &str, edit: impl Fn(&str) -> String) {
    project.write("code.txt", project.git(&["rev-parse", "HEAD"]));
    project.write(FILE, edit(&project.read(FILE)));
    commit(project, message);
}

fn add_entry(project: &Project, message: &str) {
    change(project, message, |text| with_entry(text, ENTRY));
}

fn merge(project: &Project, branch: &str, message: &str, work: impl Fn()) {
    let target = project.git(&["branch", "--show-current"]);
    project.git(&["switch", "--quiet", "--create", branch]);
    work();
    project.git(&["switch", "--quiet", &target]);
    project.git(&["merge", "--quiet", "--no-ff", "--message", message, branch]);
}

#[test]
fn a_squashed_pull_request_is_named_and_the_fix_links_it() {
    let project = project();
    add_entry(&project, "Stop the timer (#21)");
    assert_eq!(project.check(&["--history"]).findings(), ["CHANGELOG.md:5 pr-link-omitted"]);
    assert_eq!(said(&check(&project, &["--history", "--fix"])), [FOUND]);
    assert_clean(project.check(&["--history", "--fix", "--unsafe-fixes"]));
    assert!(project.read(FILE).contains("closes ([#21](https://github.com/acme/widget/pull/21))\n"));
}

#[test]
fn a_link_by_reference_gets_its_definition() {
    let definitions: String =
        (11..19).map(|it| format!("\n[#{it}]: https://github.com/acme/widget/pull/{it}")).collect();
    let project = project_with(|number| format!("[#{number}]"), &(definitions + "\n"));
    add_entry(&project, "Stop the timer (#21)");
    assert_clean(check(&project, &["--history", "--fix", "--unsafe-fixes"]));
    let text = project.read(FILE);
    assert!(
        text.contains("closes ([#21])\n") && text.ends_with("[#21]: https://github.com/acme/widget/pull/21\n"),
        "{text}"
    );
}

#[test]
fn merge_commits_of_each_forge_are_read() {
    for message in [
        "Merge pull request #21 from octocat/timer\n\nStop the timer",
        "Merge branch 'timer' into 'main'\n\nStop the timer\n\nSee merge request acme/widget!21",
        "Merge pull request 'Stop the timer' (#21) from timer into main",
    ] {
        let project = project();
        merge(&project, "timer", message, || {
            change(&project, "Stop the timer (#7)", |text| text.to_owned());
            project.write(FILE, with_entry(&project.read(FILE), "- Stop it"));
            commit(&project, "Add an entry");
            project.write(FILE, edited(&project.read(FILE), "- Stop it", ENTRY));
            commit(&project, "Say more");
        });
        assert_eq!(said(&check(&project, &["--history"])), [FOUND], "{message}");
    }
}

#[test]
fn a_pull_request_that_gathers_others_is_not_their_origin() {
    let project = project();
    merge(&project, "develop", "Merge pull request #30 from acme/develop", || {
        merge(&project, "timer", "Merge pull request #21 from octocat/timer", || add_entry(&project, "Stop the timer"));
        change(&project, "Add a theme", |text| with_entry(text, "- Add a dark theme"));
    });
    assert_eq!(said(&check(&project, &["--history"])), [FOUND]);
}

#[test]
fn a_direct_commit_has_nothing_to_cite() {
    let project = project();
    add_entry(&project, "Stop the timer");
    assert_eq!(project.check(&[]).findings(), ["CHANGELOG.md:5 pr-link-missing"]);
    assert_clean(project.check(&["--history"]));
    // A branch that is yet to be merged looks the same.
    assert_eq!(project.check(&["--history", "--since", "HEAD~"]).findings(), ["CHANGELOG.md:5 pr-link-missing"]);
}

#[test]
fn a_rebased_history_tells_nothing() {
    let project = project();
    project.git(&["commit", "--quiet", "--amend", "--message", "Start"]);
    project.git(&["switch", "--quiet", "--create", "timer"]);
    add_entry(&project, "Stop the timer");
    project.git(&["switch", "--quiet", "main"]);
    commit(&project, "Go on");
    project.git(&["rebase", "--quiet", "main", "timer"]);
    assert_eq!(project.check(&["--history"]).findings(), ["CHANGELOG.md:5 pr-link-missing"]);
}

#[test]
fn an_entry_keeps_its_origin_through_reformatting_moves_and_a_release() {
    let project = project();
    add_entry(&project, "Stop the timer (#21)");
    change(&project, "Reword (#22)", |text| edited(text, "when a tab closes", "whenever a\n  tab closes"));
    let entry = "- Stop the timer whenever a\n  tab closes\n";
    change(&project, "Sort (#23)", |text| edited(text, entry, "") + entry);
    change(&project, "Use stars (#24)", |text| text.replace("\n- ", "\n* "));
    change(&project, "Release (#25)", |text| edited(text, "## Unreleased", "## 1.0.0 - 2025-03-01"));
    assert_eq!(said(&check(&project, &["--history"])), [FOUND.split_once(';').unwrap().0]);
}

#[test]
fn a_release_and_a_write_up_are_no_origins() {
    let (release, write_up) = (project(), project());
    change(&release, "Release (#25)", |text| edited(&with_entry(text, ENTRY), "## Unreleased", "## 1.0.0"));
    write_up.write(FILE, with_entry(&write_up.read(FILE), ENTRY));
    commit(&write_up, "Add a forgotten entry (#25)");
    assert_clean(check(&release, &["--history"]));
    assert_clean(check(&write_up, &["--history"]));
}

#[test]
fn a_detail_under_a_heading_that_has_the_link_needs_none() {
    let project = project();
    change(&project, "Stop the timer (#21)", |text| format!("{text}\n### A quieter timer (#21)\n\n{ENTRY}\n"));
    assert_clean(check(&project, &["--history"]));
    project.write(FILE, edited(&project.read(FILE), "timer (#21)", "timer"));
    assert_eq!(said(&check(&project, &["--history"])), [FOUND]);
}

#[test]
fn the_origin_decides_which_side_of_a_mismatch_is_right() {
    for (label, url) in [(21, 12), (12, 21)] {
        let project = project();
        let entry = |label, url| format!("{ENTRY} ([#{label}](https://github.com/acme/widget/pull/{url}))");
        change(&project, "Stop the timer (#21)", |text| with_entry(text, &entry(label, url)));
        assert_eq!(project.check(&["--history"]).findings(), ["CHANGELOG.md:5 pr-link-mismatch"]);
        assert_clean(project.check(&["--history", "--fix", "--unsafe-fixes"]));
        assert!(project.read(FILE).contains(&entry(21, 21)));
    }
}
