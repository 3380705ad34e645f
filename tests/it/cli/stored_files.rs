//! Settings, comments and baselines in format 1 still open, and give what they gave.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Project, repository_file};

fn fixture(path: &str) -> PathBuf {
    repository_file("fixtures/format-1").join(path)
}

fn project(name: &str) -> Project {
    fn copy(project: &Project, from: &Path, to: &Path) {
        if from.is_file() {
            return project.write(to, fs::read(from).unwrap());
        }
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(project, &entry.path(), &to.join(entry.file_name()));
        }
    }
    let project = Project::new();
    copy(&project, &fixture(name), Path::new(""));
    project
}

/// The names of the rules and groups of that time. The configuration names them all.
fn released_rules() -> Vec<String> {
    let config: toml::Table = fs::read_to_string(fixture("configuration/changelint.toml")).unwrap().parse().unwrap();
    config["rules"].as_table().unwrap().keys().cloned().collect()
}

/// The findings without those of later built-in rules, and without the messages of built-in rules, which may improve.
fn comparable(findings: &str) -> Vec<String> {
    let (listed, released) = (Project::new().run(&["rules"]).stdout, released_rules());
    let line = |line: &str| {
        let rule = line.rsplit_once('[').unwrap().1.trim_end_matches(']');
        if released.iter().any(|name| name == rule) {
            return Some(format!("{} {rule}", line.split(' ').take(2).collect::<String>()));
        }
        listed.lines().all(|built_in| built_in.split(' ').next() != Some(rule)).then(|| line.to_owned())
    };
    findings.lines().filter_map(line).collect()
}

#[track_caller]
fn assert_gives(project: &Project, arguments: &[&str], expected: &str) {
    let run = project.check(arguments);
    assert_eq!(run.stderr, "");
    let (actual, expected) = (comparable(&run.stdout), comparable(&project.read(expected)));
    let lacking = |one: &[String], other: &[String]| -> String {
        one.iter().filter(|line| !other.contains(line)).map(|line| format!("{line}\n")).collect()
    };
    assert!(actual == expected, "gone:\n{}new:\n{}", lacking(&expected, &actual), lacking(&actual, &expected));
}

#[test]
fn a_configuration_with_every_key_rule_and_parameter() {
    assert_gives(&project("configuration"), &[], "expected.txt");
}

#[test]
fn suppression_comments() {
    assert_gives(&project("suppressions"), &[], "expected.txt");
}

#[test]
fn a_baseline_still_accepts_its_findings_and_is_written_the_same() {
    let project = project("baseline");
    assert_gives(&project, &["--no-baseline"], "expected.txt");
    assert_eq!(comparable(&project.check(&[]).stdout), [""; 0]);

    let old = project.read("changelint-baseline.toml");
    fs::remove_file(project.path("changelint-baseline.toml")).unwrap();
    let rules: Vec<_> = old.split("rule = \"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    project.check(&["--write-baseline", "--select", &rules.join(",")]);
    assert_eq!(project.read("changelint-baseline.toml"), old);
}
