//! The entry that a pull request lacks is made from its title.

use super::*;

fn titled(title: &str) -> [&str; 3] {
    ["--require-entry", "--title", title]
}

fn written(base: &str, title: &str) -> String {
    guessed(&change(base, base), FILE, &titled(title))
}

#[test]
fn it_takes_the_shape_of_the_old_entries() {
    for (style, title, expected) in [
        ("- WORDS (#NUM)", "fix: stop the timer", "- Stop the timer (#42)"),
        ("- WORDS (#NUM)", "fix(cli)!: stop the timer. (#42)", "- Stop the timer (#42)"),
        ("- WORDS (#NUM)", "Stopped  teh timer", "- Stop the timer (#42)"),
        ("- WORDS (#NUM)", "Windows: stop the timer", "- Windows: Stop the timer (#42)"),
        ("- WORDS", "fix: stop the timer\n## 9.9.9", "- Stop the timer ## 9.9.9"),
        ("*   WORDS. #NUM by @hubot.", "fix: stop the timer", "*   Stop the timer. #42 by @monalisa."),
        ("- **ui:** WORDS", "fix(cli): stop the timer", "- **cli:** Stop the timer"),
        ("- (ui) #NUM WORDS", "cli: stop the timer", "- (cli) #42 Stop the timer"),
        ("- [BUGFIX] WORDS", "fix: stop the timer", "- [BUGFIX] Stop the timer"),
        ("- feat: WORDS", "fix(cli): Stop the timer", "- fix(cli): Stop the timer"),
    ] {
        let base = format!("## Unreleased\n\n{}", entries(style));
        let added = written(&base, title);
        assert_eq!(added.replacen(&format!("{expected}\n"), "", 1), base, "{added}");
    }
}

#[test]
fn it_goes_under_the_section_that_its_title_tells() {
    let old = format!("## 1.0.0 - 2025-01-01\n\n### Added\n\n{}\n### Docs\n\n- Explain tabs\n", entries("- WORDS"));
    for (title, section) in [
        ("feat: stop the timer", "Added"),
        ("fix: stop the timer", "Fixed"),
        ("docs: stop the timer", "Docs"),
        ("Stop the timer", "Changed"),
    ] {
        assert_eq!(written(&old, title), format!("## Unreleased\n\n### {section}\n\n- Stop the timer\n\n{old}"));
    }
}

#[test]
fn its_scope_chooses_among_the_parts_of_that_section() {
    let parts = "#### General\n\n- Pin a tab\n\n#### CLI\n\n- Sort a tab\n\n";
    let old = format!("## 1.0.0 - 2025-01-01\n\n### Added\n\n{parts}### Fixed\n\n{}", parts.replace("tab", "group"));
    for (title, part) in [("fix(cli): stop the timer", "CLI"), ("fix: stop the timer", "General")] {
        assert_eq!(
            written(&old, title),
            format!("## Unreleased\n\n### Fixed\n\n#### {part}\n\n- Stop the timer\n\n{old}")
        );
    }
}

#[test]
fn a_version_takes_it_until_that_is_tagged() {
    let base = format!("# Changelog\n\n## 1.0.0\n\n{}", entries("- WORDS"));
    assert_eq!(written(&base, "Stop the timer"), format!("{base}- Stop the timer\n"));
    let project = change(&base, &base);
    project.git(&["tag", "v1.0.0"]);
    let finding = findings(&project, &["--require-entry"]).remove(0);
    assert_eq!(finding["span"]["start"]["line"], 1);
    assert!(finding["help"].to_string().contains("under a new heading `## Unreleased`"), "{finding}");
    let expected = base.replace("## 1.0.0", "## Unreleased\n\n- Stop the timer\n\n## 1.0.0");
    assert_eq!(guessed(&project, FILE, &titled("Stop the timer")), expected);
}

#[test]
fn a_title_that_makes_no_right_entry_is_not_written() {
    let base = format!("## Unreleased\n\n{}", entries("- **ui:** WORDS (#NUM)"));
    for title in ["fix: stop the timer", "WIP", "ui: Close `the timer", "# ui: Stop", ""] {
        let project = change(&base, &base);
        assert_eq!(
            check(&project, &[&titled(title)[..], &GUESS].concat()).findings(),
            ["CHANGELOG.md:1 entry-required"]
        );
        assert_eq!(project.read(FILE), base, "{title}");
    }
    let help = findings(&change(&base, &base), &titled("fix: stop the timer"))[0]["help"].to_string();
    assert!(help.contains("such as `- **SCOPE:** Stop the timer (#42)`"), "{help}");
}

