//! How a remedy reaches the contributor: in a patch, as a suggestion, or in the one line of a finding.

use serde_json::json;

use super::*;
use crate::support::history::{commit, with_entry};

fn changelog() -> String {
    format!("## Unreleased\n\n{}", entries("- WORDS (#NUM)"))
}

fn diagnostics(project: &Project, flags: &[&str]) -> Vec<Value> {
    report(project, "rdjsonl", flags).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn suggestion(first: usize, last: usize, text: &str) -> Value {
    json!([{ "range": { "start": { "line": first }, "end": { "line": last } }, "text": text }])
}

#[test]
fn the_summarys_patch_applies_however_the_file_is_saved() {
    for (mark, line_end) in [("", "\n"), ("", "\r\n"), ("\u{feff}", "\n"), ("\u{feff}", "\r\n")] {
        let saved = |text: &str| format!("{mark}{}", text.trim_end().replace('\n', line_end));
        let head = saved(&with_entry(&changelog(), "- Stop teh timer"));
        let project = change(&saved(&changelog()), &head);
        let summary = report(&project, "markdown", &[]);
        let (_, patch) = summary.strip_suffix("```\n").and_then(|it| it.split_once("```diff\n")).unwrap();
        project.write(".git/patch", patch);
        project.git(&["apply", ".git/patch"]);
        assert_eq!(project.read(FILE), saved(&with_entry(&changelog(), "- Stop the timer (#42)")));

        // A browser copies it without its carriage returns.
        project.write(FILE, &head);
        project.write(".git/patch", patch.replace('\r', ""));
        let command = summary.split("give it to `git ").nth(1).and_then(|rest| rest.split('`').next()).unwrap();
        project.git(&command.split(' ').chain([".git/patch"]).collect::<Vec<_>>());
        assert_eq!(check(&project, &[]).status, 0);
    }
}

#[test]
fn no_patch_is_offered_that_could_not_be_printed_as_it_is() {
    let project = change(&changelog(), &with_entry(&changelog(), "- Stop the ##[timer]"));
    let summary = report(&project, "markdown", &[]);
    assert!(summary.contains("pr-link-missing") && !summary.contains("```diff"), "{summary}");
}

#[test]
fn a_diagnostic_counts_bytes_and_suggests_whole_lines_once() {
    let saved = |text: String| text.replace('\n', "\r\n");
    let project = change(&saved(changelog()), &saved(with_entry(&changelog(), "- Stop 🕰 teh timer")));
    let [link, typo] = &diagnostics(&project, &[])[..] else { panic!() };
    assert!(link["severity"] == "WARNING" && link["suggestions"].is_null(), "{link}");
    let range = json!({ "start": { "line": 3, "column": 13 }, "end": { "line": 3, "column": 16 } });
    let expected = json!({
        "message": "`teh` should be `the`",
        "location": { "path": FILE, "range": range },
        "severity": "ERROR",
        "source": { "name": "changelint" },
        "code": { "value": "typo" },
        "suggestions": suggestion(3, 3, "- Stop 🕰 the timer (#42)"),
    });
    assert_eq!(*typo, expected);
}

#[test]
fn new_lines_come_with_a_neighbour_and_a_deletion_has_no_text() {
    let flags = ["--require-entry", "--title", "Stop the timer"];
    let added = diagnostics(&change(&changelog(), &changelog()), &flags).remove(0);
    assert_eq!(added["suggestions"], suggestion(2, 2, "\n- Stop the timer (#42)"));
    assert_eq!(added["location"]["range"], added["suggestions"][0]["range"]);
    let released = format!("\u{feff}{}", changelog().replace("Unreleased", "1.0.0 - 2025-01-01"));
    let lines = "\u{feff}## Unreleased\n\n- Stop the timer (#42)\n\n## 1.0.0 - 2025-01-01";
    assert_eq!(diagnostics(&change(&released, &released), &flags)[0]["suggestions"], suggestion(1, 1, lines));
    let twice = with_entry(&changelog(), "- Stop the timer (#42)\n- Stop the timer (#42)");
    assert_eq!(diagnostics(&change(&changelog(), &twice), &[])[0]["suggestions"], suggestion(4, 4, ""));
}

#[test]
fn suggestions_count_in_the_head_and_need_its_lines() {
    let head = format!("{}- Stop the timer\n", changelog());
    let project = change(&changelog(), &head);
    project.git(&["switch", "--quiet", "--create", "topic"]);
    commit(&project);
    project.git(&["switch", "--quiet", "main"]);
    let merge_with = |main: String| {
        project.git(&["switch", "--quiet", "main"]);
        project.write(FILE, main);
        commit(&project);
        project.git(&["switch", "--quiet", "--detach"]);
        project.git(&["merge", "--quiet", "--no-edit", "topic"]);
        diagnostics(&project, &["--positions-in", "topic"])
    };
    let moved_down = merge_with(format!("# Changelog\n\n{}", changelog()));
    assert_eq!(moved_down[0]["suggestions"], suggestion(9, 9, "- Stop the timer (#42)"));
    // The head has no such release, so its entry has nowhere to move to.
    let overtaken = merge_with(changelog().replace("## Unreleased", "## Unreleased\n\n## 1.0.0 - 2025-01-01"));
    assert!(!overtaken.is_empty() && overtaken.iter().all(|it| it["suggestions"].is_null()), "{overtaken:?}");
}

#[test]
fn the_concise_line_has_a_short_remedy() {
    let project = change(&changelog(), &with_entry(&changelog(), "- Stop the timer"));
    assert!(check(&project, &[]).stdout.ends_with("; write `- Stop the timer (#42)` [pr-link-missing]\n"));
    let towncrier = ("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'\n");
    let run = Project::with(&[towncrier, ("news/42.bugfx.md", "Stop the timer.\n")]).check(&[]);
    assert!(run.stdout.contains("`42.bugfix.md`") && run.findings().len() == 1, "{run:?}");
}
