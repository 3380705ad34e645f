//! During a merge, only what is new against every parent is new.

use crate::support::history::*;
use crate::support::{Project, Run};

const THEIRS: &str = "- Show a seperate icon";
const OURS: &str = "- Add a menu (#21)";
const MODES: [&[&str]; 4] = [&["--staged"], &["--pre-commit"], &["--since", "HEAD"], &["--since", "main"]];

/// Main, with three faults, is being merged into a branch. The conflict is resolved by keeping `entries`.
fn merging(entries: &[&str]) -> Project {
    let project = repository(&[(FILE, OLD), ("lib.rs", "1\n2\n3\n4\n5\n")]);
    let late = format!("{OLD}- Rename a group (#7)\n");
    project.git(&["branch", "topic"]);
    for (branch, text, code) in
        [("main", with_entry(&late, THEIRS), "0\n2\n3\n4\n5\n"), ("topic", with_entry(OLD, OURS), "1\n2\n3\n4\n6\n")]
    {
        project.git(&["switch", "--quiet", branch]);
        project.write(FILE, text);
        project.write("lib.rs", code);
        commit(&project);
    }
    assert_eq!(Run::of(project.command("git").args(["merge", "main"]), b"").status, 1);
    project.write(FILE, with_entry(&late, &entries.join("\n")));
    project.git(&["add", FILE]);
    project
}

#[test]
fn the_other_branch_is_not_blamed_and_merging_needs_no_entry() {
    let project = merging(&[THEIRS, OURS]);
    for mode in MODES {
        assert_clean(project.check(&[mode, &["--require-entry"]].concat()));
    }
}

#[test]
fn a_fault_that_neither_parent_has_is_reported() {
    let project = merging(&[THEIRS, "- Add a menu to recieve tabs (#21)"]);
    for mode in MODES {
        assert_eq!(reported(project.check(mode)), ["CHANGELOG.md:6 typo"], "{mode:?}");
    }
}

#[test]
fn the_entries_of_the_parents_are_not_the_merges_own() {
    let project = merging(&[THEIRS, OURS]);
    project.write("menu.rs", "a");
    project.git(&["add", "menu.rs"]);
    let requiring = || reported(project.check(&["--staged", "--require-entry", "--pr", "22"]));
    assert_eq!(requiring(), ["CHANGELOG.md:3 entry-required"]);
    project.write(FILE, with_entry(&project.read(FILE), "- Keep the menu open (#22)"));
    project.git(&["add", FILE]);
    assert_eq!(requiring(), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_merge_without_conflicts_is_known_in_its_hook() {
    use std::os::unix::fs::PermissionsExt;

    let project = repository(&[(FILE, OLD)]);
    project.git(&["branch", "topic"]);
    project.write(FILE, with_entry(OLD, THEIRS));
    commit(&project);
    project.git(&["switch", "--quiet", "topic"]);
    commit(&project);
    let hook = ".git/hooks/pre-merge-commit";
    project.write(hook, "#!/bin/sh\nexec \"$LINTER\" check --staged\n");
    std::fs::set_permissions(project.path(hook), std::fs::Permissions::from_mode(0o755)).unwrap();
    let run =
        Run::of(project.command("git").env("LINTER", crate::support::BINARY).args(["merge", "--no-edit", "main"]), b"");
    assert!(run.status == 0 && run.stderr.contains("No findings"), "{run:?}");
}
