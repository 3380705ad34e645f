//! What counts as a citation or a credit, and how sure a missing one is.

use changelint::Severity;

use super::*;

const REQUIRED: &str = "convention.links = 'required'";

fn severities(text: &str, configuration: &str) -> Vec<Severity> {
    let settings = Settings::from_toml(configuration).unwrap();
    let found = changelint::lint(&text.replace("REPO", REPOSITORY), &settings).unwrap();
    found.iter().map(changelint::Finding::severity).collect()
}

#[test]
fn ordinary_words_are_no_citations() {
    for entry in [
        "Support ed25519 keys",
        "Add support for ed25519",
        "Add support for `ed25519`.",
        "GPT-4 is now the default",
        "Add support for GPT-4",
        "Support GPT-3, GPT-4 and GPT-5",
        "Use #FFF for the page",
        "Lighten the page (#FAFAFA)",
        "Use #000000 for text",
        "Accept #RRGGBB colours",
    ] {
        assert_eq!(severities(&format!("- {entry}\n"), REQUIRED), [Severity::Warning], "{entry}");
    }
}

#[test]
fn the_same_shapes_are_citations_where_the_file_sets_them_apart() {
    for notes in [
        "- Stop it (abc1234)",
        "- abc1234: Stop it",
        "- Stop it 3d90c1e\n- Start it abc1234",
        "- WID-7 Stop it",
        "- Stop it. WID-7",
        "- Stop it, fixes WID-7",
        "- Stop WID-17 now\n- Start WID-18 now\n- Pause WID-19 now",
        "- Stop WID-7 now\n- Start it ([WID-8](https://example.com/browse/WID-8))",
    ] {
        assert_eq!(severities(notes, REQUIRED), [], "{notes}");
    }
}

#[test]
fn a_pin_means_every_entry_whatever_its_words() {
    for entry in ["None of the tabs flicker now", "Show hints above the toolbar", "Various fixes for your editor"] {
        let text = format!("## 2.0.0\n\n## 1.0.0\n\n### Highlights\n\n- {entry}\n");
        assert_eq!(severities(&text, REQUIRED), [Severity::Warning], "{entry}");
        assert_eq!(severities(&text, "convention.authors = 'required'"), [Severity::Warning], "{entry}");
    }
    assert_eq!(severities("## Unreleased\n\n- None.\n", REQUIRED), []);
}

#[test]
fn a_project_may_list_what_needs_no_citation() {
    let text = "## 1.0.0\n\n### Highlights\n\n- Faster start\n";
    for parameter in ["narrative-sections = 'High'", "exempt-entries = 'Faster'", "routine-entries = 'Faster'"] {
        assert_eq!(severities(text, &format!("{REQUIRED}\nrules.pr-link-missing.{parameter}")), [], "{parameter}");
    }
}

#[test]
fn an_invitation_needs_no_citation_but_the_entries_beside_it_do() {
    let text = "## Unreleased\n\n- Features\n  - Your feature goes here (newest first)\n  - Stop the timer\n";
    assert_eq!(severities(text, REQUIRED), [Severity::Warning]);
}

#[test]
fn the_fix_of_an_advisory_may_have_no_pull_request() {
    for advisory in ["CVE-2025-1234", "RUSTSEC-2025-0012", "GHSA-abcd-2345-wxyz"] {
        let text = among_cited(&format!("- Escape the title against {advisory} (@hubot)"));
        assert_eq!(severities(&text, ""), [], "{advisory}");
        assert_eq!(severities(&text, REQUIRED), [Severity::Warning], "{advisory}");
    }
}

#[test]
fn a_missing_link_or_credit_is_a_note_only_in_an_older_release() {
    for entry in ["- Stop the timer (@hubot)", "- Stop the timer ([#7](REPO/pull/7))"] {
        assert_eq!(severities(&among_cited(entry), ""), [Severity::Warning]);
        assert_eq!(severities(&format!("## 3.0.0\n\n{}", among_cited(entry)), ""), [Severity::Note]);
    }
}

