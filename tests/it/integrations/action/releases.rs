//! The check before a release, and the history that it takes.

use super::forge::{Event, Forge, assert_annotates, assert_stops};
use crate::support::Run;

const TAG: &str = "refs/tags/v1.1.0";
const FIRST: &str = "## 1.0.0\n\n- Trim spaces from titles (#12)\n- Show it all (#11)\n- Wrap long lines (#10)\n";
const SECOND: &str = "## 1.1.0\n\n- Keep the scroll position (#15)\n- Add a dark theme (#14)\n\n";

/// The tag v1.1.0 is checked out. Its changelog leaves out one pull request, and its manifest declares `version`.
fn tagged(version: &str) -> Forge {
    let forge = Forge::new();
    forge.origin(&["config", "uploadpack.allowFilter", "true"]);
    forge.commit_file("CHANGELOG.md", &format!("# Changelog\n\n{FIRST}"));
    forge.origin(&["tag", "v1.0.0"]);
    for title in ["Add a dark theme (#14)", "Keep the scroll position (#15)", "Stop the timer (#16)"] {
        forge.project.write("origin/timer.c", title);
        forge.origin(&["add", "--all"]);
        forge.origin(&["commit", "--message", title]);
    }
    forge.project.write("origin/package.json", format!(r#"{{"name": "widget", "version": "{version}"}}"#));
    forge.commit_file("CHANGELOG.md", &format!("# Changelog\n\n{SECOND}{FIRST}"));
    forge.origin(&["tag", "--message=Release", "v1.1.0"]);
    forge.check_out("main");
    // actions/checkout leaves a plain tag in place of an annotated one.
    forge.work(&["tag", "v1.1.0"]);
    forge
}

fn run(forge: &Forge, inputs: &[(&str, &str)]) -> Run {
    forge.run(&Event { file: "push-new-branch", base: "", head: "" }, TAG, inputs)
}

#[test]
fn a_release_check_fetches_commits_and_tags_but_no_old_files() {
    let forge = tagged("1.1.0");
    let run = run(&forge, &[("release", "true")]);
    assert!(run.status == 0 && run.stdout.contains("Stop the timer"), "{run:?}");
    assert_eq!(forge.work(&["tag"]), "v1.0.0\nv1.1.0");
    assert!(forge.work(&["rev-list", "--objects", "--missing=print", "HEAD"]).contains("\n?"));
}

#[test]
fn the_release_is_the_input_or_the_pushed_tag_or_the_manifests_version() {
    let forge = tagged("1.2.0");
    let pushed = run(&forge, &[("release", "true")]);
    assert!(pushed.status == 1 && pushed.stdout.contains("manifest-mismatch"), "{pushed:?}");
    assert!(!pushed.stdout.contains("release-unfinished"), "{pushed:?}");
    let named = run(&forge, &[("release", "1.3.0")]);
    assert!(named.stdout.contains("release-unfinished") && named.stdout.contains("1.3.0"), "{named:?}");
    let event = Event { file: "workflow_dispatch", base: "", head: "" };
    let declared = forge.run(&event, "refs/heads/main", &[("release", "true")]);
    assert!(declared.stdout.contains("release-unfinished") && declared.stdout.contains("1.2.0"), "{declared:?}");
    assert_stops(&run(&forge, &[("release", "soon")]), "soon");
    assert_stops(&run(&forge, &[("release", "true"), ("require-entry", "true")]), "require-entry");
    assert_stops(&run(&forge, &[("release", "true"), ("pr-body", "true")]), "pr-body");
}

#[test]
fn a_check_of_the_history_fetches_all_of_it() {
    let forge = tagged("1.1.0");
    let run = run(&forge, &[("only-new", "false"), ("args", "--history")]);
    assert_annotates(&run, 0, &[]);
    assert_eq!(run.stderr, "");
    assert_eq!(forge.work(&["rev-parse", "--is-shallow-repository"]), "false");
}
