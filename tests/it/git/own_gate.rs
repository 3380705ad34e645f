//! A change that edits the checks which judge it.

use crate::support::Project;
use crate::support::history::*;

const GATE: [&str; 3] = ["--since", "main", "--require-entry"];
const RULE: &str = "[[check]]\non = 'entry'\nforbid = { field = 'text', pattern = 'WIP' }\nmessage = 'm'\n";

/// What the notes say, of a run that must pass.
#[track_caller]
fn notes(project: &Project) -> Vec<String> {
    let run = project.run(&["check", "--since", "main", "--fail-on", "note"]);
    assert_eq!(run.status, 0, "{run:?}");
    let notes = run.stdout.lines().filter_map(|line| line.strip_prefix("note: "));
    notes.map(|note| note.split(',').next().unwrap().to_owned()).collect()
}

#[test]
fn an_edit_of_the_settings_is_noted_and_fails_nothing() {
    let edits = [
        ("changelint.toml", "rules.typo = 'off'", "the configuration"),
        ("docs/.changelint.toml", "fail-on = 'never'", "the configuration"),
        ("pyproject.toml", "[tool.changelint]\nfail-on = 'never'", "the configuration"),
        ("_typos.toml", "[default.extend-words]\nteh = 'teh'", "the configuration"),
        ("towncrier.toml", "[tool.towncrier]\nignore = ['9.*']", "the configuration"),
        ("changelint-baseline.toml", "version = 1", "the baseline"),
        ("lint/wip.toml", &format!("enabled = false\n{RULE}"), "a rule"),
    ];
    for (file, text, what) in edits {
        let project =
            repository(&[(FILE, OLD), ("changelint.toml", "rule-folders = ['lint']"), ("lint/wip.toml", RULE)]);
        project.write(file, text);
        assert_eq!(notes(&project), [format!("{file}: this change edits {what}")]);
    }
}

#[test]
fn so_is_deleting_them_but_not_an_edit_of_another_tools_table() {
    let config = "[tool.changelint]\nrule-folders = ['lint']\n";
    let project = repository(&[(FILE, OLD), ("pyproject.toml", config), ("lint/a.toml", RULE), ("lint/b.toml", RULE)]);
    project.write("pyproject.toml", format!("[project]\nname = 'widget'\n{config}"));
    assert_eq!(notes(&project), [""; 0]);
    project.git(&["rm", "--quiet", "lint/a.toml"]);
    assert_eq!(notes(&project), ["lint/a.toml: this change edits a rule"]);
    project.git(&["rm", "--quiet", "--force", "pyproject.toml"]);
    assert_eq!(notes(&project), ["pyproject.toml: this change edits the configuration"]);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_hide_the_edit() {
    let project = repository(&[(FILE, OLD), ("ci/settings", "")]);
    std::os::unix::fs::symlink("ci/settings", project.path("changelint.toml")).unwrap();
    commit(&project);
    project.write("ci/settings", "rules.typo = 'off'");
    assert_eq!(notes(&project), ["ci/settings: this change edits the configuration"]);
}

#[test]
fn every_format_tells_of_it() {
    let project = repository(&[(FILE, OLD)]);
    project.write("changelint.toml", "");
    for format in ["concise", "github", "json", "markdown"] {
        let run = project.run(&["check", "--since", "main", "--format", format]);
        assert!(run.stderr.starts_with("note: changelint.toml: this change edits"), "{run:?}");
        assert_eq!(run.stdout.contains("this change edits"), format == "markdown", "{run:?}");
    }
}

#[test]
fn a_new_suppression_comment_is_noted_and_so_is_one_that_reaches_other_text() {
    let enable = "<!-- changelint-enable -->\n";
    let old = edited(OLD, "- Add a dark", &format!("{enable}- Add a dark"));
    let old = edited(&old, "## Unreleased", "<!-- changelint-disable typo -->\n## Unreleased");
    let project = repository(&[(FILE, &old)]);
    project.write(FILE, with_entry(&old, "- Close the menu (#20)"));
    assert_eq!(notes(&project), [""; 0]);
    project.write(FILE, with_entry(&old, "- Close the menu <!-- changelint-ignore pr-link-missing -->"));
    assert_eq!(notes(&project), ["CHANGELOG.md:6: this change adds or changes 1 suppression comment"]);
    let moved = edited(&edited(&old, enable, ""), "- Keep the", &format!("{enable}- Keep the"));
    project.write(FILE, moved);
    assert_eq!(notes(&project), ["CHANGELOG.md:3: this change adds or changes 1 suppression comment"]);
    project.write(FILE, edited(&old, enable, ""));
    assert_eq!(notes(&project), ["CHANGELOG.md:3: this change adds or changes 1 suppression comment"]);
}

#[test]
fn a_comment_in_a_fragment_or_a_description_is_noted_too() {
    let project = repository(&[(FILE, OLD), ("towncrier.toml", "[tool.towncrier]\ndirectory = 'news'")]);
    let entry = "Close teh menu <!-- changelint-ignore typo -->";
    project.write("news/7.bugfix.md", entry);
    assert_eq!(notes(&project), ["news/7.bugfix.md:1: this change adds or changes 1 suppression comment"]);
    project.write("body", format!("```release-note\n{entry}\n```\n"));
    assert!(project.run(&["check", "--pr-body", "body"]).stdout.contains("note: body:2: this change adds"));
}

#[test]
fn no_comment_and_no_baseline_silences_a_missing_entry() {
    let project = repository(&[(FILE, OLD), ("timer.c", "1")]);
    project.write("timer.c", "2");
    for comment in ["disable-file", "disable-file entry-required", "disable-file changes"] {
        project.write(FILE, format!("{OLD}\n<!-- changelint-{comment} -->\n"));
        assert!(reported(project.check(&GATE)).contains(&"CHANGELOG.md:3 entry-required".into()), "{comment}");
    }
    project.write(FILE, OLD);
    let finding = "{ release = 'Unreleased', rule = 'entry-required', text = '## Unreleased' }";
    project
        .write("changelint-baseline.toml", format!("version = 1\n[[file]]\npath = '{FILE}'\nfindings = [{finding}]"));
    assert_eq!(reported(project.check(&GATE)), ["CHANGELOG.md:3 entry-required"]);
}

#[test]
fn the_last_pattern_decides_whether_a_path_is_exempt() {
    let cases = [
        ("'*', '!*.py'", "src/deep/a.py", false),
        ("'*', '!*.py'", "src/deep/a.txt", true),
        ("'*', '!src/'", "src/deep/a.txt", false),
        ("'src/', '!/src/deep/', '*.txt'", "src/deep/a.txt", true),
        ("'!*.py', 'src/'", "src/deep/a.py", true),
    ];
    for (patterns, path, is_exempt) in cases {
        let project = repository(&[(FILE, OLD), ("changelint.toml", &format!("changes.exempt-paths = [{patterns}]"))]);
        project.write(path, "");
        assert_eq!(reported(project.check(&GATE)).is_empty(), is_exempt, "{patterns} and {path}");
    }
}
