//! The format for people: windows, underlines and colour.

use crate::support::{BINARY, Project, Run};

const MISMATCH: &str = "([#12](https://github.com/acme/widget/pull/21))";

fn pretty(entries: &str) -> String {
    Project::with(&[("CHANGELOG.md", &format!("## 1.0.0\n\n{entries}\n"))]).run(&[]).stdout
}

/// The source row with this number and the row under it, without their gutters.
fn rows(output: &str, number: usize) -> (&str, &str) {
    let mut rows = output.lines().skip_while(|line| !line.trim_start().starts_with(&format!("{number} │")));
    let mut next = || rows.next().and_then(|row| row.split_once("│ ")).unwrap_or_else(|| panic!("{output}")).1;
    (next(), next())
}

/// What stands above `mark` in a row of characters that are each one cell wide.
fn above((source, underline): (&str, &str), mark: char) -> String {
    source.chars().zip(underline.chars()).filter(|&(_, under)| under == mark).map(|(shown, _)| shown).collect()
}

#[test]
fn a_finding_shows_its_place_its_evidence_and_its_fix() {
    let expected = "\
error[entry-duplicate]: this entry is an exact copy of an earlier one
  ┌─ CHANGELOG.md:6:3
  │
3 │ - Stop the timer
  │   -------------- the first copy
  ·
6 │ - Stop the timer
  │   ^^^^^^^^^^^^^^
  │
  = fix: `--fix --unsafe-fixes` mends this

Found 1 error in 1 file. 1 can be fixed with --fix --unsafe-fixes.
";
    assert_eq!(pretty("- Stop the timer\n- Add a theme\n- Wind the clock\n- Stop the timer"), expected);
}

#[test]
fn a_long_line_is_cut_around_the_fault_and_keeps_its_true_column() {
    let filler = "Wind the clock. ".repeat(62);
    let output = pretty(&format!("- {filler}Stop teh timer. {filler}"));
    assert!(output.contains("CHANGELOG.md:3:1000\n"), "{output}");
    let rows = rows(&output, 3);
    assert!(rows.0.starts_with('…') && rows.0.ends_with('…') && rows.0.chars().count() <= 200, "{output}");
    assert_eq!(above(rows, '^'), "teh");
}

#[test]
fn a_line_is_shown_whole_if_it_fits_and_is_never_cut_in_an_underline() {
    let underlined = |clauses: usize| {
        let entry = format!("- First {}last", "wind the clock, ".repeat(clauses));
        above(rows(&pretty(&format!("{entry}\n{entry}")), 4), '^')
    };
    assert_eq!(underlined(10), format!("First {}last", "wind the clock, ".repeat(10)));
    let cut = underlined(120);
    assert!(cut.starts_with("First") && cut.ends_with('…') && cut.matches('…').count() == 1, "{cut}");
}

#[test]
fn two_labels_on_one_line_each_keep_their_place() {
    for middle in [String::new(), "/a".repeat(40)] {
        let link = MISMATCH.replace("github.com/acme/widget/pull", &format!("gitlab.com/acme{middle}/widget/-/issues"));
        let output = pretty(&format!("- {}{link}", "Wind the clock. ".repeat(120)));
        assert_eq!(above(rows(&output, 3), '^'), "12", "{output}");
        assert_eq!(above(rows(&output, 3), '-'), "21", "{output}");
    }
}

#[test]
fn the_underline_counts_cells_and_the_column_counts_characters() {
    let cases =
        [("🎉", 2), ("日本語", 6), ("cafe\u{301}", 4), ("A\tB", 3), ("👍🏽", 2), ("⚠\u{fe0f}", 1), ("A\u{a0}B", 3)];
    for (text, cells) in cases {
        let output = pretty(&format!("- {text} Stop teh timer"));
        assert_eq!(rows(&output, 3).1, " ".repeat(cells + 8) + "^^^", "{output}");
        assert!(output.contains(&format!("CHANGELOG.md:3:{}\n", text.chars().count() + 9)), "{output}");
    }
}

#[test]
fn line_ends_do_not_change_the_output() {
    let text = format!("## 1.0.0\n\n- Stop teh timer {MISMATCH}\n- Add a\n  theme\n- Add a\n  theme");
    let output = |end| Project::with(&[("CHANGELOG.md", &text.replace('\n', end))]).run(&[]).stdout;
    assert!(output("\n").contains("Found 3 errors"));
    assert_eq!([output("\r\n"), output("\r")], [output("\n"), output("\n")]);
}

#[test]
fn the_flag_outranks_the_environment_in_choosing_colour() {
    let project = Project::with(&[("CHANGELOG.md", "- Stop teh timer\n")]);
    let is_colored = |arguments: &[&str], variables: &[&str]| {
        let mut command = project.command(BINARY);
        Run::of(command.args(arguments).envs(variables.iter().map(|name| (name, "1"))), b"").stdout.contains('\x1b')
    };
    assert!(!is_colored(&[], &[]));
    assert!(is_colored(&[], &["CLICOLOR_FORCE"]));
    assert!(!is_colored(&[], &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(is_colored(&["--color", "always"], &["NO_COLOR"]));
    assert!(!is_colored(&["--color", "never"], &["CLICOLOR_FORCE"]));
    assert!(!is_colored(&["--color", "always", "--format", "concise"], &[]));
}
