use super::*;

#[test]
fn every_form_of_citation_counts() {
    let forms = [
        "GH-7",
        "acme/gadget#7",
        "WID-7",
        "3d90c1e",
        "REPO/pull/7",
        "PR 77",
        "{issue}`805, 1821`",
        "[bug](https://bugs.example.com/show?id=77)",
    ];
    for form in forms {
        assert_quiet(&among_cited(&format!("- Stop the timer ({form}, @hubot)")));
    }
    assert_reports(&among_cited("- Read UTF-8 names (@hubot)"), "pr-link-missing: Read UTF-8 names (@hubot)");
}

#[test]
fn a_citation_may_follow_a_nested_list_or_an_unindented_paragraph() {
    let credit = "([#7](REPO/pull/7), @hubot)";
    assert_quiet(&among_cited(&format!("- Fixed the following\n  - the timer\n  - the clock {credit}")));
    assert_quiet(&among_cited(&format!("- In `timer`:\n  - Stop it.\n  - PR {credit}.")));
    assert_quiet(&among_cited(&format!("- Stop the timer.\n\nIt kept running. {credit}\n")));
}

#[test]
fn the_items_under_a_component_are_the_entries() {
    let text = among_cited("- `timer`\n  - Stop it ([#7](REPO/pull/7), @hubot)\n  - Reset it (@hubot)");
    assert_reports(&text, "pr-link-missing: Reset it (@hubot)");
}

#[test]
fn narrative_bullets_need_no_citation() {
    assert_quiet(&in_old_release("### Highlights\n\n- A faster start"));
    assert_quiet(&in_old_release("This release brings many things, for example:\n\n- A faster start\n- Safer types"));
    assert_quiet(&in_old_release("### Storage\n\n- Volumes can now grow"));
    assert_reports(&in_old_release("### Fixed\n\n- Stop the timer"), "pr-link-missing: Stop the timer");
}

#[test]
fn a_line_that_a_generator_keeps_writing_is_a_habit() {
    let release =
        |minor: usize| format!("## 1.{minor}.0\n\n- Refresh the lock file\n{}\n", cited(minor * 100..minor * 100 + 50));
    assert_quiet(&(1..5).rev().map(release).collect::<String>());
}

#[test]
fn new_entries_do_not_excuse_each_other() {
    let text = format!("## Unreleased\n\n- Stop the timer\n- Reset the clock\n\n## 1.0.0\n\n{}", cited(10..40));
    assert_eq!(findings(&text), ["pr-link-missing: Stop the timer", "pr-link-missing: Reset the clock"]);
}

#[test]
fn a_broken_link_is_reported_once() {
    for broken in [
        "[#7] (REPO/pull/7)",
        "(#7)[REPO/pull/7]",
        "[#7]REPO/pull/7)",
        "[#7][REPO/pull/7]",
        "[REPO/pull/7](#7)",
        "[#]()",
    ] {
        assert_reports(
            &among_cited(&format!("- Stop the timer {broken} by @hubot")),
            &format!("link-syntax: {broken}"),
        );
    }
    assert_reports(&among_cited("- Stop the timer by @hubot ([#7)"), "link-syntax: [#7)");
    assert_reports(&among_cited("- Stop the timer by @hubot ([#7](ht..."), "link-syntax: [#7](ht...");
    assert_reports("- See [the guide](https:/example.com)", "link-syntax: https:/e");
    assert_reports("- See [the guide](example.com/guide)", "link-syntax: example.com/guide");
    assert_reports("- Stop it ([#7])\n\n[#7] REPO/pull/7\n", "link-syntax: [#7] REPO/pull/7");
    assert_quiet("- Stop it, as [1] explains\n\n[1] https://example.com/guide\n");
}

#[test]
fn a_link_that_broken_markup_swallows_is_not_also_missing() {
    assert_reports(&among_cited("- Stop the timer in\n  <body> - #7 - @hubot\n"), "entry-raw-html: <body>");
    assert_reports(&among_cited("- Stop the timer\n  ```\n  (#7, @hubot)"), "unclosed-code: ```");
}

#[test]
fn malformed_labels_and_paths() {
    for label in ["##7", "#", "\\7", "#\\7", "@7"] {
        assert_reports(&format!("- Stop it ([{label}](REPO/pull/7))"), &format!("pr-link-malformed: {label}"));
    }
    assert_reports("- Stop it ([#7](REPO/issue/7))", "pr-link-malformed: issue");
    assert_reports("- Stop it ([#7](REPO/pull/#7))", "pr-link-malformed: #7");
    assert_reports("- Stop it ([#7](REPO/7))", "pr-link-malformed: REPO/7");
}

#[test]
fn mismatches_are_found_on_every_forge() {
    let urls = [
        "https://git.example.org/acme/tools/widget/-/merge_requests/8",
        "https://codeberg.org/acme/widget/pulls/8",
        "https://bitbucket.org/acme/widget/pull-requests/8",
    ];
    urls.iter().for_each(|url| assert_reports(&format!("- Stop it ([#7]({url}))"), "pr-link-mismatch: 7"));
    assert_reports("- Stop it ([WID-7](https://acme.example.com/browse/WID-8))", "pr-link-mismatch: WID-7");
    assert_reports("- Stop it ([3d90c1e](REPO/commit/82e5f07c1d))", "pr-link-mismatch: 3d90c1e");
    assert_reports("- Stop it ([#7])\n- Reset it ([#7])\n\n[#7]: REPO/pull/8\n", "pr-link-mismatch: 7");
}

