//! A repository with a changelog that has a past.

use crate::support::{Project, Run};

pub const FILE: &str = "CHANGELOG.md";

/// Two old faults: a misspelling on line 5, and an entry without a link on line 14.
pub const OLD: &str = "\
# Changelog

## Unreleased

- Stop teh timer when a tab closes (#19)
- Add a dark theme (#18)

## 1.1.0 - 2025-03-01

- Keep the scroll position (#17)
- Sort groups by name (#16)
- Trim spaces from titles (#15)
- Show the count of open tabs (#14)
- Remember the last folder
- Open links in the background (#12)

## 1.0.0 - 2025-01-10

- Export a group as text (#11)
- Import bookmarks (#10)
- Search in titles (#9)
- Pin a tab (#8)
";

pub fn repository(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.git(&["init", "--quiet", "--initial-branch", "main"]);
    commit(&project);
    project
}

pub fn commit(project: &Project) {
    project.git(&["add", "--all"]);
    project.git(&["commit", "--quiet", "--allow-empty", "--message", "Change"]);
}

/// `text` with `entry` as the first of its unreleased ones, on line 5.
pub fn with_entry(text: &str, entry: &str) -> String {
    edited(text, "## Unreleased\n\n", &format!("## Unreleased\n\n{entry}\n"))
}

pub fn edited(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from:?} in {text}");
    text.replacen(from, to, 1)
}

/// `text` with its unreleased entries made version 1.2.0, under a new and empty Unreleased.
pub fn released(text: &str) -> String {
    edited(text, "## Unreleased\n", "## Unreleased\n\n## 1.2.0 - 2025-04-01\n")
}

/// The findings, of a run whose exit status must agree with them.
#[track_caller]
pub fn reported(run: Run) -> Vec<String> {
    let findings = run.findings();
    assert_eq!(run.status, i32::from(!findings.is_empty()), "{run:?}");
    findings
}

#[track_caller]
pub fn assert_clean(run: Run) {
    assert_eq!((run.status, run.stdout.as_str()), (0, ""), "{run:?}");
}

#[track_caller]
pub fn assert_fails(run: Run, phrases: &[&str]) {
    assert_eq!(run.status, 2, "{run:?}");
    assert!(phrases.iter().all(|phrase| run.stderr.contains(phrase)), "{run:?}");
}
