//! `--staged` and `--pre-commit`, also inside git's hooks.

use crate::support::history::*;
use crate::support::{BINARY, Project, Run};

const TYPO: &str = "- Show a seperate icon (#20)";

fn staged(text: &str) -> Project {
    let project = repository(&[(FILE, OLD)]);
    project.write(FILE, text);
    project.git(&["add", FILE]);
    project
}

#[test]
fn it_reads_the_index_and_not_the_working_tree() {
    let project = staged(&with_entry(OLD, TYPO));
    project.write(FILE, OLD);
    assert_eq!(reported(project.check(&["--staged"])), ["CHANGELOG.md:5 typo"]);
    std::fs::remove_file(project.path(FILE)).unwrap();
    assert_eq!(reported(project.check(&["--staged"])), ["CHANGELOG.md:5 typo"]);

    let project = staged(OLD);
    project.write(FILE, with_entry(OLD, TYPO));
    assert_clean(project.check(&["--staged"]));
    assert_clean(project.check(&["--staged", FILE]));
}

#[test]
fn everything_in_a_first_commit_is_new() {
    let project = Project::with(&[(FILE, OLD)]);
    project.git(&["init", "--quiet"]);
    project.git(&["add", FILE]);
    assert_eq!(reported(project.check(&["--staged"])), ["CHANGELOG.md:5 typo"]);
    assert_fails(project.check(&["--since", "HEAD"]), &["no commit yet", "--staged"]);
}

#[test]
fn a_staged_rename_brings_no_finding() {
    let project = repository(&[("CHANGES", OLD)]);
    project.git(&["mv", "CHANGES", FILE]);
    assert_clean(project.check(&["--staged"]));
}

#[test]
fn an_unresolved_conflict_is_an_error() {
    let project = repository(&[(FILE, OLD)]);
    project.git(&["branch", "topic"]);
    for (branch, entry) in [("main", "- Add a menu (#20)"), ("topic", "- Add an icon (#21)")] {
        project.git(&["switch", "--quiet", branch]);
        project.write(FILE, with_entry(OLD, entry));
        commit(&project);
    }
    assert_eq!(Run::of(project.command("git").args(["merge", "main"]), b"").status, 1);
    assert_fails(project.check(&["--staged"]), &["CHANGELOG.md", "merge conflict"]);
}

#[test]
fn a_staged_file_past_the_size_limit_is_refused() {
    let project = staged(&"a".repeat((64 << 20) + 100_000));
    project.write(FILE, OLD);
    assert_fails(project.check(&["--staged"]), &["CHANGELOG.md", "64 MiB"]);
}

#[test]
fn pre_commit_takes_its_revision_from_the_environment() {
    let project = staged(&with_entry(OLD, TYPO));
    let run = |from: &str| {
        let arguments = ["check", "--format", "concise", "--pre-commit", "--force-exclude", FILE];
        reported(Run::of(project.command(BINARY).args(arguments).env("PRE_COMMIT_FROM_REF", from), b""))
    };
    assert_eq!(run(""), ["CHANGELOG.md:5 typo"]);
    commit(&project);
    assert_eq!(run(""), [""; 0]);
    assert_eq!(run("HEAD~1"), ["CHANGELOG.md:5 typo"]);
}

#[cfg(unix)]
#[test]
fn it_works_in_a_hook_of_any_worktree_and_for_every_way_to_commit() {
    use std::os::unix::fs::PermissionsExt;

    let project = repository(&[("pkg/CHANGELOG.md", OLD), (".gitignore", "linked/\n")]);
    let hook = ".git/hooks/pre-commit";
    project.write(hook, "#!/bin/sh\ncd pkg && exec \"$LINTER\" check --staged --format concise\n");
    std::fs::set_permissions(project.path(hook), std::fs::Permissions::from_mode(0o755)).unwrap();
    project.git(&["worktree", "add", "--quiet", "linked"]);
    for tree in ["", "linked"] {
        let git = |arguments: &[&str]| {
            Run::of(project.command("git").current_dir(project.path(tree)).env("LINTER", BINARY).args(arguments), b"")
        };
        let write = |entry| project.write(project.path(tree).join("pkg/CHANGELOG.md"), with_entry(OLD, entry));
        write(TYPO);
        for way in ["--all", "pkg/CHANGELOG.md", "--quiet"] {
            if way == "--quiet" {
                git(&["add", "pkg"]);
            }
            let refused = git(&["commit", "--message", "Change", way]);
            assert_eq!((refused.status, refused.stderr.lines().count()), (1, 1), "{refused:?}");
            assert!(refused.stderr.starts_with("CHANGELOG.md:5:10: error"), "{refused:?}");
        }
        write("- Show an icon (#20)");
        assert_eq!(git(&["commit", "--all", "--message", "Change"]).status, 0);
    }
}

#[test]
fn fixes_go_to_the_working_file_and_fail_the_run_until_they_are_staged() {
    let project = staged(&with_entry(OLD, TYPO));
    let run = project.check(&["--staged", "--fix", "--unsafe-fixes"]);
    assert!(run.status == 1 && run.stderr.contains("git add"), "{run:?}");
    assert_eq!(project.read(FILE), with_entry(OLD, "- Show a separate icon (#20)"));
    assert_eq!(project.git(&["show", ":CHANGELOG.md"]), with_entry(OLD, TYPO).trim_end());
    project.git(&["add", FILE]);
    assert_clean(project.check(&["--staged", "--fix", "--unsafe-fixes"]));
}

#[test]
fn fixing_leaves_unstaged_work_as_it_is() {
    let project = staged(&with_entry(OLD, TYPO));
    let draft = "- Recieve updates (#21)";
    project.write(FILE, with_entry(&with_entry(OLD, TYPO), draft));
    assert_eq!(project.check(&["--staged", "--fix", "--unsafe-fixes"]).status, 1);
    assert_eq!(project.read(FILE), with_entry(&with_entry(OLD, "- Show a separate icon (#20)"), draft));
}

#[test]
fn a_fault_that_only_the_index_has_is_still_reported_when_fixing() {
    let project = staged(&with_entry(OLD, TYPO));
    project.write(FILE, OLD);
    assert_eq!(reported(project.check(&["--staged", "--fix"])), ["CHANGELOG.md:5 typo"]);
    assert_eq!(project.read(FILE), OLD);
}

#[test]
fn the_staged_configuration_applies() {
    let project = repository(&[(FILE, OLD), ("changelint.toml", "")]);
    project.write(FILE, with_entry(OLD, TYPO));
    project.git(&["add", FILE]);
    project.write("changelint.toml", "rules.typo = 'off'");
    assert_eq!(reported(project.check(&["--staged"])), ["CHANGELOG.md:5 typo"]);
    project.git(&["add", "changelint.toml"]);
    assert_clean(project.check(&["--staged"]));
}
