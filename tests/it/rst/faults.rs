//! The rules that all formats share, and what their fixes do here.

use super::{NONE, fixed, found};

const CITING: &str = "\
- Keep the scroll position (:pr:`14`)
- Add a dark theme (:issue:`13`)
- Sort groups by name (:pr:`12`)
- Trim spaces from titles (:pr:`11`)
";

#[test]
fn a_role_counts_as_a_link() {
    let with = |citation: &str| found(&format!("- Stop the timer{citation}\n{CITING}"));
    assert_eq!(with(" (:pr:`15`)"), NONE);
    assert_eq!(with(""), ["pr-link-missing: Stop the timer"]);
    assert_eq!(with(" (#15)"), ["pr-link-bare: #15"]);
    assert_eq!(with(" (:pr:`XXXX`)"), ["pr-link-placeholder: XXXX"]);
}

#[test]
fn each_slip_in_a_citation_is_reported_once() {
    let slips = [
        (":pr:15", "rst-role"),
        ("pr:`15`", "rst-role"),
        (":pr`15`", "rst-role"),
        (":pr:`15", "rst-unclosed"),
        ("`#15 <https://github.com/acme/widget/pull/15>`", "rst-link"),
        ("`#15<https://github.com/acme/widget/pull/15>`_", "rst-link"),
        ("`#15 <https://github.com/acme/widget/pull/51>`_", "pr-link-mismatch"),
        ("`#15`_", "rst-undefined-target"),
        ("[#15](https://github.com/acme/widget/pull/15)", "rst-markdown"),
    ];
    for (slip, rule) in slips {
        let findings = found(&format!("- Stop the timer ({slip})\n{CITING}"));
        assert!(matches!(&findings[..], [only] if only.starts_with(rule)), "{slip}: {findings:?}");
    }
}

#[test]
fn what_is_a_fault_only_in_markdown_is_left_alone() {
    let texts = [
        "- Add `--output` <path> and [#12][] to the export command\n",
        "###Fixed\n",
        "- See `the guide <docs/guide.html>`_ and `its index <example.com>`_\n",
        "- Stop the timer\n\n.. _timer:\n.. _guide: https://example.com/guide\n",
        "=======\nHistory\n=======\n",
    ];
    for text in texts {
        assert_eq!(found(text), NONE, "{text}");
    }
}

#[test]
fn a_fix_that_lengthens_a_title_lengthens_its_lines() {
    assert_eq!(fixed("Bug Fixs\n--------\n"), "Bug Fixes\n---------\n");
    assert_eq!(fixed("Bug Fixs\r\n------------\r\n"), "Bug Fixes\r\n------------\r\n");
    assert_eq!(fixed("========\r\nBug Fixs\r\n========\r\n"), "=========\r\nBug Fixes\r\n=========\r\n");
}

#[test]
fn an_underline_covers_columns_and_not_bytes() {
    assert_eq!(found("Café crème\n----------\n"), NONE);
    assert_eq!(fixed("日本語の説明\n------\n"), "日本語の説明\n------------\n");
}

#[test]
fn no_fix_parts_a_link_from_its_target() {
    let text = "- Follow `teh guide`_\n\n.. _teh guide: https://example.com/guide\n";
    assert_eq!((found(text), fixed(text)), (vec!["typo: teh".to_owned()], text.to_owned()));
}

#[test]
fn no_fix_misaligns_an_entry_or_joins_a_list_to_what_is_above() {
    let wrapped = "- Add a theme\n- - Stop the timer\n    at once\n";
    assert_eq!((found(wrapped).len(), fixed(wrapped)), (1, wrapped.to_owned()));
    let repeated = "- Stop the timer\n\n  At once.\n\n- Stop the timer\n\n  At once.\n- Add a theme\n";
    assert_eq!(fixed(repeated), "- Stop the timer\n\n  At once.\n\n- Add a theme\n");
}

#[test]
fn a_comment_silences_the_entry_below_it_or_around_it() {
    let below = "- Add a theme\n\n.. changelint-ignore typo\n\n- Stop teh timer\n- Sort teh groups\n";
    let around = "- Stop teh timer\n\n  .. changelint-ignore typo: a quotation\n\n- Sort teh groups\n";
    for text in [below, around] {
        assert_eq!(fixed(text), text.replace("Sort teh", "Sort the"));
    }
}
