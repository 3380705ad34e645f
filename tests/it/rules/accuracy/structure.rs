//! Lines that lost their structure, and what generators leave behind.

use super::*;

const CITES: &str = "([#7](REPO/pull/7), @hubot)";

fn rules(text: &str) -> Vec<String> {
    findings(text).iter().map(|finding| finding.split(':').next().unwrap().to_owned()).collect()
}

#[test]
fn an_entry_needs_its_marker_wherever_it_stands() {
    for start in ["# ", "– ", "— ", "• ", "-", "*", ""] {
        let entry = format!("{start}Stop the timer on close {CITES}");
        let (first, last) = (format!("### Fixed\n\n{entry}\n"), format!("{}{entry}\n", cited(20..30)));
        let places = [
            among_cited(&entry),
            among_cited(&format!("\n{entry}\n")),
            format!("## 2.0.0\n\n{first}{}", cited(20..30)),
            format!("## 2.0.0\n\n{last}\n## 1.0.0\n"),
        ];
        places.iter().for_each(|text| assert_eq!(rules(text), ["entry-marker"], "in:\n{text}"));
    }
}

#[test]
fn wrapped_lines_and_prose_are_no_entries() {
    assert_quiet(&among_cited(&format!("- Stop the timer when the last\nWindow of the editor closes {CITES}")));
    assert_quiet(&among_cited(&format!("- Build with\n-Wall and -Werror {CITES}")));
    assert_quiet(&among_cited(&format!("- Stop the timer {CITES}\n\n*Note*: this changes the log.\n")));
    assert_quiet(&among_cited(&format!("- Stop the timer {CITES}\n\nThe reasons are given in [#6](REPO/pull/6).\n")));
}

#[test]
fn two_entries_on_one_line() {
    for joint in ["- ", " - ", ".- "] {
        assert_reports(
            &among_cited(&format!("- Stop the timer {CITES}{joint}Sort the tabs {CITES}")),
            "entry-marker: -",
        );
    }
    assert_reports("- Add a theme.\n- Stop the timer.- Sort the tabs.\n", "entry-marker: -");
    assert_quiet(&among_cited(&format!("- Stop the timer - It kept running {CITES} - thanks for the report")));
    assert_quiet(&among_cited(&format!("- Support pre- and post-hooks {CITES}")));
}

#[test]
fn headings_that_do_not_render_are_still_releases() {
    for underline in ["-----", "====="] {
        let text = format!("1.1.0\n{underline}\n\n- Stop it\n1.0.0\n{underline}\n\n- Stop it\n");
        assert_reports(&text, "heading-syntax: 1.0.0");
    }
    assert_quiet("1.1.0\n-----\n\n- Stop it when the\nwindow closes\n---\n");
    assert_reports("## 1.1.0\n\n- Stop it\n\u{feff}## 1.0.0\n\n- Stop it\n", "heading-syntax: \u{feff}## 1.0.0");
}

#[test]
fn a_stray_space_in_a_release() {
    for label in ["[ 1.2.0]", "[1.2.0 ]", "[1. 2.0]", "[1.2. 0]", "[v 1.2.0]"] {
        assert_eq!(
            rules(&format!("## [1.2.1]\n\n## {label}\n\n## [1.1.0]\n\n## [1.0.0]\n")),
            ["release-malformed"],
            "{label}"
        );
    }
}

#[test]
fn a_date_decades_from_its_neighbours() {
    let dates = ["2025-06-10", "2025-04-22", "2025-04-02", "2025-02-11"];
    let text: String = ["1.4.0", "1.3.1", "1.3.0", "1.2.0"]
        .iter()
        .zip(dates)
        .map(|(v, date)| format!("## {v} - {date}\n\n"))
        .collect();
    for (date, year) in dates.iter().flat_map(|date| ["2052", "2005", "2205", "1025", "205"].map(|year| (date, year))) {
        let wrong = date.replace("2025", year);
        assert_reports(&text.replace(date, &wrong), &format!("release-date: {wrong}"));
    }
    assert_quiet(&text.replace("2025-06", "2034-06"));
}

#[test]
fn values_that_a_generator_lacked() {
    for entry in [
        "undefined",
        "undefined: Stop the timer",
        "**undefined:** Stop it",
        "Stop it (@undefined)",
        "Stop it (#undefined)",
    ] {
        assert_eq!(rules(&format!("- Add a theme\n- {entry}\n")), ["generator-debris"], "{entry}");
    }
    assert_quiet("- undefined is now a valid key\n- Return nothing (undefined)\n- Allow `a@undefined`\n");
    for answer in ["NONE", "None.", "N/A", "`NONE`"] {
        assert_eq!(rules(&among_cited(&format!("- {answer} {CITES}"))), ["generator-debris"], "{answer}");
    }
}

#[test]
fn entities_in_code() {
    for code in ["a &amp;&amp; b", "x =&gt; y", "&lt;Panel&gt;", "&quot;a&quot;"] {
        assert_eq!(rules(&format!("- Support `{code}`")), ["generator-debris"], "{code}");
    }
    assert_quiet("- Show `&lt;` as a sign\n- Decode `a &amp; b` in titles\n");
}

#[test]
fn a_release_may_not_repeat_the_one_before() {
    let file =
        |older: &str, hash: &str| format!("## 1.1.0\n\n- Stop it (3d90c1e)\n\n## {older}\n\n- Stop it ({hash})\n");
    assert_reports(&file("1.0.0", "3d90c1e"), "entry-duplicate: Stop it (3d90c1e)");
    assert_quiet(&file("1.0.0", "82e5f07"));
    assert_quiet(&file("1.1.0-rc.1", "3d90c1e"));
}
