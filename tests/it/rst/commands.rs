//! The search, the choice of format, and the commands.

use crate::support::history::{assert_clean, edited, reported, repository};
use crate::support::{BINARY, Project, Run};

const FILE: &str = "CHANGES.rst";
const FAULTY: &str = "1.0.0\n=====\n\n- Stop the timer (:pr:12)\n";
const OLD: &str = "\
Version 1.1.0
-------------

Unreleased

-   Keep teh scroll position. :pr:`16`
-   Add a dark theme. :pr:`15`

Version 1.0.0
-------------

Released 2025-01-10

-   Sort groups by name, as the guide_ asks. :pr:`14`
-   Trim spaces from titles. :pr:`13`
-   Pin a tab. :pr:`12`
-   Import bookmarks. :pr:`11`

.. _guide: https://example.com/guide
";

#[test]
fn the_search_finds_it_and_passes_over_a_file_that_only_includes_it() {
    let project =
        Project::with(&[(FILE, FAULTY), ("docs/changes.rst", "Changes\n===\n\n.. include:: ../CHANGES.rst\n")]);
    assert_eq!(reported(project.check(&[])), ["CHANGES.rst:4 rst-role"]);
}

#[test]
fn a_file_that_only_includes_another_makes_no_package() {
    let project = repository(&[(FILE, OLD), ("docs/changes.rst", ".. include:: ../CHANGES.rst\n")]);
    project.write("docs/conf.py", "");
    project.git(&["add", "docs"]);
    let run = project.check(&["--since", "main", "--require-entry"]);
    assert!(matches!(&reported(run)[..], [only] if only.starts_with(FILE) && only.ends_with("entry-required")));
}

#[test]
fn a_flag_or_a_setting_gives_the_format_of_other_names() {
    let project = Project::with(&[("NEWS", FAULTY), ("CHANGELOG.md", FAULTY)]);
    assert_clean(project.check(&["NEWS"]));
    assert_eq!(reported(project.check(&["--input-format", "rst", "NEWS"])), ["NEWS:4 rst-role"]);
    let piped = ["check", "--format", "concise", "--input-format", "rst", "-"];
    assert_eq!(reported(Run::of(project.command(BINARY).args(piped), FAULTY.as_bytes())), ["<stdin>:4 rst-role"]);
    project.write("changelint.toml", "format = 'rst'");
    assert_eq!(reported(project.check(&["NEWS", "CHANGELOG.md"])), ["NEWS:4 rst-role"]);
}

#[test]
fn a_change_is_judged_alone_and_completed_like_its_neighbours() {
    let project = repository(&[(FILE, OLD)]);
    let with = |entry: &str| edited(OLD, "-   Add a dark", &format!("-   {entry}\n-   Add a dark"));
    project.write(FILE, with("Stop the timer."));
    assert_eq!(reported(project.check(&["--since", "main"])), ["CHANGES.rst:7 pr-link-missing"]);
    assert_clean(project.check(&["--since", "main", "--fix", "--pr", "42"]));
    assert_eq!(project.read(FILE), with("Stop the timer. :pr:`42`"));
    project.write(FILE, with("Stop the timer. :pr:`XXXX`"));
    assert_clean(project.check(&["--since", "main", "--fix", "--pr", "42"]));
    assert_eq!(project.read(FILE), with("Stop the timer. :pr:`42`"));
}

#[test]
fn a_baseline_hides_the_old_findings() {
    let project = Project::with(&[(FILE, OLD)]);
    assert_eq!(project.check(&["--write-baseline"]).status, 0);
    project.write(FILE, edited(OLD, "Pin a", "Pin teh"));
    assert_eq!(reported(project.check(&[])), ["CHANGES.rst:16 typo"]);
}

#[test]
fn extract_gives_the_notes_with_their_targets() {
    let notes = Project::with(&[(FILE, OLD)]).run(&["extract", "latest"]).stdout;
    assert_eq!(notes, OLD[OLD.find("Released").unwrap()..]);
}

#[test]
fn inspect_and_init_learn_from_it() {
    let project = Project::with(&[(FILE, OLD)]);
    let shown = project.run(&["inspect", FILE]).stdout;
    assert!(shown.contains("2 releases") && shown.contains(":pr:`"), "{shown}");
    assert_eq!(project.run(&["init"]).status, 0);
    assert_eq!(reported(project.check(&[])), ["CHANGES.rst:6 typo"]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let nested = |depth| Project::with(&[(FILE, &format!("{}Stop\n", "- ".repeat(depth)))]).check(&[]);
    assert_ne!(nested(200).status, 2);
    assert!(nested(201).stderr.contains("limit of 200"));
}