#[test]
fn a_moved_repository_is_no_mismatch_and_no_fork() {
    assert_reports("- Stop it ([acme/gadget#7](REPO/pull/7))", "pr-link-mismatch: acme/gadget");
    assert_quiet("- Stop it ([acme/gadget#7](REPO/pull/7))\n- Reset it ([acme/gadget#8](REPO/pull/8))");
    assert_quiet(&(cited(40..50) + &cited(20..30).replace("REPO", "https://github.com/founder/widget")));
    assert_quiet(&among_cited("- Stop it ([#7](https://github.com/acme/proposals/issues/7), @hubot)"));
    assert_reports(
        &among_cited("- Stop it ([#7](https://github.com/acme/widgt/pull/7), @hubot)"),
        "pr-link-repository: acme/widgt",
    );
}

#[test]
fn brackets_that_the_file_never_links_are_tags() {
    assert_quiet("- Stop it [GH-7]\n- Reset it [GH-8]\n- [core][ui] Redraw it [GH-9]\n");
    assert_quiet("## [1.2.0](REPO/tree/1.2.0)\n\n## [1.1.0](REPO/tree/1.1.0)\n\n## [1.0.0]\n");
    assert_reports(
        "## [1.2.0]\n\n## [1.1.0]\n\n## [1.0.0]\n\n[1.1.0]: REPO/tree/1.1.0\n[1.0.0]: REPO/tree/1.0.0\n",
        "link-undefined: [1.2.0]",
    );
}

#[test]
fn comparisons() {
    let file = |newest: &str| {
        format!(
            "## [1.2.0](REPO/compare/{newest})\n\n## [1.1.1](REPO/compare/v1.1.0...v1.1.1)\n\n## [1.1.0](REPO/compare/v1.0.0...v1.1.0)\n\n## 1.0.0\n"
        )
    };
    assert_quiet(&file("v1.1.0...v1.2.0"));
    assert_quiet(&file("v1.1.1...2cc9672e751943f5"));
    assert_reports(&file("v1.0.0...v1.2.0"), "compare-link: v1.0.0");
    assert_reports(&file("v1.1.1...v1.3.0"), "compare-link: v1.3.0");
    assert_reports(&file("v1.1.1...v1.2.0").replace("...v1.1.1", "...1.1.1"), "compare-link: 1.1.1");
}

#[test]
fn a_hash_may_have_only_digits() {
    assert_quiet(&among_cited("- 4821957 Stop the timer (@octocat)"));
    assert_eq!(findings(&among_cited("- Stop the timer after 4821957 ticks (@octocat)")).len(), 1);
}

#[test]
fn an_old_entry_needs_a_habit_that_holds_widely() {
    let uncited = |verb: &str| format!("- {verb} the motor (@octocat)\n");
    let old = |entries: String| format!("## 2.0.0\n\n{}\n## 1.0.0\n\n{entries}", cited(1..5));
    let verbs = ["Tune", "Oil", "Cool", "Mount", "Wind", "Paint", "Seal", "Test", "Weigh"];
    let loose = (1..).zip(verbs).map(|(run, verb)| cited(run * 100..run * 100 + 6) + &uncited(verb));
    assert_quiet(&old(loose.collect()));
    assert_reports(
        &old(cited(100..160) + &uncited("Tune") + &cited(200..260)),
        "pr-link-missing: Tune the motor (@octocat)",
    );
}

#[test]
fn a_url_without_a_repository_does_not_lack_its_route() {
    assert_quiet("- Stop the timer, closes [acme#7](https://github.com/acme/issues/7)\n");
}

#[test]
fn entries_that_begin_alike_may_share_the_last_ones_link() {
    let run = ["hooks", "sinks", "proxies"].map(|part| format!("- Add a port to the {part} (@octocat)\n")).concat();
    assert_quiet(&among_cited(
        &format!("{run}- Add a port to the gateway (#7, @octocat)").replace("#7", "[#7](REPO/pull/7)"),
    ));
}

#[test]
fn an_owner_in_another_letter_case_is_no_fork() {
    assert_quiet(&among_cited("- Stop the timer ([#7](https://github.com/Acme/widget/pull/7), @hubot)"));
}

#[test]
fn an_old_entry_without_a_link_is_noted_only_with_evidence() {
    let old = |entries: &str| in_old_release(&format!("### Fixed\n\n{}{entries}", cited(50..55)));
    assert_reports(&old("- Tabs stay open (@hubot)"), "pr-link-missing: Tabs stay open (@hubot)");
    assert_reports(&old("- Stop the timer"), "pr-link-missing: Stop the timer");
    assert_quiet(&old("- Windows 7 is no longer supported"));
    assert_quiet(&old("- Stop the timer\n- Drop a flag"));
}

#[test]
fn the_tags_of_packages_that_share_a_changelog_are_not_compared() {
    let release = |version: &str, base: &str, head: &str| {
        format!("## [{version}](REPO/compare/{base}...{head})\n\n- Change {head}\n\n")
    };
    let log = |base: &str| {
        let steps = [
            ("1.6.0", base, "core-v1.6.0"),
            ("1.5.0", "cli-v1.3.0", "cli-v1.5.0"),
            ("1.4.0", "core-v1.2.0", "core-v1.4.0"),
            ("1.3.0", "cli-v1.2.0", "cli-v1.3.0"),
            ("1.2.0", "core-v1.1.0", "core-v1.2.0"),
            ("1.1.0", "cli-v1.1.9", "core-v1.1.0"),
        ];
        steps.map(|(version, base, head)| release(version, base, head)).concat()
    };
    assert_quiet(&log("core-v1.4.0"));
    assert_reports(&log("core-v1.2.0"), "compare-link: core-v1.2.0");
}
