//! An entry that a release has overtaken moves to the unreleased changes.

use super::*;

const NEW: &str = "- Stop the timer (#42)\n";

/// In a text, `LIST` stands for the old entries. `+` starts the lines that the change adds, and `>` those of the fix.
#[track_caller]
fn assert_moves_in(path: &str, text: &str, line_end: &str) {
    let text = text.replace("LIST", &entries("- WORDS (#NUM)")).replace("NEW", NEW);
    let with = |sign: char| {
        let lines = text.lines().filter(|line| line.starts_with(sign) || !line.starts_with(['+', '>']));
        lines.map(|line| line.strip_prefix(sign).unwrap_or(line).to_owned() + line_end).collect::<String>()
    };
    let project = change_at(path, &with('\0'), &with('+'));
    check(&project, &["--fix"]);
    assert_eq!(project.read(path), with('+'));
    assert_eq!(guessed(&project, path, &[]), with('>'));
}

#[track_caller]
fn assert_moves(text: &str) {
    ["\n", "\r\n"].iter().for_each(|line_end| assert_moves_in(FILE, text, line_end));
}

#[test]
fn it_goes_under_its_section_which_is_made_if_need_be() {
    assert_moves("## Unreleased\n\n>### Fixed\n>\n>NEW>\n## 1.1.0 - 2025-03-01\n\n### Fixed\n\nLIST+NEW");
    assert_moves(
        "## Unreleased\n\n### Bug fixes\n\n>NEW- Wrap lines (#17)\n\n## 1.1.0 - 2025-03-01\n\n### Fixed\n\n+NEWLIST",
    );
    assert_moves("## Unreleased\n\n>NEW>\n## 1.1.0 - 2025-03-01\n\n+NEWLIST");
}

#[test]
fn a_new_section_keeps_the_order_of_the_old_ones() {
    assert_moves(
        "## Unreleased\n\n>### Added\n>NEW>\n### Fixed\n- Wrap lines (#18)\n\n## 1.1.0 - 2025-03-01\n\n\
         ### Added\n+NEW- Add a theme (#17)\n\n### Fixed\nLIST",
    );
}

#[test]
fn a_section_that_came_with_it_goes_with_it() {
    assert_moves(
        "## Unreleased\n\n>### Fixed\n>\n>NEW>\n## 1.1.0 - 2025-03-01\n\n### Added\n\nLIST\n+### Fixed\n+\n+NEW+\n\
         ## 1.0.0 - 2025-01-01\n\n- Add tabs (#1)\n",
    );
}

#[test]
fn a_missing_heading_takes_the_form_of_the_newest() {
    assert_moves("# Changelog\n\n>### [Unreleased]\n>\n>NEW>\n### [1.1.0] - 2025-03-01\n\nLIST+NEW");
    assert_moves(">Unreleased\n>==========\n>\n>NEW>\n1.1.0 (2025-03-01)\n==================\n\nLIST+NEW");
    assert_moves(">## Unreleased\n>\n>NEW>\n<a name=\"1.1.0\"></a>\n## 1.1.0 - 2025-03-01\n\nLIST+NEW");
    assert_moves(
        "## 1.0.0 - 2025-01-01\n\n- Add tabs (#1)\n\n## 1.1.0 - 2025-03-01\n\n+NEWLIST>\n>## Unreleased\n>\n>NEW",
    );
    let text = "News\n====\n\n>Unreleased\n>----------\n>\n>Fixed\n>~~~~~\n>\n>NEW>\n.. _v1.1.0:\n\n\
                1.1.0 (2025-03-01)\n------------------\n\nFixed\n~~~~~\n\nLIST+NEW";
    assert_moves_in("NEWS.rst", text, "\n");
}

#[test]
fn it_keeps_its_lines_and_so_does_all_between() {
    assert_moves(
        "## Unreleased  \n\n>- Stop the timer  \n>  at once (#42)\n>  - Also the clock\n>\n## 1.1.0 - 2025-03-01\n\n\
         Thanks to all,  \nand\u{a0}read on.\n\nLIST+- Stop the timer  \n+  at once (#42)\n+  - Also the clock\n",
    );
}

#[test]
fn many_entries_move_in_one_fix_and_a_forgotten_one_stays() {
    let forgotten = "- Wrap lines (#9) <!-- changelint-ignore entry-in-released-version -->\n";
    let release =
        |number: u32, new: &str| format!("\n## 1.{number}.0 - 2025-03-01\n\n{new}- Add theme {number} (#{number})\n");
    let new = |number: u32| format!("- Stop timer {number} (#42)\n");
    let releases = |new: &dyn Fn(u32) -> String| (10..40).rev().map(|it| release(it, &new(it))).collect::<String>();
    let old = releases(&|_| String::new());
    let project = change(&format!("## Unreleased\n{old}"), &format!("## Unreleased\n{}{forgotten}", releases(&new)));
    let moved: String = (10..40).rev().map(new).collect();
    assert_eq!(guessed(&project, FILE, &[]), format!("## Unreleased\n\n{moved}{old}{forgotten}"));
}

#[test]
fn a_release_whose_heading_is_plain_text_loses_no_entry_and_fixing_settles() {
    let base =
        format!("1.0.1 (2025-02-01)\n\n{}\n## 1.0.0 - 2025-01-01\n\n- Add tabs (#1)\n", entries("- WORDS (#NUM)"));
    let oldest_first = "## 1.0.0 - 2025-01-01\n\n- Add tabs (#1)\n\n1.0.1 (2025-02-01)\n\n- Pin a tab (#2)\n";
    for base in [base.as_str(), oldest_first] {
        let project = change(base, &format!("{base}{NEW}"));
        let run = check(&project, &GUESS);
        assert!(run.status < 2 && project.read(FILE).matches(NEW).count() == 1, "{run:?}");
    }
}
