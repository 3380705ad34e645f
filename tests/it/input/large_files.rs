//! Files far beyond real use are still checked to their end. Nothing is timed.

use changelint::{Settings, lint};

/// A debug build takes a tenth of the slowest cases. `cargo test --release --test it large_files` takes them whole.
const MANY: usize = if cfg!(debug_assertions) { 10_000 } else { 100_000 };

/// How often `rule` reports in a release with these entries. A last fault shows that nothing was cut off.
fn count(entries: &str, rule: &str) -> usize {
    let text = format!("## 1.0.0\n\n### Fixed\n\n{entries}\n\n###Added\n\n- Show the menu\n");
    let findings = lint(&text, &Settings::default()).unwrap();
    assert_eq!(findings.last().map(|finding| &text[finding.range()]), Some("###Added"));
    findings.iter().filter(|finding| finding.rule() == rule).count()
}

fn entries(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| format!("- {}\n", text(index))).collect()
}

/// Letters that differ for each index, and are seldom near those of another.
fn letters(index: usize) -> String {
    let scattered = index as u64 * 2_654_435_761;
    (0..7).map(|place| char::from(b'a' + (scattered / 26_u64.pow(place) % 26) as u8)).collect()
}

#[test]
fn one_line_of_five_megabytes() {
    assert_eq!(count(&format!("- {}teh menu", "Stop the timer, and ".repeat(250_000)), "typo"), 1);
}

#[test]
fn many_entries_in_one_section() {
    let twice = "- Stop the timer when the window closes\n";
    assert_eq!(count(&format!("{twice}{}{twice}", entries(2 * MANY, |index| index.to_string())), "entry-duplicate"), 1);
}

#[test]
fn many_unknown_identifiers() {
    let names: Vec<_> = (0..MANY).map(|index| format!("`get_{}`", letters(index))).collect();
    assert!(count(&format!("- Add {}, `StreamingTrasnferPolicy`", names.join(" ")), "identifier-typo") >= 1);
}

#[test]
fn many_findings_of_unclosed_backticks() {
    assert_eq!(count(&entries(MANY, |index| format!("`{index}")), "unclosed-code"), MANY);
}

#[test]
fn a_hundred_thousand_unclosed_marks_on_one_line() {
    for mark in ["[", "[a](", "`"] {
        assert_eq!(count(&format!("- Stop {} teh timer", mark.repeat(100_000)), "typo"), 1, "{mark}");
    }
}

#[test]
fn images_inside_one_another() {
    assert_eq!(count(&format!("- Show {}teh{} teh menu", "![".repeat(200_000), "](a)".repeat(200_000)), "typo"), 1);
}

#[test]
fn many_uses_of_one_long_definition() {
    let text = format!(
        "{}\n[a]: https://example.org/{}",
        entries(MANY, |index| format!("{index} [a]")),
        "a".repeat(1_000_000)
    );
    assert_eq!(count(&text, "link-undefined"), 0);
}

#[test]
fn many_tags_in_one_entry() {
    assert_eq!(count(&format!("- Stop {} teh timer", "<a>".repeat(10 * MANY)), "typo"), 1);
}
