//! The lines that a finding shows, and the fixes that write or move whole entries.

mod conflicts;
mod delivery;
mod lines;
mod moves;
mod titles;

use serde_json::Value;

use crate::support::history::{FILE, repository};
use crate::support::{Project, Run};

const PULL_REQUEST: [&str; 6] = ["--since", "main", "--pr", "42", "--author", "monalisa"];
const GUESS: [&str; 2] = ["--fix", "--unsafe-fixes"];

/// Six entries, the newest first. In `style`, `WORDS` stands for the text, `NUM` for the number and `URL` for its page.
fn entries(style: &str) -> String {
    let verbs = ["Pin", "Sort", "Hide", "Show", "Group", "Close"];
    (11..17).rev().zip(verbs).map(|(number, verb)| entry(style, &format!("{verb} a tab"), number) + "\n").collect()
}

fn entry(style: &str, words: &str, number: u32) -> String {
    let style = style.replace("URL", "https://github.com/acme/widget/pull/NUM");
    style.replace("WORDS", words).replace("NUM", &number.to_string())
}

/// A change to the code, which also makes `head` of the changelog at `path`.
fn change_at(path: &str, base: &str, head: &str) -> Project {
    let project = repository(&[(path, base)]);
    project.write("timer.c", "int timer;\n");
    project.write(path, head);
    project
}

fn change(base: &str, head: &str) -> Project {
    change_at(FILE, base, head)
}

fn check(project: &Project, flags: &[&str]) -> Run {
    project.check(&[&PULL_REQUEST, flags].concat())
}

fn report(project: &Project, format: &str, flags: &[&str]) -> String {
    project.run(&[&["check", "--format", format], &PULL_REQUEST[..], flags].concat()).stdout
}

/// The findings and the notes.
fn findings(project: &Project, flags: &[&str]) -> Vec<Value> {
    let report: Value = serde_json::from_str(&report(project, "json", flags)).unwrap();
    ["findings", "notes"].iter().flat_map(|key| report[key].as_array().unwrap().clone()).collect()
}

/// What the unsafe fixes make of the file at `path`. The change must fail before them, and draw nothing after them.
#[track_caller]
fn guessed(project: &Project, path: &str, flags: &[&str]) -> String {
    assert_eq!(check(project, &[flags, &["--fail-on", "note"]].concat()).status, 1);
    let run = check(project, &[flags, &GUESS].concat());
    assert_eq!((run.status, findings(project, flags)), (0, Vec::new()), "{run:?}");
    project.read(path)
}