#[test]
fn unindented_subpoints_belong_to_their_entry() {
    let cites = "([#7](REPO/pull/7), @hubot)";
    assert_quiet(&among_cited(&format!("- Rework the dialog {cites}\n* It is wider\n* It has margins")));
    assert_quiet(&among_cited(&format!("- Rework the dialog {cites}\n - It is wider\n - It has margins")));
    assert_quiet(&among_cited(&format!("- Rework the dialog, so that:\n* It is wider\n* It has margins {cites}")));
    assert_reports(&among_cited("* Stop the timer (@hubot)"), "pr-link-missing: Stop the timer (@hubot)");
}

#[test]
fn a_pinned_commit_or_version_is_no_credit() {
    assert_quiet(&among_cited("- Use [@1a2b3c4](REPO/commit/1a2b3c4d) ([#7](REPO/pull/7), @hubot)"));
    for pin in ["@1a2b3c4", "@v1.2.0"] {
        let entry = format!("Use the parser {pin} ([#7](REPO/pull/7))");
        assert_reports(&among_cited(&format!("- {entry}")), &format!("author-missing: {entry}"));
    }
}

#[test]
fn a_forge_has_pages_that_are_no_profiles() {
    assert_quiet(&among_cited("- List it, [Marketplace](https://github.com/marketplace) ([#7](REPO/pull/7), @hubot)"));
    assert_reports("- Stop it ([@hubot](https://github.com/octocat?tab=stars))", "author-mismatch: hubot");
}

#[test]
fn a_numbered_footnote_cites_nothing() {
    assert_quiet("- Stop the [timer][1]\n\n[1]: REPO/pull/55\n");
}

#[test]
fn a_placeholder_may_be_any_name_for_the_number() {
    for (written, placeholder) in [
        ("#TODO_PR_NUMBER", "TODO_PR_NUMBER"),
        ("[#TODO_PR_NUMBER](REPO/pull/TODO_PR_NUMBER)", "TODO_PR_NUMBER"),
        ("YOUR_PR_NUMBER", "YOUR_PR_NUMBER"),
        ("#<number>", "#<number>"),
        ("#{{ pr }}", "#{{ pr }}"),
    ] {
        let text = among_cited(&format!("- Stop the timer for @octocat ({written})"));
        assert_reports(&text, &format!("pr-link-placeholder: {placeholder}"));
    }
}

#[test]
fn a_placeholder_in_a_paragraph_is_a_fault_unless_it_may_be_an_instruction() {
    assert_reports("## 1.0.0\n\nThe timer stops now (#XXXX).", "pr-link-placeholder: XXXX");
    assert_reports("## Unreleased\n\nThe timer stops now (#????).", "pr-link-placeholder: ????");
    assert_quiet("## Unreleased\n\nEnd your entry with (#XXXX).");
    assert_quiet("End each entry with (#????).\n\n## 1.0.0\n\n- Stop the timer");
    assert_quiet("## 2.0.0\n\n- Stop the timer\n\n## 1.0.0\n\n- The clock will go at some point (TBD).");
}

#[test]
fn a_link_to_an_advisory_is_a_citation() {
    assert_quiet(&among_cited(
        "- Escape the title ([CVE-2024-1234](https://example.org/find?name=CVE-2024-1234), @octocat)",
    ));
}

#[test]
fn an_item_that_only_cites_belongs_to_the_entry_above_it() {
    assert_quiet(&among_cited("- docs: Fixed a link\n  - GH-35\n  - Patch by @octocat"));
}

#[test]
fn a_missing_link_is_a_note_where_the_project_often_does_without() {
    let severity = |heading: &str, uncited: usize| {
        let others: String = (0..uncited).map(|number| format!("- Tidy part{number} up, @octocat\n")).collect();
        let text =
            format!("## {heading}\n\n### Fixed\n\n- Stop the timer, @octocat\n{}{others}", cited(uncited + 10..50));
        changelint::lint(&text, &SETTINGS).unwrap()[0].severity().to_string()
    };
    assert_eq!([6, 7].map(|uncited| severity("Unreleased", uncited)), ["warning", "note"]);
    assert_eq!([2, 3].map(|uncited| severity("2.0.0", uncited)), ["warning", "note"]);
}

#[test]
fn the_bare_bullets_of_a_template_need_no_link_and_no_credit() {
    let sections = "### Added\n\n-\n\n### Changed\n\n-\n\n### Fixed";
    assert_quiet(&format!("## Unreleased\n\n{sections}\n\n{}", cited(10..50)));
}
