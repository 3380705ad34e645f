//! The shipped problem matchers, run on real output.

use crate::support::{BINARY, Project, Run, repository_file};
use regex::{Captures, Regex};
use serde_json::Value;

const MATCHERS: [(&str, &str); 3] = [
    (".github/problem-matcher.json", "/problemMatcher/0"),
    ("integrations/vscode/tasks.json", "/tasks/0/problemMatcher"),
    ("integrations/vscode/package.json", "/contributes/problemMatchers/0"),
];
const GITHUB_NOTES: (&str, &str) = (".github/problem-matcher.json", "/problemMatcher/1");

fn read(path: &str) -> String {
    std::fs::read_to_string(repository_file(path)).unwrap()
}

/// The fields that a matcher takes from each line of `log` that it matches.
fn matched((path, pointer): (&str, &str), log: &str) -> Vec<[String; 6]> {
    let document: Value = serde_json::from_str(&read(path)).unwrap();
    let matcher = document.pointer(pointer).unwrap();
    let pattern = matcher["pattern"].get(0).unwrap_or(&matcher["pattern"]);
    let regexp = Regex::new(pattern["regexp"].as_str().unwrap()).unwrap();
    let field = |parts: &Captures<'_>, key: &str| match pattern[key].as_u64() {
        Some(group) => parts[group as usize].to_owned(),
        None => matcher[key].as_str().unwrap().to_owned(),
    };
    let lines = log.lines().filter_map(|line| regexp.captures(line));
    lines.map(|parts| ["file", "line", "column", "severity", "message", "code"].map(|key| field(&parts, key))).collect()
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
fn a_note_is_matched_as_each_platform_names_it() {
    let project = Project::with(&[("changelint.toml", "rules.typo = 'note'"), ("CHANGELOG.md", "- Stop teh timer\n")]);
    let log = project.check(&[]).stdout;
    for (matcher, severity) in [(GITHUB_NOTES, "notice"), (MATCHERS[1], "note"), (MATCHERS[2], "note")] {
        assert_eq!(matched(matcher, &log), [["CHANGELOG.md", "1", "8", severity, "`teh` should be `the`", "typo"]]);
    }
    assert!(matched(MATCHERS[0], &log).is_empty());
}

#[test]
fn in_a_subfolder_the_documented_command_names_files_that_github_finds() {
    let project = Project::with(&[("lib/CHANGELOG.md", "- Stop teh timer\n")]);
    assert!(read("docs/output-formats.md").contains(r#"`changelint check --format concise "$PWD"`"#));
    let mut command = project.command(BINARY);
    command.current_dir(project.path("lib")).args(["check", "--format", "concise"]).arg(project.path("lib"));
    let [file, ..] = &matched(MATCHERS[0], &Run::of(&mut command, b"").stdout)[0];
    // The runner joins the path to the workspace, and drops it unless that is a file.
    assert_eq!(project.path(file), project.path("lib/CHANGELOG.md"));
}