const TOWNCRIER: (&str, &str) = ("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'\nfilename = 'CHANGELOG.md'\n");

fn project_with(files: &[(&str, &str)]) -> Project {
    let changelog = format!("## 1.0.0 - 2025-01-01\n\n### Added\n\n{}", entries("- WORDS. (#NUM)"));
    let project = repository(&[files, &[(FILE, &changelog)]].concat());
    project.write("timer.c", "int timer;\n");
    project
}

#[test]
fn each_tool_gets_a_fragment_in_its_own_form() {
    let changie = (".changie.yaml", "kinds:\n- label: Added\n- {label: Bug fixes, key: fixed}\n");
    let changesets = [(".changeset/config.json", "{}"), ("package.json", r#"{"name": "@acme/one"}"#)];
    let cases: [(&[_], _, _); 7] = [
        (&[TOWNCRIER], "news/42.bugfix.md", "Stop the timer.\n"),
        (&changesets, ".changeset/stop-the-timer.md", "---\n\"@acme/one\": patch\n---\n\nStop the timer.\n"),
        (&[changie], ".changes/unreleased/fixed-stop-the-timer.yaml", "kind: \"fixed\"\nbody: \"Stop the timer.\"\n"),
        (&[(".changelog/.gitkeep", "")], ".changelog/42.txt", "```release-note:bug\nStop the timer.\n```\n"),
        (
            &[("tasks/changelog.rb", ""), ("changelog/.gitkeep", "")],
            "changelog/fix_stop_the_timer.md",
            "- Stop the timer. (#42)\n",
        ),
        (
            &[("changelog.d/scriv.ini", "[scriv]\nformat = md\n")],
            "changelog.d/stop_the_timer.md",
            "### Fixed\n\n- Stop the timer. (#42)\n",
        ),
        (
            &[(".chloggen/config.yaml", "")],
            ".chloggen/stop-the-timer.yaml",
            "change_type: \"bug_fix\"\ncomponent: \"cli\"\nnote: \"Stop the timer.\"\nissues: [42]\n",
        ),
    ];
    for (files, path, text) in cases {
        let (project, flags) = (project_with(files), titled("fix(cli): stop the timer"));
        let run = check(&project, &[&flags[..], &["--fix"]].concat());
        assert!(run.stdout.contains(&format!("; create `{path}` [")) && !project.path(path).exists(), "{run:?}");
        assert_eq!(findings(&project, &flags)[0]["corrected"], text.trim_end());
        assert_eq!(guessed(&project, path, &flags), text);
    }
}

#[test]
fn a_changeset_has_the_bump_of_its_title_and_the_prefix_of_the_old_entries() {
    let changelog = format!("## 1.0.0\n\n{}", entries("- Added: WORDS."));
    let project =
        repository(&[(".changeset/config.json", "{}"), ("package.json", r#"{"name": "one"}"#), (FILE, &changelog)]);
    project.write("timer.c", "int timer;\n");
    let text = guessed(&project, ".changeset/stop-the-timer.md", &titled("feat: stop the timer"));
    assert_eq!(text, "---\n\"one\": minor\n---\n\nAdded: Stop the timer.\n");
}

#[test]
fn a_new_fragment_is_in_the_patches() {
    let (project, flags) = (project_with(&[TOWNCRIER]), titled("Add a timer"));
    let patch = "--- /dev/null\n+++ b/news/42.feature.md\n@@ -0,0 +1 @@\n+Add a timer.\n";
    let run = check(&project, &[&flags[..], &["--diff", "--unsafe-fixes"]].concat());
    assert_eq!((run.status, run.stdout.as_str(), project.path("news").exists()), (1, patch, false));
    assert!(report(&project, "markdown", &flags).contains(patch));
}

#[cfg(unix)]
#[test]
fn no_fragment_is_created_outside_the_project() {
    let outside = Project::new();
    let project = project_with(&[TOWNCRIER]);
    std::os::unix::fs::symlink(outside.path(""), project.path("news")).unwrap();
    assert_ne!(check(&project, &[&titled("Add a timer")[..], &GUESS].concat()).status, 0);
    assert!(!outside.path("42.feature.md").exists());
}
