//! A changelog beside its repository: `--history`, `--release`, and the releases that a change removes.

mod bumps;
mod clones;
mod fragments;
mod links;
mod manifests;
mod merged;
mod packages;
mod published;
mod release;
mod scope;
mod tags;

use crate::support::{Project, Run};

const FILE: &str = "CHANGELOG.md";

/// A repository without commits.
fn empty_repository() -> Project {
    let project = Project::new();
    project.git(&["init", "--quiet", "--initial-branch", "main"]);
    project
}

fn commit(project: &Project, message: &str) {
    project.git(&["add", "--all"]);
    project.git(&["commit", "--quiet", "--allow-empty", "--message", message]);
}

/// Commits everything on `day`, and gives the commit a lightweight tag.
fn tag(project: &Project, name: &str, day: &str) {
    commit_on(project, day);
    project.git(&["tag", name]);
}

fn commit_on(project: &Project, day: &str) {
    project.git(&["add", "--all"]);
    git_on(project, day, &["commit", "--quiet", "--allow-empty", "--message", "Release"]);
}

fn git_on(project: &Project, day: &str, arguments: &[&str]) {
    let mut git = project.command("git");
    let run = Run::of(git.env("GIT_COMMITTER_DATE", format!("{day}T12:00:00Z")).args(arguments), b"");
    assert_eq!(run.status, 0, "{run:?}");
}

/// A repository with these files, and these tags with their days, oldest first.
fn tagged(files: &[(&str, &str)], tags: &[(&str, &str)]) -> Project {
    let project = empty_repository();
    files.iter().for_each(|(path, text)| project.write(path, text));
    tags.iter().for_each(|(name, day)| tag(&project, name, day));
    project
}

/// `check` with the rules of the group alone.
fn check(project: &Project, arguments: &[&str]) -> Run {
    project.check(&[&["--select", "history"], arguments].concat())
}

/// Each finding without its place and its rule: `warning: the message`.
#[track_caller]
fn said(run: &Run) -> Vec<&str> {
    assert!(run.status < 2, "{run:?}");
    run.stdout.lines().map(|line| line.split_once(": ").unwrap().1.rsplit_once(" [").unwrap().0).collect()
}
