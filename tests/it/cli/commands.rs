//! Which files `check` takes, its flags and its exit status, and the commands on rules.

use crate::support::{BINARY, Project, Run};

const CLEAN: &str = "- Stop the timer\n";
const TYPO: &str = "- Stop teh timer\n";
/// A warning of `repeated-word`, then an error of `pr-link-mismatch`.
const TWO_FAULTS: &str = "- Stop the the timer\n- Add tabs ([#12](https://github.com/acme/widget/pull/21))\n";

fn with_typos(paths: &[&str]) -> Project {
    Project::with(&paths.iter().map(|&path| (path, TYPO)).collect::<Vec<_>>())
}

fn typos_in(paths: &[&str]) -> Vec<String> {
    paths.iter().map(|path| format!("{path}:1 typo")).collect()
}

fn assert_fails(run: &Run, message: &str) {
    assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{}", run.stderr);
    assert!(run.stderr.contains(message), "{}", run.stderr);
}

#[test]
fn a_search_takes_the_usual_names_in_any_case_and_sorts_them() {
    let wanted =
        ["CHANGELOG-1.2.md", "Changes.md", "NEWS.MD", "RELEASE.md", "a/b/history.md", "docs/release-notes-2.md"];
    let project = with_typos(&[&wanted[..], &["README.md", "CHANGELOG.txt", "newsletter.md"]].concat());
    assert_eq!(project.check(&[]).findings(), typos_in(&wanted));
    assert_eq!(project.check(&["docs", "a", "docs"]).findings(), typos_in(&wanted[4..]));
}

#[test]
fn without_a_command_it_checks_the_current_folder() {
    let project = with_typos(&["CHANGELOG.md"]);
    let bare = project.run(&[]);
    assert_eq!(bare.status, 1);
    assert_eq!(bare, project.run(&["check", "."]));
    assert_eq!(project.run(&["--format", "concise"]), project.check(&[]));
}

#[test]
fn a_search_passes_over_the_inputs_of_tests_unless_their_folder_is_named() {
    let project = with_typos(&["CHANGELOG.md", "cmd/testdata/a/CHANGELOG.md", "__fixtures__/CHANGELOG.md"]);
    assert_eq!(project.check(&[]).findings(), typos_in(&["CHANGELOG.md"]));
    assert_eq!(project.check(&["cmd/testdata"]).findings(), typos_in(&["cmd/testdata/a/CHANGELOG.md"]));
}

#[test]
fn a_search_passes_over_ignored_files_but_a_named_one_is_checked() {
    let project = with_typos(&["CHANGELOG.md", "build/CHANGELOG.md", "node_modules/a/CHANGELOG.md", "notes.txt"]);
    project.write(".gitignore", "build/\n");
    assert_eq!(project.check(&[]).findings(), typos_in(&["CHANGELOG.md"]));
    let named = ["build/CHANGELOG.md", "notes.txt"];
    assert_eq!(project.check(&named).findings(), typos_in(&named));
}

#[test]
fn an_excluded_file_that_is_named_is_skipped_only_by_force() {
    let project = with_typos(&["old/CHANGELOG.md"]);
    project.write("changelint.toml", "exclude = ['old']");
    assert_eq!(project.check(&["old/CHANGELOG.md"]).status, 1);
    assert_eq!(project.check(&["old/CHANGELOG.md", "--force-exclude"]).status, 0);
}

#[test]
fn standard_input_takes_the_name_and_the_configuration_that_it_is_given() {
    let project = Project::with(&[("quiet/changelint.toml", "rules.typo = 'off'")]);
    let check = |arguments: &[&str]| {
        Run::of(project.command(BINARY).args(["check", "--format=concise", "-"]).args(arguments), TYPO.as_bytes())
    };
    assert_eq!(check(&[]).findings(), typos_in(&["<stdin>"]));
    assert_eq!(check(&["--stdin-filename", "a/NEWS.md"]).findings(), typos_in(&["a/NEWS.md"]));
    assert_eq!(check(&["--stdin-filename", "quiet/NEWS.md"]).status, 0);
}

#[test]
fn finding_no_changelog_is_an_error_that_says_what_was_looked_for() {
    assert_fails(&with_typos(&["README.md"]).run(&[]), "no changelog found; looked for CHANGELOG, CHANGES, HISTORY");
}

#[test]
fn a_file_that_cannot_be_checked_fails_the_run_and_spares_the_others() {
    let run = with_typos(&["CHANGELOG.md", "NEWS.adoc"]).check(&["missing.md", "NEWS.adoc", "CHANGELOG.md"]);
    assert_eq!((run.status, run.findings()), (2, typos_in(&["CHANGELOG.md"])));
    assert!(run.stderr.contains("missing.md: cannot read it") && run.stderr.contains("AsciiDoc"), "{run:?}");
}

