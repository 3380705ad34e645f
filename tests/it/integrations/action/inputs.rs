//! The inputs, the facts of a pull request, and what the step writes.

use super::forge::{BAD, Event, Forge, GOOD, MERGE_REF, assert_annotates, assert_stops};
use crate::support::Run;

const REQUIRE_ENTRY: &[(&str, &str)] = &[("require-entry", "true")];

/// A checked-out pull request.
struct Job {
    forge: Forge,
    base: String,
    head: String,
}

impl Job {
    fn new(change: impl FnOnce(&Forge) -> String) -> Self {
        let forge = Forge::new();
        let exemptions = "[changes]\nexempt-labels = ['no changelog']\nexempt-authors = ['dependabot[bot]']\n";
        forge.commit_file("changelint.toml", exemptions);
        let (base, head) = forge.open_pull_request(change);
        forge.check_out(&forge.merge());
        Self { forge, base, head }
    }

    fn run_on(&self, file: &str, inputs: &[(&str, &str)]) -> Run {
        self.forge.run(&Event { file, base: &self.base, head: &self.head }, MERGE_REF, inputs)
    }

    fn run(&self, inputs: &[(&str, &str)]) -> Run {
        self.run_on("pull_request", inputs)
    }
}

#[test]
fn an_entry_is_required_only_on_request_and_of_those_not_excused() {
    let job = Job::new(|forge| forge.commit_file("timer.c", "int timer;\n"));
    assert_annotates(&job.run(&[]), 0, &[]);
    let run = job.run(REQUIRE_ENTRY);
    assert!(run.status == 1 && run.stdout.contains("entry-required"), "{run:?}");
    for excused in ["pull_request-labelled", "pull_request-bot", "merge_group", "push"] {
        assert_annotates(&job.run_on(excused, REQUIRE_ENTRY), 0, &[]);
    }
    assert!(!job.forge.project.path("work/ran").exists(), "a label was run as a command");
}

#[test]
fn the_title_can_excuse_a_pull_request() {
    let job = Job::new(|forge| {
        forge.commit_file("changelint.toml", "[changes]\nexempt-titles = ['stop the']\n");
        forge.commit_file("timer.c", "int timer;\n")
    });
    let run = job.run(REQUIRE_ENTRY);
    assert!(run.status == 0 && !run.stdout.contains("entry-required"), "{run:?}");
}

#[test]
fn a_required_entry_cites_the_number_of_the_event() {
    assert_annotates(&Job::new(|forge| forge.commit_entry(GOOD)).run(REQUIRE_ENTRY), 0, &[]);
    let job = Job::new(|forge| forge.commit_entry("- Stop the timer (#43)"));
    assert_annotates(&job.run(REQUIRE_ENTRY), 1, &["CHANGELOG.md:5 entry-wrong-pr"]);
}

#[test]
fn inputs_choose_what_is_reported_and_what_fails() {
    let job = Job::new(|forge| forge.commit_entry(BAD));
    assert_annotates(&job.run(&[("only-new", "false")]), 1, &["CHANGELOG.md:5 typo", "CHANGELOG.md:13 typo"]);
    assert_annotates(&job.run(&[("fail-on", "never")]), 0, &["CHANGELOG.md:5 typo"]);
    assert_annotates(&job.run(&[("args", "--ignore\n  typo\r\n\n--force-exclude\n")]), 0, &[]);
}

#[test]
fn paths_are_taken_as_written() {
    let name = "-my notes $(touch ran) *.md";
    let job = Job::new(|forge| {
        forge.commit_entry(BAD);
        forge.commit_file(name, &format!("## 1.0.0\n\n{BAD}\n"))
    });
    assert_annotates(&job.run(&[("paths", &format!("{name}\n"))]), 1, &[&format!("{name}:3 typo")]);
    assert!(!job.forge.project.path("work/ran").exists());
}

#[test]
fn the_summary_and_the_sarif_file_hold_more_findings_than_github_annotates() {
    let entries: Vec<_> = (0..12).map(|number| format!("- Stop timer {number} (#XXXX)")).collect();
    let job = Job::new(|forge| forge.commit_entry(&entries.join("\n")));
    assert_eq!(job.run(&[("sarif-file", "found here.sarif")]).status, 1);
    assert_eq!(job.forge.project.read("summary.md").matches("(`pr-link-placeholder`)").count(), 12);
    let sarif: serde_json::Value = serde_json::from_str(&job.forge.project.read("work/found here.sarif")).unwrap();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    assert_eq!(results.iter().filter(|result| result["ruleId"] == "pr-link-placeholder").count(), 12);
}

#[test]
fn the_sarif_file_keeps_the_old_findings_which_fail_nothing() {
    let job = Job::new(|forge| forge.commit_entry(GOOD));
    assert_annotates(&job.run(&[("sarif-file", "found.sarif"), ("args", "--require-entry")]), 0, &[]);
    assert!(job.forge.project.read("work/found.sarif").contains("`mesage`"));
}

#[test]
fn a_fix_mends_the_copy_but_does_not_pass_the_commit() {
    let job = Job::new(|forge| forge.commit_entry(BAD));
    assert_annotates(&job.run(&[("args", "--fix\n--unsafe-fixes")]), 1, &["CHANGELOG.md:5 typo"]);
    assert!(job.forge.project.read("summary.md").contains("`recieve`"));
    let mended = job.forge.project.read("work/CHANGELOG.md");
    assert!(mended.contains("we receive") && mended.contains("mesage"));
}

#[test]
fn a_note_fails_only_if_the_input_or_the_configuration_says_so() {
    for (setting, input, status) in [("", "", 0), ("", "note", 1), ("fail-on = 'note'", "", 1)] {
        let job = Job::new(|forge| {
            forge.commit_file("changelint.toml", &format!("rules.typo = 'note'\n{setting}"));
            forge.commit_entry(BAD)
        });
        let inputs = [("fail-on", input)];
        let run = job.run(if input.is_empty() { &[] } else { &inputs });
        assert_annotates(&run, status, &["CHANGELOG.md:5 typo"]);
        assert!(run.stdout.starts_with("::notice "), "{run:?}");
    }
}

#[test]
fn a_bad_input_stops_the_step_and_is_named() {
    let job = Job::new(|forge| forge.commit_entry(GOOD));
    assert_stops(&job.run(&[("only-new", "yes")]), "only-new must be true or false");
    assert_stops(&job.run(&[("require-entry", "true"), ("only-new", "false")]), "require-entry");
    assert_stops(&job.run(&[("fail-on", "sometimes")]), "sometimes");
    assert_stops(&job.run(&[("paths", "MISSING.md")]), "MISSING.md");
    assert_stops(&job.run(&[("sarif-file", "CHANGELOG.md/found.sarif")]), "found.sarif");
}

#[test]
fn a_broken_configuration_is_one_annotation_whatever_it_says() {
    let job = Job::new(|forge| forge.commit_file("changelint.toml", "::warning::100% forged\n"));
    let run = job.run(&[]);
    assert_stops(&run, "100%25 forged");
    assert_eq!((run.stdout.as_str(), run.stderr.lines().count()), ("", 1));
}

#[test]
fn a_path_that_the_pull_request_has_made_a_link_to_gits_files_is_refused() {
    let job = Job::new(|forge| forge.commit_entry(GOOD));
    std::os::unix::fs::symlink(".git/config", job.forge.project.path("work/NEWS.md")).unwrap();
    assert_stops(&job.run(&[("paths", "NEWS.md"), ("only-new", "false")]), "leads out of the project");
}
