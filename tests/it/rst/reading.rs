//! What the parser makes of each construct, as rules see it.

use super::{NONE, found, values};

const SAMPLE: &str = include_str!("../../../fuzz/seeds/roles.rst");

#[test]
fn a_quoted_literal_block_is_code() {
    let text = "1.1.0\n-----\n\nRun::\n\n> tool recieve now\n> tool :pr:12\n\nThen recieve mail.\n";
    let project = crate::support::Project::with(&[("CHANGES.rst", text)]);
    assert_eq!(project.check(&[]).findings(), ["CHANGES.rst:9 typo"]);
}

#[test]
fn a_right_file_draws_no_finding() {
    assert_eq!(found(SAMPLE), NONE);
}

#[test]
fn levels_follow_the_first_use_of_each_style() {
    let text = "=====\nTitle\n=====\n\n1.1.0\n=====\n\nAdded\n~~~~~\n\n1.0.0\n=====\n\nFixed\n~~~~~\n";
    assert_eq!(values(text, "heading", "level"), ["1", "2", "3", "2", "3"]);
    assert_eq!(values("#########\n 1.1.0\n#########\n", "release", "version"), ["1.1.0"]);
}

#[test]
fn the_line_below_a_title_dates_it_and_is_no_section() {
    assert_eq!(values(SAMPLE, "release", "date"), ["2025-03-01"]);
    assert_eq!(values(SAMPLE, "release", "unreleased"), ["Unreleased"]);
    assert_eq!(values(SAMPLE, "section", "name"), ["Added"]);
}

#[test]
fn bold_lines_are_releases_where_no_title_is() {
    let bold = "**UNRELEASED**\n\n- Add a theme\n\n**1.0.0**\n\nThe first release.\n";
    assert_eq!(values(&format!("History\n=======\n\n{bold}"), "release", "name"), ["Unreleased", "1.0.0"]);
    assert_eq!(values(&format!("2.0.0\n=====\n\n{bold}"), "release", "name"), ["2.0.0"]);
}

#[test]
fn an_entry_holds_all_that_is_indented_under_it() {
    assert_eq!(values(SAMPLE, "entry", "reference-ids"), ["18", "15 16 17", "12"]);
    assert_eq!(values(SAMPLE, "entry", "items"), ["0", "0", "2"]);
    assert_eq!(values("-\tStop the\n\ttimer\n\n\tAt once.\n- Add a theme\n", "entry", "first-word"), ["Stop", "Add"]);
}

#[test]
fn roles_cite_and_credit() {
    let text = "- Stop it (:pull:`1`, :gh:`#2`, :issue:`the report <3>`, :issue:`acme/gadget#4`, :issue:`0`, \
                :commit:`3d90c1e`, :pep:`8`, :user:`The Octocat <octocat>`, :ghuser:`hubot`)";
    assert_eq!(values(text, "reference", "id"), ["1", "2", "3", "4", "3d90c1e"]);
    assert_eq!(values(text, "reference", "url-route"), ["pull", "issues", "issues", "commit"]);
    assert_eq!(values(text, "reference", "label-repository"), ["acme/gadget"]);
    assert_eq!(values(text, "credit", "handle"), ["octocat", "hubot"]);
    assert_eq!(values("- Stop it (:pr:`1`)", "reference", "text"), [":pr:`1`"]);
}

#[test]
fn links_by_name_find_their_urls() {
    let text = "- See one_, `Two  Words`_, `this <one_>`_, `that`__, `inline <https://e.org/4>`_, inline_ and Notes_\n\n\
                .. _one: https://e.org/1\n.. _`two words`:\n   https://e.org/2\n__ https://e.org/3\n\nNotes\n-----\n";
    let urls = [1, 2, 1, 3, 4, 4].map(|page| format!("https://e.org/{page}"));
    assert_eq!(values(text, "link", "url"), urls);
    assert_eq!(found(text), NONE);
}

#[test]
fn only_prose_is_spell_checked_as_prose() {
    let hidden = [
        "Like this::\n\n    teh\n",
        ".. code-block:: text\n\n   teh\n",
        ".. teh\n   teh\n",
        ">>> teh\n",
        "+-----+\n| teh |\n+-----+\n",
        ".. |name| replace:: teh\n",
        "- Stop |teh|\n\n.. |teh| replace:: it\n",
    ];
    for text in hidden {
        assert_eq!(found(text), NONE, "{text}");
    }
    for text in [".. note:: Stop teh timer\n", ".. versionadded:: 1.2\n\n   Stop teh timer\n", "- Stop *teh timer*\n"] {
        assert_eq!(found(text), ["typo: teh"], "{text}");
    }
}

#[test]
fn names_in_roles_feed_the_vocabulary() {
    let entry = |index| format!("- Let :py:class:`StreamingPolicy` hold {index} tabs\n");
    let text = (2..6).map(entry).collect::<String>() + "- Export ``StreamingPoilcy`` as text\n";
    assert_eq!(found(&text), ["identifier-typo: StreamingPoilcy"]);
}

#[test]
fn a_hundred_thousand_marks_on_one_line() {
    for mark in ["`a ", "``a ", "*a ", "|a ", ":a:", "a_ ", "a_", "[a", "\\", "`a <", ":pr:`1` "] {
        let text = format!("- Stop {}\n- Stop teh timer\n", mark.repeat(100_000));
        assert_eq!(found(&text).last().unwrap(), "typo: teh", "{mark}");
    }
}

#[test]
fn an_escaped_target_a_list_of_options_and_substitutions_of_the_project_are_no_faults() {
    for text in [
        "- See `a:b`_\n\n.. _a\\:b: https://example.com\n",
        "1.0\n===\n\n- Add a theme\n- Add a timer\n- Add options:\n\n-a       Show all.\n-o FILE  Write there.\n",
        "- Stop the |timer| of a |tab| in |version| [#]_\n",
        "- Add a theme\n\n* Stop the timer\n",
    ] {
        assert_eq!(found(text), NONE, "{text}");
    }
}