#[test]
fn concise_lines_are_ordered_by_path_line_and_column() {
    let project = Project::with(&[("b.md", TYPO), ("a.md", "- Stop teh timer of the the clock\n- Add teh tabs\n")]);
    let run = project.check(&["b.md", "a.md"]);
    let places: Vec<_> = run.stdout.lines().map(|line| line.split(": ").next().unwrap()).collect();
    assert_eq!(places, ["a.md:1:8", "a.md:1:21", "a.md:2:7", "b.md:1:8"]);
}

#[test]
fn select_and_ignore_take_rules_and_groups() {
    let project = Project::with(&[("NEWS.md", TWO_FAULTS)]);
    let (word, link) = ("NEWS.md:1 repeated-word", "NEWS.md:2 pr-link-mismatch");
    assert_eq!(project.check(&["--select", "repeated-word,links"]).findings(), [word, link]);
    assert_eq!(project.check(&["--select", "links"]).findings(), [link]);
    assert_eq!(project.check(&["--ignore", "links"]).findings(), [word]);
    assert_eq!(project.check(&["--select", "links", "--ignore", "pr-link-mismatch"]).status, 0);
    assert_eq!(project.check(&["--select", "title"]).findings(), ["NEWS.md:1 title"]);
    assert_fails(&project.check(&["--ignore", "tpyo"]), "did you mean `typo`?");
}

#[test]
fn fail_on_sets_the_status_and_hides_nothing() {
    let project =
        Project::with(&[("clean.md", CLEAN), ("warning.md", "- Stop the the timer\n"), ("error.md", TWO_FAULTS)]);
    for (file, statuses) in [("clean.md", [0, 0, 0]), ("warning.md", [1, 0, 0]), ("error.md", [1, 1, 0])] {
        let runs = ["warning", "error", "never"].map(|level| project.check(&[file, "--fail-on", level]));
        assert_eq!(runs.each_ref().map(|run| run.status), statuses, "{file}");
        assert_eq!(runs[0], project.check(&[file]));
        assert_eq!(runs[0].stdout, runs[2].stdout);
    }
}

#[test]
fn statistics_count_each_rule_and_stay_out_of_what_programs_read() {
    let project = Project::with(&[("NEWS.md", "- Stop teh timer\n- Add teh tabs\n")]);
    let has_count = |text: &str| text.lines().any(|line| line.split_whitespace().take(2).eq(["2", "typo"]));
    assert!(has_count(&project.run(&["--statistics"]).stdout));
    let concise = project.check(&["--statistics"]);
    assert!(has_count(&concise.stderr) && concise.findings().len() == 2, "{concise:?}");
}

#[test]
fn only_global_flags_may_stand_before_a_command() {
    let project = with_typos(&["CHANGELOG.md"]);
    project.write("quiet.toml", "rules.typo = 'off'");
    assert_fails(&project.run(&["--staged", "check"]), "`--staged` cannot stand before `check`");
    assert_fails(&project.run(&["--format", "pretty", "rules"]), "cannot stand before `rules`");
    assert_eq!(project.run(&["--color", "never", "--config", "quiet.toml", "check"]).status, 0);
    assert!(project.run(&["--preset", "fastapi", "check"]).stdout.contains("[title]"));
}

#[test]
fn output_is_refused_where_there_is_no_report() {
    let project = with_typos(&["CHANGELOG.md"]);
    for arguments in [&["--diff"][..], &["--write-baseline"], &["--fix", "-"]] {
        assert_fails(&project.check(&[&["--output", "report.txt"], arguments].concat()), "--output");
    }
}

#[test]
fn rules_lists_each_rule_with_its_state_in_the_project() {
    let project = Project::with(&[("changelint.toml", "[rules]\ntypo = 'off'\ntitle = 'error'")]);
    let listed = project.run(&["rules"]).stdout;
    for start in [["typo", "spelling", "off"], ["title", "style", "error"], ["pr-link-missing", "links", "warning"]] {
        assert!(listed.lines().any(|line| line.split_whitespace().take(3).eq(start)), "{start:?}:\n{listed}");
    }
}

#[test]
fn explain_prints_a_rule_with_its_parameters_and_examples() {
    let page = Project::new().run(&["explain", "section-unknown"]).stdout;
    assert!(["not in the project's list", "allowed = [", "### Fixes"].iter().all(|part| page.contains(part)), "{page}");
    assert_fails(&Project::new().run(&["explain", "section-unknwon"]), "did you mean `section-unknown`?");
}

#[test]
fn schema_describes_the_configuration_or_a_rule_file() {
    for (arguments, key) in [(&["schema"][..], "rule-folders"), (&["schema", "rule"], "check")] {
        let schema: serde_json::Value = serde_json::from_str(&Project::new().run(arguments).stdout).unwrap();
        assert!(schema["properties"][key]["description"].is_string(), "{key}");
    }
}
