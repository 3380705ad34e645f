//! Entries where they are written: in fragments, and in the description of a pull request.

mod descriptions;
mod finding;
mod gate;
mod refusals;
mod systems;
mod texts;
mod tools;
mod typed;

use crate::support::history::{OLD, reported};
use crate::support::{Project, Run};

const TOWNCRIER: (&str, &str) =
    ("towncrier.toml", "[tool.towncrier]\ndirectory = 'changelog.d'\nfilename = 'CHANGELOG.md'\n");
const CHANGIE: (&str, &str) = (
    ".changie.yaml",
    "changesDir: .changes\nunreleasedDir: unreleased\nkinds:\n- label: Added\n- {label: Bug fixes, key: fixed}\n- {label: Chore, skipBody: true}\n",
);
const WORKSPACE: [(&str, &str); 4] = [
    (".changeset/config.json", "{}"),
    ("package.json", r#"{"name": "root", "workspaces": ["packages/*"]}"#),
    ("packages/one/package.json", r#"{"name": "@acme/one"}"#),
    ("packages/two/package.json", r#"{"name": "@acme/two"}"#),
];
const ENTRY: &str = "Stop the timer when a tab closes.\n";
const NONE: [&str; 0] = [];

/// A changelog without faults, whose entries cite their pull requests.
fn changelog() -> String {
    OLD.replace("teh", "the")
        .replace("last folder", "last folder (#13)")
        .replace(" (#", ". (#")
        .replace("## Unreleased", "## 1.2.0 - 2025-04-01")
}

fn changeset(front_matter: &str) -> String {
    format!("---\n{front_matter}\n---\n\n{ENTRY}")
}

/// A plain check of a project that has these `files` and one more.
fn check_with(files: &[(&str, &str)], path: &str, text: &str) -> Run {
    let project = Project::with(files);
    project.write(path, text);
    project.check(&[])
}

/// The rules that such a check reports.
#[track_caller]
fn rules_with(files: &[(&str, &str)], path: &str, text: &str) -> Vec<String> {
    reported(check_with(files, path, text)).iter().map(|it| it.rsplit(' ').next().unwrap().to_owned()).collect()
}
