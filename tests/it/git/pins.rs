//! The parts of a new entry's shape that `[convention]` pins.

use crate::support::Project;
use crate::support::history::*;

/// Its entries keep a habit of their own, which a pin overrules.
const BASE: &str = "# Changelog\n\n## Unreleased\n\n\
                    - Add a tab (#11)\n- Drop a tab (#12)\n- Show a tab (#13)\n- Keep a tab (#14)\n- Hide a tab (#15)\n";

fn pinned(pins: &str, entry: &str) -> Project {
    let project =
        repository(&[(FILE, BASE), ("changelint.toml", &format!("[convention]\nlinks = 'optional'\n{pins}"))]);
    project.write(FILE, with_entry(BASE, entry));
    project
}

#[test]
fn each_pin_fails_a_new_entry_and_has_its_fix() {
    for (pins, written, expected) in [
        ("bullet = '*'", "- Stop the timer (#20)", "* Stop the timer (#20)"),
        ("scope = 'forbidden'", "- ui: Stop the timer (#20)", "- Stop the timer (#20)"),
        ("capital = 'required'", "- ui: stop the timer (#20)", "- ui: Stop the timer (#20)"),
        ("capital = 'forbidden'", "- Stop the timer (#20)", "- stop the timer (#20)"),
        ("tense = 'past'", "- Stops the timer (#20)", "- Stopped the timer (#20)"),
        ("full-stop = 'required'", "- Stop the timer (#20)", "- Stop the timer. (#20)"),
        ("full-stop = 'after-wording'", "- Stop the timer", "- Stop the timer."),
        ("full-stop = 'at-end'", "- Stop the timer (#20)", "- Stop the timer (#20)."),
        ("full-stop = 'forbidden'", "- Stop the timer. (#20).", "- Stop the timer (#20)"),
        ("layout = '{link}: {wording} by {author}'", "- Stop it (#20, @octocat)", "- #20: Stop it by @octocat"),
        ("layout = '{wording} [{link}] by {author}'", "- Stop the timer (#20)", "- Stop the timer [#20]"),
        ("backticks = 'required'", "- Pass max_age to GitHub (#20)", "- Pass `max_age` to GitHub (#20)"),
        (r"backticks = ['(\w+) command']", "- Add the purge command (#20)", "- Add the `purge` command (#20)"),
    ] {
        let project = pinned(pins, written);
        assert_eq!(reported(project.check(&["--since", "main"])), ["CHANGELOG.md:5 entry-convention"], "{pins}");
        project.check(&["--since", "main", "--fix", "--unsafe-fixes", "--select", "entry-convention"]);
        assert_eq!(project.read(FILE), with_entry(BASE, expected));
        assert_clean(project.check(&["--since", "main", "--select", "entry-convention,entry-shape"]));
    }
    let run = pinned("scope = 'required'", "- Stop the timer (#20)").check(&["--since", "main"]);
    assert_eq!(reported(run), ["CHANGELOG.md:5 entry-convention"]);
}

#[test]
fn old_entries_and_optional_parts_are_left_alone() {
    assert_clean(pinned("tense = 'past'", "- Stopped the timer (#20)").check(&[]));
    assert_clean(pinned("full-stop = 'required'", "- Stop the timer (#20).").check(&["--since", "main"]));
    assert_clean(pinned("tense = 'optional'", "- Stopped the timer (#20)").check(&["--since", "main"]));
    let learned = pinned("tense = 'learn'", "- Stopped the timer (#20)").check(&["--since", "main"]);
    assert_eq!(learned.findings(), ["CHANGELOG.md:5 entry-shape"]);
}

#[test]
fn a_release_is_not_held_to_them_in_the_words_of_others() {
    let project = pinned("tense = 'past'", "");
    project.write(FILE, released(&with_entry(BASE, "- Stop the timer (#20, @octocat)\n- Pin a tab")));
    assert_eq!(reported(project.check(&["--since", "main"])), ["CHANGELOG.md:8 entry-convention"]);
}

#[test]
fn a_wrong_value_names_the_right_ones() {
    for (pins, cause) in [
        ("tense = 'future'", "`imperative`, `present`, `past`"),
        ("layout = '{text} ({link})'", "{wording} ({link})"),
        ("layout = '{wording} ({link}).'", "`full-stop`"),
        ("backticks = ['(']", "invalid pattern"),
        ("backticks = 'always'", "a list of patterns"),
    ] {
        assert_fails(pinned(pins, "").check(&[]), &[cause]);
    }
}

#[test]
fn the_kubernetes_preset_asks_of_a_note_what_its_release_team_would() {
    let note = |text: &str| format!("```release-note\n{text}\n```\n");
    let project =
        Project::with(&[("body.md", &note("promote the LidBudget feature gate, and --lid-timeout, for a PodGroup"))]);
    let flags = ["--preset", "kubernetes", "--pr-body", "body.md"];
    assert_eq!(reported(project.check(&flags)), ["body.md:2 entry-convention"]);
    let lower_case = Project::with(&[("body.md", &note("added a timer."))]);
    assert_eq!(reported(lower_case.check(&flags)), ["body.md:2 entry-convention"]);
    assert_clean(project.check(&[&flags[..], &["--fix", "--unsafe-fixes"]].concat()));
    assert_eq!(
        project.read("body.md"),
        note("Promoted the `LidBudget` feature gate, and `--lid-timeout`, for a PodGroup.")
    );
}
