//! The shipped problem matchers, run on real output.

mod common;

use common::{BINARY, Project, Run, repository_file};
use regex::Regex;
use serde_json::Value;

const MATCHERS: [(&str, &str); 2] = [
    (".github/problem-matcher.json", "/problemMatcher/0/pattern/0"),
    ("editors/vscode/tasks.json", "/tasks/0/problemMatcher/pattern"),
];

fn read(path: &str) -> String {
    std::fs::read_to_string(repository_file(path)).unwrap()
}

/// The fields that a matcher takes from each line of `log` that it matches.
fn matched((path, pointer): (&str, &str), log: &str) -> Vec<[String; 6]> {
    let document: Value = serde_json::from_str(&read(path)).unwrap();
    let pattern = document.pointer(pointer).unwrap();
    let regexp = Regex::new(pattern["regexp"].as_str().unwrap()).unwrap();
    let groups = ["file", "line", "column", "severity", "message", "code"].map(|key| pattern[key].as_u64().unwrap());
    let lines = log.lines().filter_map(|line| regexp.captures(line));
    lines.map(|parts| groups.map(|group| parts[group as usize].to_owned())).collect()
}

#[test]
fn each_field_is_read_whatever_the_path() {
    let project = Project::with(&[("changelint.toml", "rules.heading-syntax = 'warning'")]);
    let paths =
        ["CHANGELOG.md", "my docs/NEWS.md", "a:b/12:30:45/NEWS.md", r"C:\My Code\NEWS.md", "d:/日本/NEWS.md", "a:1"];
    for path in paths {
        let mut command = project.command(BINARY);
        let run =
            Run::of(command.args(["--format", "concise", "--stdin-filename", path]), b"###Fixed\n\n- Stop teh timer\n");
        for matcher in MATCHERS {
            let found = matched(matcher, &run.stdout);
            assert_eq!(found.len(), 2, "{}", run.stdout);
            assert_eq!(found[0][..4], [path, "1", "1", "warning"]);
            assert_eq!(found[1], [path, "3", "8", "error", "`teh` should be `the`", "typo"]);
        }
    }
}

#[test]
fn the_vs_code_task_prints_what_its_matcher_reads() {
    let tasks: Value = serde_json::from_str(&read(MATCHERS[1].0)).unwrap();
    let arguments: Vec<_> = tasks["tasks"][0]["args"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
    let run = Project::with(&[("CHANGELOG.md", "- Stop teh timer\n")]).run(&arguments);
    assert_eq!(matched(MATCHERS[1], &run.stdout)[0][..2], ["CHANGELOG.md", "1"]);
}

#[test]
fn the_docs_show_the_shipped_task() {
    assert!(read("docs/editors.md").contains(&read(MATCHERS[1].0)));
}
