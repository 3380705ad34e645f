//! The release note in a pull request's description.

use serde_json::json;

use super::forge::{Event, Forge, MERGE_REF, assert_annotates, assert_stops};
use crate::support::Run;

const TEMPLATE: &str = "What does this change?\n\n```release-note\n\n```\n";
const CHANGELOG: &str = "\
# v1.30.0

## Changes by Kind

### Feature

- Promoted `ValidatingAdmissionPolicy` to beta. (#101, @octocat) [SIG API Machinery]
- Added metrics to `ValidatingAdmissionPolicy`. (#102, @hubot) [SIG API Machinery]
- Made `ValidatingAdmissionPolicy` check types. (#103, @octocat) [SIG API Machinery]
";
const SLIP: &str = "Promoted `ValidtaingAdmissionPolicy` to GA.";

/// An open pull request, with its note in the event's file. The description around the note has a typo and commands.
struct Job {
    forge: Forge,
    base: String,
    head: String,
}

impl Job {
    /// It changes only code.
    fn new(template: &str, note: Option<&str>) -> Self {
        let job = Self::changing(template, note, "timer.go", "package timer\n");
        job.forge.check_out(MERGE_REF);
        job
    }

    /// It is not yet checked out.
    fn changing(template: &str, note: Option<&str>, path: &str, text: &str) -> Self {
        let forge = Forge::new();
        forge.origin(&["rm", "CHANGELOG.md"]);
        forge.project.write("origin/.github/PULL_REQUEST_TEMPLATE.md", template);
        forge.commit_file("CHANGELOG/CHANGELOG-1.30.md", CHANGELOG);
        let (base, head) = forge.open_pull_request(|forge| forge.commit_file(path, text));
        forge.merge();
        let body = note.map(|it| format!("Mend teh $(touch ran) `touch ran`\r\n\r\n```release-note\r\n{it}\r\n```"));
        forge.project.write("event.json", json!({ "pull_request": { "body": body } }).to_string());
        Self { forge, base, head }
    }

    fn run_on(&self, file: &str, inputs: &[(&str, &str)]) -> Run {
        let mut step = self.forge.step(&Event { file, base: &self.base, head: &self.head }, MERGE_REF, inputs);
        let run = Run::of(step.env("GITHUB_EVENT_PATH", self.forge.project.path("event.json")), b"");
        assert!(!self.forge.project.path("work/ran").exists());
        run
    }

    fn run(&self, inputs: &[(&str, &str)]) -> Run {
        self.run_on("pull_request", inputs)
    }
}

#[test]
fn a_slip_in_the_note_fails_where_the_template_or_the_input_asks_for_one() {
    for (template, input) in [(TEMPLATE, "auto"), ("", "true")] {
        let job = Job::new(template, Some(SLIP));
        let run = job.run(&[("pr-body", input)]);
        assert_annotates(&run, 1, &["<description>:4 identifier-typo"]);
        for report in [run.stdout, job.forge.project.read("summary.md")] {
            assert!(report.contains("`ValidtaingAdmissionPolicy`"), "{report}");
        }
    }
}

#[test]
fn elsewhere_the_description_is_not_read() {
    assert_annotates(&Job::new("What does this change?\n", Some(SLIP)).run(&[]), 0, &[]);
    let job = Job::new(TEMPLATE, Some(SLIP));
    assert_annotates(&job.run(&[("pr-body", "false")]), 0, &[]);
    assert_annotates(&job.run_on("merge_group", &[("pr-body", "true"), ("require-entry", "true")]), 0, &[]);
    assert_stops(&job.run(&[("pr-body", "yes")]), "pr-body must be");
}

#[test]
fn a_note_or_none_is_the_required_entry() {
    for (note, status) in [(Some("Added a timer."), 0), (Some("NONE"), 0), (Some(""), 1), (None, 1)] {
        let run = Job::new(TEMPLATE, note).run(&[("require-entry", "true")]);
        assert_eq!(run.status, status, "{note:?}: {run:?}");
    }
}

#[test]
fn the_changelog_is_still_checked_and_alone_is_patched_scanned_and_fixed() {
    let path = "CHANGELOG/CHANGELOG-1.30.md";
    // The patch holds only safe fixes, such as that of the link.
    let changelog = CHANGELOG.replace("to beta", "to teh [beta](https:/example.com)");
    let job = Job::changing(TEMPLATE, Some("Stopped teh [timer](https:/example.com)."), path, &changelog);
    job.forge.check_out(MERGE_REF);
    let expected = [
        "<description>:4 typo",
        "<description>:4 link-syntax",
        &format!("{path}:7 typo"),
        &format!("{path}:7 link-syntax"),
    ];
    assert_annotates(&job.run(&[("only-new", "false")]), 1, &expected);
    assert_annotates(&job.run(&[("sarif-file", "found.sarif"), ("args", "--fix\n--unsafe-fixes")]), 1, &expected);
    let read = |file: &str| job.forge.project.read(file);
    assert_eq!(read("summary.md").matches("\n+++ ").count(), 1);
    assert!(!read("summary.md").contains("+++ b/<description>"));
    assert!(!read("work/found.sarif").contains("description%3E"));
    assert!(read(&format!("work/{path}")).contains("to the [beta](https://example.com)"));
}

#[test]
fn a_template_outside_a_sparse_checkout_is_fetched_or_else_the_step_stops() {
    let job = Job::changing("", Some("Stopped teh timer."), "docs/pull_request_template.md", TEMPLATE);
    job.forge.check_out_sparsely(MERGE_REF);
    job.forge.work(&["config", "remote.origin.uploadpack", "false"]);
    assert_stops(&job.run(&[("only-new", "false")]), "template");
    job.forge.work(&["config", "--unset", "remote.origin.uploadpack"]);
    assert_annotates(&job.run(&[]), 1, &["<description>:4 typo"]);
}

#[test]
fn on_windows_the_description_keeps_its_line_ends() {
    let job = Job::new(TEMPLATE, Some("Stopped teh timer."));
    // As jq does there, this one writes LF as CRLF unless it gets the flag.
    let script =
        "#!/bin/bash\nPATH=${PATH#*:}\n[[ $1 == --binary ]] && exec jq \"${@:2}\"\njq \"$@\" | sed 's/$/\\r/'\n";
    job.forge.project.write("bin/jq", script);
    assert_eq!(Run::of(job.forge.project.command("chmod").args(["+x", "bin/jq"]), b"").status, 0);
    let mut step = job.forge.step(&Event { file: "pull_request", base: &job.base, head: &job.head }, MERGE_REF, &[]);
    let path = step.get_envs().find_map(|(name, value)| value.filter(|_| name == "PATH")).unwrap().display();
    let path = format!("{}:{path}", job.forge.project.path("bin").display());
    step.envs([("PATH", &*path), ("RUNNER_OS", "Windows")])
        .env("GITHUB_EVENT_PATH", job.forge.project.path("event.json"));
    assert_annotates(&Run::of(&mut step, b""), 1, &["<description>:4 typo"]);
}
