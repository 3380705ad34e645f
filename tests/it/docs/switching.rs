//! The lines for those who come from another tool ask for what that tool did.

use std::fs;

use crate::support::history::{FILE, OLD, edited, released, reported, repository, with_entry};
use crate::support::{Project, repository_file};

const GATE: [&str; 3] = ["--since", "main", "--require-entry"];
const NONE: [&str; 0] = [];

/// The first block in `language` under the heading "From `tool`".
fn block(tool: &str, language: &str) -> String {
    let page = fs::read_to_string(repository_file("docs/switching.md")).unwrap();
    let (_, section) = page.split_once(&format!("## From {tool}\n")).unwrap();
    let (_, rest) = section.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0.to_owned()
}

fn configured(tool: &str, changelog: &str) -> Project {
    repository(&[(FILE, changelog), ("changelint.toml", &block(tool, "toml"))])
}

#[track_caller]
fn rules(project: &Project, arguments: &[&str]) -> Vec<String> {
    reported(project.check(arguments)).iter().map(|it| it.rsplit(' ').next().unwrap().to_owned()).collect()
}

/// Those that the section's command reports, with `more` flags.
#[track_caller]
fn rules_of_command(project: &Project, tool: &str, more: &[&str]) -> Vec<String> {
    let command = block(tool, "sh");
    let flags = command.strip_prefix("changelint check").unwrap().split_whitespace();
    rules(project, &flags.chain(more.iter().copied()).collect::<Vec<_>>())
}

#[test]
fn changelog_enforcer() {
    let tool = "changelog-enforcer";
    let old = OLD.replace("teh", "the");
    let project = configured(tool, &old);
    project.write("timer.rs", "");
    project.write(FILE, format!("{old}\n"));
    assert_eq!(rules(&project, &GATE), ["entry-required"]);
    assert_eq!(rules(&project, &[&GATE[..], &["--label", "Skip-Changelog"]].concat()), NONE);
    assert!(rules_of_command(&project, tool, &[]).contains(&"release-unfinished".to_owned()));
    project.write(FILE, released(&old));
    assert_eq!(rules_of_command(&project, tool, &["--ignore", "release-date-stale"]), NONE);
}

#[test]
fn danger_changelog() {
    let entry = |number: u32, words: &str| {
        let link = format!("[#{number}](https://github.com/acme/widget/pull/{number})");
        format!("* {link}: {words} - [@octocat](https://github.com/octocat).\n")
    };
    let invitation = "* Your contribution here.\n";
    let old = format!("### 1.1.0 (Next)\n\n{invitation}\n### 1.0.0 (2025/01/10)\n\n{}", entry(8, "Pin a tab"));
    let project = configured("danger-changelog", &old);
    project.write("README.md", "Widget");
    assert_eq!(rules(&project, &GATE), NONE);
    project.write("timer.rb", "");
    assert_eq!(rules(&project, &GATE), ["entry-required"]);
    let with = |lines: String| {
        project.write(FILE, edited(&old, invitation, &lines));
        rules(&project, &GATE)
    };
    assert_eq!(with(entry(9, "Stop the timer") + invitation), NONE);
    assert_eq!(with(entry(9, "stop the timer") + invitation), ["entry-convention"]);
    assert_eq!(with(entry(9, "Stop the timer")), ["contribution-line"]);
    assert_eq!(with(format!("* Stop the timer.\n{invitation}")), ["pr-link-missing"]);
    let uncredited = edited(&entry(9, "Stop the timer"), " - [@octocat](https://github.com/octocat)", "");
    assert_eq!(with(uncredited + invitation), ["author-missing"]);
}

#[test]
fn heylogs() {
    let right = "# Changelog\n\nAll notable changes to this project will be documented in this file.\n\n\
                 ## [Unreleased]\n\n## [1.0.0] - 2025-01-10\n\n### Added\n\n\
                 - Pin a tab [#8](https://github.com/acme/widget/pull/8)\n\n\
                 [Unreleased]: https://github.com/acme/widget/compare/v1.0.0...HEAD\n\
                 [1.0.0]: https://github.com/acme/widget/releases/tag/v1.0.0\n";
    let check = |text: &str| rules_of_command(&configured("heylogs", text), "heylogs", &[]);
    assert_eq!(check(right), NONE);
    for (from, to, rule) in [
        (" - 2025-01-10", "", "release-format"),
        ("### Added", "### Extras", "section-unknown"),
        ("pull/8", "pull/9", "pr-link-mismatch"),
        ("(https:", "(http:", "https"),
    ] {
        assert_eq!(check(&edited(right, from, to)), [rule]);
    }
}

#[test]
fn a_script() {
    let tool = "a script of your own";
    let project = configured(tool, OLD);
    project.git(&["update-ref", "refs/remotes/origin/main", "HEAD"]);
    project.write("docs/guide.md", "");
    assert_eq!(rules_of_command(&project, tool, &[]), NONE);
    project.write("src/timer.rs", "");
    assert_eq!(rules_of_command(&project, tool, &[]), ["entry-required"]);
    assert_eq!(rules_of_command(&project, tool, &["--author", "renovate[bot]"]), NONE);
    project.write(FILE, with_entry(OLD, "- Close a file"));
    assert_eq!(rules_of_command(&project, tool, &[]), ["entry-wrong-pr"]);
    project.write(FILE, with_entry(OLD, "- Close a file (#123)"));
    assert_eq!(rules_of_command(&project, tool, &[]), NONE);
}
