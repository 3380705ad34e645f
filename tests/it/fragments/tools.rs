//! antsibull-changelog, unclog, beachball and knope, and a tool that is not known. tests/external runs two of them.

use super::*;
use crate::support::history::{commit, repository};

const ANTSIBULL: (&str, &str) = ("changelogs/config.yaml", "ignore_other_fragment_extensions: true\n");
const UNCLOG: (&str, &str) = (".changelog/config.toml", "[components.all]\ntimer = { name = 'Timer' }\n");
const BEACHBALL: [(&str, &str); 2] =
    [("beachball.config.js", "module.exports = {};"), ("package.json", r#"{"name": "widget"}"#)];
const KNOPE: (&str, &str) = (
    "knope.toml",
    "[packages.widget]\nchangelog = 'CHANGELOG.md'\nextra_changelog_sections = [{ name = 'Notes', types = ['note'] }]\n\
     [packages.timer]\nchangelog = 'timer/CHANGELOG.md'\n",
);
const CHANGE: &str = r#"{"type": "patch", "comment": "Stop the timer when a tab closes.", "packageName": "widget"}"#;

fn gate(project: &Project, flags: &[&str]) -> Run {
    project.check(&[&["--since", "main", "--require-entry"], flags].concat())
}

#[test]
fn each_tool_has_its_fragments_asked_for_proofread_and_written_from_a_title() {
    for (files, path, text) in [
        (&[ANTSIBULL][..], "changelogs/fragments/7-timer.yml", format!("bugfixes:\n  - {ENTRY}")),
        (&[UNCLOG], ".changelog/unreleased/bug-fixes/7-timer.md", format!("- {ENTRY}")),
        (&BEACHBALL, "change/widget-0a1b.json", CHANGE.to_owned()),
        (&[KNOPE], ".changeset/timer.md", format!("---\nwidget: patch\n---\n\n# {ENTRY}")),
    ] {
        let project = repository(&[files, &[("CHANGELOG.md", "## 1.0.0\n\n- Add a theme.\n")]].concat());
        project.write("main.c", "changed");
        assert_eq!(reported(gate(&project, &[])), ["main.c:1 entry-required"], "{path}");
        project.write(path, &text);
        assert_eq!(reported(gate(&project, &[])), NONE, "{path}");
        project.write(path, text.replace("the", "teh"));
        project.check(&["--fix", "--unsafe-fixes"]);
        assert_eq!(project.read(path), text);

        std::fs::remove_file(project.path(path)).unwrap();
        gate(&project, &["--pr", "7", "--title", "fix: stop the timer", "--fix", "--unsafe-fixes"]);
        assert_eq!(reported(gate(&project, &[])), NONE, "{path}");
    }
}

#[test]
fn unclog_reads_numbered_files_in_the_folder_of_a_type_or_a_component() {
    let rules = |path: &str| rules_with(&[UNCLOG], &format!(".changelog/{path}"), &format!("- {ENTRY}"));
    for path in [
        "unreleased/tweaks/7.md",
        "unreleased/features/timer/7-a.md",
        "unreleased/summary.md",
        "v1.0/a/b.md",
        "epilogue.md",
    ] {
        assert_eq!(rules(path), NONE, "{path}");
    }
    for path in ["7-a.md", "features/timer.md", "features/7-a.txt", "features/clock/7-a.md"] {
        assert_eq!(rules(&format!("unreleased/{path}")), ["fragment-name"], "{path}");
    }
}

#[test]
fn a_folder_for_a_type_may_have_the_name_of_a_foreign_one() {
    let project = repository(&[UNCLOG, ("CHANGELOG.md", "# Changelog\n")]);
    project.write("main.c", "changed");
    project.write(".changelog/unreleased/tests/7-timer.md", "- Stop teh timer.\n");
    assert_eq!(reported(gate(&project, &[])), [".changelog/unreleased/tests/7-timer.md:1 typo"]);
}

#[test]
fn knope_has_its_own_names_for_packages_and_types() {
    let rules = |front_matter: &str| rules_with(&[KNOPE], ".changeset/a.md", &changeset(front_matter));
    assert_eq!(rules("timer: note"), NONE);
    assert_eq!(rules("timer: docs"), ["fragment-unknown-value"]);
    assert_eq!(rules("default: patch"), ["fragment-unknown-value"]);
    assert_eq!(
        rules_with(&[("package.json", r#"{"name": "widget"}"#)], ".changeset/a.md", &changeset("default: patch")),
        NONE
    );

    let manifest = ("timer/Cargo.toml", "[package]\nname = 'widget-timer'\n");
    let project = repository(&[KNOPE, manifest, ("timer/CHANGELOG.md", &changelog())]);
    project.write("timer/lib.rs", "changed");
    project.write(".changeset/a.md", changeset("widget: patch"));
    assert!(gate(&project, &[]).stdout.contains("for the package `timer`"));
    project.write(".changeset/a.md", changeset("timer: patch"));
    assert_eq!(reported(gate(&project, &[])), NONE);
}

#[test]
fn beachball_is_not_assumed_where_its_folder_may_be_another() {
    let project =
        repository(&[("beachball.config.js", "exports.changeDir = 'changes';"), ("CHANGELOG.md", &changelog())]);
    project.write("changes/widget-0a1b.json", CHANGE);
    assert!(project.run(&["check", "--since", "main", "--require-entry"]).stdout.contains("changes/*.json"));
}

#[test]
fn the_fragment_of_an_unknown_tool_is_told_the_setting_that_accepts_it() {
    let page = "# Timers\n\nEach tab has one.\n";
    for (folder, old, is_released) in [("upcoming/fixes", page, false), ("notes", ENTRY, false), ("notes", page, true)]
    {
        let project = repository(&[("CHANGELOG.md", &changelog())]);
        ["a", "b"].iter().for_each(|name| project.write(format!("{folder}/{name}.md"), old));
        commit(&project);
        if is_released {
            project.git(&["rm", "-r", "--quiet", folder]);
            project.write("CHANGELOG.md", changelog() + "\n");
            commit(&project);
        }
        project.write(format!("{folder}/c.md"), ENTRY);
        project.write("main.c", "changed");
        let run = gate(&project, &[]);
        assert!(run.status == 1 && run.stdout.contains(&format!(r#"`fragments = ["{folder}/*.md"]`"#)), "{run:?}");
        project.write("changelint.toml", format!("[changes]\nfragments = [\"{folder}/*.md\"]"));
        assert_eq!(reported(gate(&project, &[])), NONE);
    }
    let project = repository(&[("CHANGELOG.md", &changelog()), ("exchange/a.md", page), ("exchange/b.md", page)]);
    project.write("exchange/c.md", page);
    assert!(gate(&project, &[]).stdout.contains("`exchange/c.md` changed"));
}

#[test]
fn a_change_to_tests_alone_is_asked_for_a_fragment_too() {
    let project = repository(&[TOWNCRIER, ("CHANGELOG.md", &changelog())]);
    project.write("tests/timer.py", "changed");
    assert_eq!(reported(gate(&project, &[])), ["tests/timer.py:1 entry-required"]);
}
