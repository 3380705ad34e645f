//! Checkouts other than the default one, and trial merges that differ from their pull request.

use super::forge::{BAD, CHANGELOG, Event, Forge, GOOD, MERGE_REF, assert_annotates};
use crate::support::Run;

const MAIN: &str = "refs/heads/main";
const OTHERS: &str = "- Keep tabs seperate (#18)\n- Mute a tab (#17)\n- Pin a window (#16)";

/// Commits `entry` as line 8 of the changelog, away from where others add theirs.
fn append_entry(forge: &Forge, entry: &str) -> String {
    forge.commit_file("CHANGELOG.md", &CHANGELOG.replace("(#13)\n", &format!("(#13)\n{entry}\n")))
}

#[test]
fn annotations_and_the_summary_count_the_lines_of_the_pull_request() {
    for line_ends in ["false", "true"] {
        let forge = Forge::new();
        let (base, head) = forge.open_pull_request(|forge| append_entry(forge, BAD));
        forge.commit_entry(OTHERS);
        forge.merge();
        forge.project.git(&["config", "--global", "core.autocrlf", line_ends]);
        forge.check_out(MERGE_REF);
        let event = Event { file: "pull_request", base: &base, head: &head };
        let run = forge.run(&event, MERGE_REF, &[("sarif-file", "found.sarif")]);
        assert_annotates(&run, 1, &["CHANGELOG.md:8 typo"]);
        assert!(run.stdout.contains("line=8,endLine=8,col=26,endColumn=33"), "{run:?}");
        assert!(forge.project.read("summary.md").contains("Line 8,"));

        // Code scanning is given the trial merge, and moves its alerts by itself.
        let sarif: serde_json::Value = serde_json::from_str(&forge.project.read("work/found.sarif")).unwrap();
        assert_eq!(sarif["runs"][0]["results"][1]["locations"][0]["physicalLocation"]["region"]["startLine"], 11);

        // The fault that only main has goes where the pull request would have it.
        let whole = forge.run(&event, MERGE_REF, &[("only-new", "false")]);
        assert_annotates(&whole, 1, &["CHANGELOG.md:5 typo", "CHANGELOG.md:8 typo", "CHANGELOG.md:13 typo"]);
    }
}

#[test]
fn the_patch_in_the_summary_applies_to_the_pull_request() {
    let forge = Forge::new();
    let (base, head) = forge.open_pull_request(|forge| append_entry(forge, "- Stop when we recieve a\treply (#XXXX)"));
    forge.commit_entry(OTHERS);
    forge.check_out(&forge.merge());
    assert_eq!(forge.run(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]).status, 1);
    let summary = forge.project.read("summary.md");
    forge.project.write("fix.patch", summary.split_once("```diff\n").unwrap().1.strip_suffix("```\n").unwrap());
    forge.origin(&["switch", "--detach", &head]);
    forge.origin(&["apply", "../fix.patch"]);
    let mended = CHANGELOG.replace("(#13)\n", "(#13)\n- Stop when we receive a\treply (#42)\n");
    assert_eq!(forge.project.read("origin/CHANGELOG.md"), mended);
}

#[test]
fn a_merged_pull_request_answers_for_what_it_landed() {
    let squash: &[&str] = &["merge", "--squash", "refs/pull/42/head"];
    let rebase: &[&str] = &["cherry-pick", "refs/pull/42/head~2", "refs/pull/42/head~1"];
    for landing in [squash, rebase] {
        let forge = Forge::new();
        let (base, head) = forge.open_pull_request(|forge| {
            append_entry(forge, BAD);
            forge.commit_file("timer.c", "int timer;\n")
        });
        forge.commit_entry(OTHERS);
        forge.origin(&["commit", "--amend", "--message=Someone else's work"]);
        forge.origin(landing);
        if landing == squash {
            forge.commit();
        }
        forge.check_out(MAIN);
        let mut step = forge.step(&Event { file: "pull_request", base: &base, head: &head }, MAIN, &[]);
        assert_annotates(&Run::of(&mut step, b""), 1, &["CHANGELOG.md:11 typo"]);
    }
}

#[test]
fn a_checkout_that_belongs_to_another_user_is_read() {
    let forge = Forge::new();
    let (base, head) = forge.open_pull_request(|forge| forge.commit_entry(BAD));
    forge.check_out(&forge.merge());
    // The origin is a local folder too. That it can be fetched shows that the user's settings still hold.
    forge.project.git(&["config", "--global", "safe.directory", forge.project.path("origin/.git").to_str().unwrap()]);
    let settings = forge.project.git(&["config", "--global", "--list"]);
    let mut step = forge.step(&Event { file: "pull_request", base: &base, head: &head }, MERGE_REF, &[]);
    assert_annotates(&Run::of(step.env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"), b""), 1, &["CHANGELOG.md:5 typo"]);
    assert_eq!(forge.project.git(&["config", "--global", "--list"]), settings);
}

#[test]
fn a_sparse_checkout_is_checked_outside_its_cone_too() {
    for (entry, status, expected) in [(BAD, 1, ["lib/CHANGELOG.md:5 typo"].as_slice()), (GOOD, 0, &[])] {
        let forge = Forge::new();
        forge.commit_file("lib/CHANGELOG.md", CHANGELOG);
        let changed = CHANGELOG.replacen("- ", &format!("{entry}\n- "), 1);
        let (base, head) = forge.open_pull_request(|forge| forge.commit_file("lib/CHANGELOG.md", &changed));
        forge.check_out_sparsely(&forge.merge());
        let event = Event { file: "pull_request", base: &base, head: &head };
        assert_annotates(&forge.run(&event, MERGE_REF, &[("require-entry", "true")]), status, expected);
        assert!(!forge.project.path("work/lib").exists());
    }
}

#[test]
fn a_partial_checkout_fetches_its_files_with_the_token() {
    let forge = Forge::new();
    let (base, head) = forge.open_pull_request(|forge| forge.commit_entry(BAD));
    forge.check_out_sparsely(&forge.merge());
    // As a private repository, it answers only those who have the token. A local one is handed the environment.
    forge.project.write("upload-pack", "env | grep -q 'Authorization: Basic' && exec git upload-pack \"$@\"\n");
    let server = format!("sh '{}'", forge.project.path("upload-pack").display());
    forge.work(&["config", "remote.origin.uploadpack", &server]);
    let event = Event { file: "pull_request", base: &base, head: &head };
    assert_eq!(forge.run(&event, MERGE_REF, &[("token", "")]).status, 2);
    assert_annotates(&forge.run(&event, MERGE_REF, &[]), 1, &["CHANGELOG.md:5 typo"]);
}
