//! Clones that lack something, and what is asked of git.

use super::{FILE, check, commit, empty_repository, said, tag, tagged};
use crate::support::history::{assert_fails, edited};
use crate::support::{BINARY, Project, Run};

const TEXT: &str =
    "## 1.2.0\n\n- Add a theme (#21)\n\n## 1.1.0\n\n- Pin a tab (#12)\n\n## 1.0.0\n\n- Sort groups (#11)\n";

/// With 1.2.0 about to be released, and one pull request that it does not cite.
fn origin() -> Project {
    let origin = tagged(&[(FILE, &edited(TEXT, "Pin", "Pen"))], &[("v1.0.0", "2024-12-03")]);
    origin.write(FILE, TEXT);
    tag(&origin, "v1.1.0", "2025-01-07");
    origin.write("code", "new");
    commit(&origin, "Stop the timer (#22)");
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    origin
}

fn clone(origin: &Project, option: &str) -> Project {
    let clone = Project::new();
    clone.git(&["clone", "--quiet", option, &format!("file://{}", origin.path("").display()), "."]);
    clone
}

/// How many times a check starts git.
fn git_calls(project: &Project, arguments: &[&str]) -> usize {
    let trace = project.path(".git/trace");
    let run = Run::of(project.command(BINARY).env("GIT_TRACE", &trace).arg("check").args(arguments), b"");
    assert!(run.status < 2, "{run:?}");
    let calls = std::fs::read_to_string(&trace).unwrap_or_default().matches("built-in: git").count();
    _ = std::fs::remove_file(trace);
    calls
}

#[test]
fn without_a_repository_nothing_passes() {
    let project = Project::with(&[(FILE, TEXT)]);
    assert_fails(project.check(&["--history"]), &["--history and --release need a git repository"]);
    assert_fails(project.check(&["--release", "1.2.0"]), &["need a git repository"]);
}

#[test]
fn what_a_clone_lacks_is_said_in_one_line_and_not_reported() {
    let origin = origin();
    for (option, remedy) in [("--depth=1", "git fetch --unshallow --tags"), ("--no-tags", "git fetch --tags")] {
        let clone = clone(&origin, option);
        for arguments in [&["--history"][..], &["--release", "1.2.0"]] {
            let run = check(&clone, arguments);
            assert_eq!(
                (run.status, run.stdout.as_str(), run.stderr.matches("git fetch").count()),
                (0, "", 1),
                "{run:?}"
            );
            assert!(run.stderr.contains(remedy), "{run:?}");
        }
        assert_eq!(check(&clone, &["--release", "1.3.0"]).findings(), ["CHANGELOG.md:1 release-unfinished"]);
    }
    let unborn = empty_repository();
    unborn.write(FILE, TEXT);
    assert!(check(&unborn, &["--history"]).stderr.contains("no commits"));
}

#[test]
fn a_release_needs_no_old_files() {
    let origin = origin();
    let clone = clone(&origin, "--filter=blob:none");
    drop(origin);
    let run = check(&clone, &["--release", "1.2.0"]);
    assert_eq!(said(&run), ["note: no entry cites pull request 22: Stop the timer"]);
    assert!(!run.stderr.contains("git fetch"), "{run:?}");
    let run = check(&clone, &["--history"]);
    assert!(run.status == 0 && run.stderr.contains("lacks the old versions of its files"), "{run:?}");
}

#[test]
fn the_calls_grow_with_neither_entries_nor_packages() {
    let project = origin();
    let count = || [&[][..], &["--history"], &["--release", "1.2.0"]].map(|arguments| git_calls(&project, arguments));
    let before = count();
    for number in 30..35 {
        project.write(format!("package{number}/CHANGELOG.md"), TEXT);
        project.write(FILE, edited(&project.read(FILE), "- Add", &format!("- Change number {number}\n- Add")));
        commit(&project, &format!("Change (#{number})"));
    }
    assert_eq!(count(), before);
    assert!(before[0] == 0 && before[1] > git_calls(&project, &["--history", "--ignore", "pr-link-omitted"]));
}

#[test]
fn the_calls_do_not_grow_with_the_packages_of_one_release() {
    let project = tagged(&[("kettle/CHANGELOG.md", TEXT), ("lid/CHANGELOG.md", TEXT)], &[("v1.1.0", "2025-01-07")]);
    let before = git_calls(&project, &["--release", "1.2.0"]);
    (0..5).for_each(|number| project.write(format!("package{number}/CHANGELOG.md"), TEXT));
    assert_eq!(git_calls(&project, &["--release", "1.2.0"]), before);
}
