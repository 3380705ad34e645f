//! A conflict in which both sides only add entries keeps both.

use super::*;

const OURS: &str = "- Stop the timer (#20)\n";
const THEIRS: &str = "- Add a dark theme (#19)\n  - With more contrast\n";
const OLD: &str = "- Wrap long lines (#18)\n";

fn changelog(lines: &str) -> String {
    format!("# Changelog\n\n## Unreleased\n\n{lines}{}", entries("- WORDS (#NUM)"))
}

fn conflict(ours: &str, base: Option<&str>, theirs: &str) -> String {
    let base = base.map(|base| format!("||||||| 3d90c1e\n{base}")).unwrap_or_default();
    format!("<<<<<<< HEAD\n{ours}{base}=======\n{theirs}>>>>>>> main\n")
}

fn fixed(text: &str, flags: &[&str]) -> (i32, String) {
    let project = Project::with(&[(FILE, text)]);
    (project.check(flags).status, project.read(FILE))
}

#[test]
fn both_sides_are_kept_by_an_unsafe_fix() {
    let (with_ours, with_theirs) = ([OURS, OLD].concat(), [THEIRS, OLD].concat());
    for (conflict, merged) in [
        (conflict(OURS, None, THEIRS), [OURS, THEIRS].concat()),
        (conflict(OURS, Some(""), THEIRS), [OURS, THEIRS].concat()),
        (conflict(&with_ours, None, &with_theirs), [OURS, OLD, THEIRS].concat()),
        (conflict(&with_ours, Some(OLD), &with_theirs), [OURS, OLD, THEIRS].concat()),
        (
            conflict("- Mend tab 20 (#20)\n", None, "- Mend tab 19 (#19)\n"),
            "- Mend tab 20 (#20)\n- Mend tab 19 (#19)\n".into(),
        ),
    ] {
        for line_end in ["\n", "\r\n"] {
            let text = changelog(&conflict).replace('\n', line_end);
            assert_eq!(fixed(&text, &["--fix"]), (1, text.clone()));
            assert_eq!(fixed(&text, &GUESS), (0, changelog(&merged).replace('\n', line_end)));
        }
    }
}

#[test]
fn each_conflict_of_a_file_is_judged_by_itself() {
    let other = conflict("### Fixed\n", None, "### Added\n");
    let (_, text) = fixed(&changelog(&[&conflict(OURS, None, THEIRS), OLD, &other].concat()), &GUESS);
    assert_eq!(text, changelog(&[OURS, THEIRS, OLD, &other].concat()));
}

#[test]
fn any_other_conflict_gets_no_fix() {
    for conflict in [
        conflict(OURS, None, "- Stop the timers at once (#20)\n"),
        conflict("- Stop the timer when a tab closes\n", None, "- Stop the clock when a tab closes\n"),
        conflict(OURS, Some(OLD), THEIRS),
        conflict(OURS, None, ""),
        conflict(OURS, None, &format!("## 1.1.0\n\n{THEIRS}")),
        conflict("  at once (#20)\n", None, THEIRS),
        conflict("- Stop the timer\n", None, "- Add a theme\n") + "  when a tab closes (#20)\n",
        format!("<<<<<<< HEAD\n{OURS}>>>>>>> main\n"),
    ] {
        let text = changelog(&conflict);
        assert_eq!(fixed(&text, &[&GUESS[..], &["--select", "conflict-marker"]].concat()), (1, text));
    }
}
