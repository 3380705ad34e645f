//! `--pre-commit`, with the variables and the files that pre-commit gives a hook.

use crate::support::history::*;
use crate::support::{BINARY, Project, Run};

const TYPO: &str = "- Show a seperate icon (#20)";

fn hook(project: &Project, variables: &[(&str, &str)], arguments: &[&str]) -> Run {
    let mut command = project.command(BINARY);
    command.args(["check", "--format", "concise", "--force-exclude", "--pre-commit"]).args(arguments);
    Run::of(command.envs(variables.iter().map(|(name, value)| (format!("PRE_COMMIT_{name}"), value))), b"")
}

fn push(project: &Project, from: &str, to: &str) -> Run {
    hook(project, &[("FROM_REF", from), ("TO_REF", to), ("REMOTE_NAME", "origin")], &[])
}

/// Commits `files` on `branch`.
fn commit_on(project: &Project, branch: &str, files: &[(&str, &str)]) {
    project.git(&["switch", "--quiet", branch]);
    files.iter().for_each(|(path, text)| project.write(path, text));
    commit(project);
}

fn mark_pushed(project: &Project, branch: &str) {
    project.git(&["update-ref", &format!("refs/remotes/origin/{branch}"), branch]);
}

#[test]
fn the_end_of_the_range_is_checked_whatever_is_checked_out() {
    let project = repository(&[(FILE, OLD)]);
    project.git(&["branch", "topic"]);
    commit_on(&project, "topic", &[(FILE, &with_entry(OLD, TYPO)), ("new/NEWS.md", "## 1.0.0\n\n- Recieve a tab\n")]);
    project.git(&["switch", "--quiet", "main"]);
    let both = ["CHANGELOG.md:5 typo", "new/NEWS.md:3 typo"];
    assert_eq!(reported(push(&project, "main", "topic")), both);
    // In CI the remote has the branch already.
    mark_pushed(&project, "topic");
    let range = [("FROM_REF", "main"), ("TO_REF", "topic")];
    assert_eq!(reported(hook(&project, &range, &[])), both);
    assert_eq!(reported(hook(&project, &range, &[FILE])), both[..1]);
    assert_fails(push(&project, "main", "gone"), &["unknown revision `gone`"]);
}

#[test]
fn a_range_is_not_checked_by_the_configuration_of_another_branch() {
    let project = repository(&[(FILE, OLD)]);
    project.git(&["branch", "topic"]);
    commit_on(&project, "topic", &[(FILE, &with_entry(OLD, TYPO))]);
    commit_on(&project, "main", &[("changelint.toml", "rules.typo = 'off'")]);
    assert_eq!(reported(hook(&project, &[("FROM_REF", "main"), ("TO_REF", "topic")], &[])), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn a_push_leaves_out_what_a_remote_has() {
    for update in [&["rebase", "--quiet", "main"][..], &["merge", "--quiet", "--no-edit", "main"]] {
        let project = repository(&[(FILE, OLD)]);
        project.git(&["branch", "topic"]);
        let theirs = with_entry(OLD, TYPO);
        commit_on(&project, "main", &[(FILE, &theirs)]);
        commit_on(&project, "topic", &[("lib.rs", "a")]);
        ["main", "topic"].iter().for_each(|branch| mark_pushed(&project, branch));
        project.git(update);
        assert_clean(push(&project, "origin/topic", "topic"));
        commit_on(&project, "topic", &[(FILE, &with_entry(&theirs, "- Recieve a tab (#21)"))]);
        assert_eq!(reported(push(&project, "origin/topic", "topic")), ["CHANGELOG.md:5 typo"]);
    }
}

#[test]
fn everything_in_the_first_push_of_a_history_is_new() {
    let project = repository(&[(FILE, OLD)]);
    let run = hook(&project, &[("LOCAL_BRANCH", "refs/heads/main"), ("REMOTE_NAME", "origin")], &[FILE]);
    assert_eq!(reported(run), ["CHANGELOG.md:5 typo"]);
}

#[test]
fn an_entry_is_required_whichever_files_are_handed_over() {
    let project = repository(&[("one/CHANGELOG.md", OLD), ("two/CHANGELOG.md", OLD)]);
    project.write("one/CHANGELOG.md", with_entry(OLD, "- Show an icon (#20)"));
    project.write("one/lib.rs", "// Recieve");
    project.write("two/Cargo.toml", "[package]");
    project.git(&["add", "--all"]);
    for files in [&[][..], &["one/CHANGELOG.md"], &["one/lib.rs", "two/Cargo.toml"]] {
        let run = hook(&project, &[], &[&["--require-entry"], files].concat());
        assert_eq!(reported(run), ["two/CHANGELOG.md:3 entry-required"], "{files:?}");
    }
}
