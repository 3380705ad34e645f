//! `--fix --pr N --author NAME` completes a new entry as the old ones are written.

use crate::support::history::*;

const PR: [&str; 2] = ["--pr", "42"];
const BOTH: [&str; 4] = ["--pr", "42", "--author", "monalisa"];

/// In a style, `WORDS` is the entry's own text, `NUM` the number and `WHO` the handle.
fn entry(style: &str, words: &str, number: &str, handle: &str) -> String {
    let style = style.replace("LINK", "[#NUM](URL)").replace("CREDIT", "[@WHO](https://github.com/WHO)");
    let style = style.replace("URL", "https://github.com/acme/widget/pull/NUM");
    format!("- {}", style.replace("WORDS", words).replace("NUM", number).replace("WHO", handle))
}

fn changelog(style: &str) -> String {
    let entries =
        (11..17).map(|n| entry(style, &format!("Add theme {n}"), &n.to_string(), ["octocat", "hubot"][n % 2]));
    format!("# Changelog\n\n## Unreleased\n\n{}\n", entries.collect::<Vec<_>>().join("\n"))
}

fn filled(base: &str, written: &str, flags: &[&str]) -> String {
    let project = repository(&[(FILE, base)]);
    project.write(FILE, with_entry(base, written));
    let run = project.check(&[&["--since", "main", "--fix"], flags].concat());
    assert_ne!(run.status, 2, "{run:?}");
    project.read(FILE)
}

#[track_caller]
fn assert_fills(style: &str, written: &str, flags: &[&str], expected: &str) {
    let new = |style| entry(style, "Show an icon", "42", "monalisa");
    assert_eq!(filled(&changelog(style), &new(written), flags), with_entry(&changelog(style), &new(expected)));
}

#[track_caller]
fn assert_fills_by_guessing(style: &str, written: &str, expected: &str) {
    assert_fills(style, written, &BOTH, written);
    assert_fills(style, written, &[&BOTH[..], &["--unsafe-fixes"]].concat(), expected);
}

#[test]
fn filling_in_takes_nothing_out_of_the_sentence() {
    for (style, written) in [
        ("WORDS by @WHO in URL", "Parse URLs like https://github.com/acme/widget/pull/XXXX"),
        ("WORDS. PR LINK by @WHO.", "Follow up on [#XXXX](https://github.com/acme/widget/pull/XXXX)"),
        ("WORDS. PR LINK by @WHO.", "Follow up on LINK"),
        ("WORDS (URL)", "WORDS (https://github.com/acme/gadget/pull/XXXX)"),
        ("LINK: WORDS", "[x] WORDS"),
        ("LINK: WORDS", "> WORDS"),
    ] {
        assert_fills(style, written, &BOTH, written);
    }
    assert_fills("WORDS (#NUM)", "Support the tag (@author)", &BOTH, "Support the tag (@author)");
    for words in ["Read the section [display]", "Support docker build .", "Ship to the U.S.", "Support C:\\"] {
        assert_fills(
            "WORDS. (#NUM)",
            words,
            &BOTH,
            &format!("{words}{} (#NUM)", if words.ends_with(']') { "." } else { "" }),
        );
        assert_fills("WORDS (#NUM).", words, &BOTH, &format!("{words} (#NUM)."));
    }
    assert_fills(
        "WORDS (#NUM) (@WHO)",
        "Parse the @author tag (#XXXX) (@WHO)",
        &BOTH,
        "Parse the @author tag (#NUM) (@WHO)",
    );
}

#[test]
fn what_may_be_a_part_of_the_sentence_is_changed_only_by_an_unsafe_fix() {
    for (style, written, expected) in [
        ("WORDS (#NUM)", "Default to black (#0000)", "Default to black (#NUM)"),
        ("WORDS (#NUM)", "Show a date or (TBD)", "Show a date or (#NUM)"),
        ("WORDS (#NUM)", "Accept colours such as #xxx", "Accept colours such as (#NUM)"),
        ("WORDS (#NUM)", "WORDS. Closes #XXXX", "WORDS. Closes #NUM"),
        ("WORDS (#NUM) [SIG Node]", "Read the section [display]", "Read the section (#NUM) [display]"),
        ("WORDS (#NUM) (@WHO)", "Accept the argument -- (#NUM)", "Accept the argument (#NUM) (@WHO)"),
        ("WORDS (#NUM) (@WHO)", "Let guests sign in @WHO", "Let guests sign (#NUM) (@WHO)"),
        ("WORDS, see #NUM", "Skip keys that start with app.", "Skip keys that start with app, see #NUM"),
    ] {
        assert_fills_by_guessing(style, written, expected);
    }
}

#[test]
fn a_missing_link_and_credit_take_the_files_style() {
    for style in [
        "WORDS (#NUM)",
        "WORDS (LINK).",
        "WORDS. PR LINK by CREDIT.",
        "WORDS (LINK) (@WHO)",
        "WORDS by @WHO in URL",
        "WORDS (thanks to @WHO, LINK)",
        "LINK: WORDS (CREDIT)",
        "(LINK) WORDS",
    ] {
        assert_fills(style, "WORDS", &BOTH, style);
    }
    assert_fills("WORDS (LINK).", "WORDS.", &BOTH, "WORDS (LINK).");
    assert_fills("WORDS\n  (#NUM)", "WORDS", &BOTH, "WORDS (#NUM)");
    assert_fills("WORDS (#NUM) (#1NUM)", "WORDS", &BOTH, "WORDS");
    assert_fills("WORDS. (LINK, CREDIT) [SIG Node]", "WORDS. [SIG Apps]", &BOTH, "WORDS. (LINK, CREDIT) [SIG Apps]");
}

#[test]
fn without_an_author_only_the_link_is_added() {
    assert_fills("WORDS (LINK, CREDIT)", "WORDS", &PR, "WORDS (LINK)");
    assert_fills("WORDS (LINK) by CREDIT", "WORDS", &PR, "WORDS (LINK)");
    assert_fills("WORDS by @WHO in URL", "WORDS", &PR, "WORDS in URL");
    assert_fills("WORDS. PR LINK by CREDIT.", "WORDS.", &PR, "WORDS. PR LINK.");
    assert_fills("WORDS (LINK, CREDIT)", "WORDS", &["--pr", "42", "--author", "renovate[bot]"], "WORDS (LINK)");
}

#[test]
fn what_the_entry_already_has_is_kept() {
    assert_fills("WORDS (#NUM, @WHO)", "WORDS (#7)", &BOTH, "WORDS (#7, @WHO)");
    assert_fills("WORDS (#NUM, @WHO)", "WORDS (@hubot)", &BOTH, "WORDS (#NUM, @hubot)");
    assert_fills("WORDS (#NUM)", "WORDS, thanks @hubot", &BOTH, "WORDS, thanks @hubot (#NUM)");
    assert_fills("WORDS (#NUM)", "WORDS (opt in)", &BOTH, "WORDS (opt in) (#NUM)");
    assert_fills("WORDS (#NUM, @WHO)", "WORDS to log in (#7)", &BOTH, "WORDS to log in (#7, @WHO)");
    assert_fills(
        "WORDS (#NUM)",
        "WORDS for each tab\n  - In a menu",
        &BOTH,
        "WORDS for each tab (#NUM)\n  - In a menu",
    );
}

#[test]
fn a_citation_or_a_handle_in_the_sentence_stays_there() {
    let style = "#NUM: WORDS - @WHO.";
    for written in [
        "WORDS, as asked by @hubot",
        "WORDS marked as @deprecated",
        "WORDS as added in #7",
        "#7 now shows",
        "WORDS in #NUM",
    ] {
        assert_fills(style, written, &BOTH, written);
    }
    assert_fills_by_guessing(style, "WORDS by @WHO", style);
}

#[test]
fn other_words_before_anothers_name_or_number_are_an_unsafe_fix() {
    let style = "WORDS. By @WHO in #NUM.";
    for written in ["WORDS. Thanks @hubot!", "WORDS (@Nullable)", "WORDS (see #7)", "WORDS (#7) (#NUM)"] {
        let fixed = filled(&changelog(style), &entry(written, "Show an icon", "42", ""), &BOTH);
        assert!(!fixed.contains("icon. By") && !fixed.contains("#7) (#42."), "{fixed}");
    }
    assert_fills(style, "WORDS, by @hubot", &BOTH, "WORDS. By @hubot in #NUM.");
}

#[test]
fn a_full_stop_that_two_fixes_add_is_written_once() {
    let unlinked: String = (1..7).map(|number| format!("- Drop theme {number}.\n")).collect();
    let base = changelog("WORDS. See #NUM.") + &unlinked;
    let project = repository(&[(FILE, &base), ("changelint.toml", "convention.links = 'required'")]);
    project.write(FILE, with_entry(&base, "- Show an icon"));
    project.check(&["--since", "main", "--fix", "--pr", "42"]);
    assert_eq!(project.read(FILE), with_entry(&base, "- Show an icon. See #42."));
}

#[test]
fn a_short_entry_takes_the_link_and_its_points_do_not() {
    assert_fills(
        "WORDS (#NUM)",
        "WORDS\n  - In a tab\n  - In a menu",
        &PR,
        "WORDS (#NUM)\n  - In a tab\n  - In a menu",
    );
}

#[test]
fn a_line_break_inside_an_entry_is_kept() {
    assert_fills("#NUM: WORDS - @WHO", "WORDS  \n  for each tab", &BOTH, "#NUM: WORDS  \n  for each tab - @WHO");
}

#[test]
fn a_block_that_ends_an_entry_is_left_as_it_is() {
    for block in ["\n\n  ```sh\n  show\n  ```", "\n\n      show --all", "\n\n  | a |\n  |---|\n  | b |"] {
        for style in ["WORDS (#NUM)", "#NUM: WORDS."] {
            assert_fills(style, &format!("WORDS{block}"), &BOTH, &format!("{style}{block}"));
            for written in ["WORDS:", "WORDS ([#NUM](URL)):"] {
                assert_fills(style, &format!("{written}{block}"), &BOTH, &format!("{written}{block}"));
            }
        }
    }
}

#[test]
fn the_marks_that_end_an_entrys_words_are_kept() {
    for words in ["WORDS, a name, etc.", "WORDS and more...", "WORDS called \"new.\""] {
        for style in ["#NUM: WORDS - @WHO.", "#NUM: WORDS."] {
            assert_fills(style, words, &BOTH, &style.replace("WORDS.", "WORDS").replace("WORDS", words));
        }
    }
}

#[test]
fn an_unfinished_citation_is_replaced_only_by_an_unsafe_fix() {
    let style = "WORDS, see #NUM (@WHO)";
    for written in ["WORDS, see # (@WHO)", "WORDS, see NUM (@WHO)", "WORDS (NUM)", "WORDS (#).", "WORDS (PR NUM)."] {
        assert_fills_by_guessing(style, written, style);
    }
    for words in ["WORDS for C#", "WORDS to NUM", "WORDS in 1NUM"] {
        assert_fills(style, words, &BOTH, &style.replace("WORDS", words));
    }
}

#[test]
fn placeholders_are_replaced() {
    let style = "WORDS (LINK, CREDIT)";
    for written in ["WORDS (#XXXX, CREDIT)", &entry(style, "WORDS", "XXXX", "username")[2..]] {
        assert_fills(style, written, &BOTH, style);
    }
    let other = "WORDS ([#XXXX](https://github.com/acme/widget/pull/7), CREDIT)";
    assert_fills(style, other, &BOTH, other);
}

#[test]
fn links_by_reference_get_their_definitions() {
    let definition = |n: usize| format!("[#{n}]: https://github.com/acme/widget/pull/{n}\n");
    let profile = |name: &str| format!("[@{name}]: https://github.com/{name}\n");
    let (entries, numbers) =
        (changelog("WORDS ([#NUM], [@WHO][])"), (11..17).rev().map(definition).collect::<String>());
    let people = profile("hubot") + &profile("octocat");
    let expected = with_entry(&entries, "- Show an icon ([#42], [@monalisa][])");
    assert_eq!(
        filled(&format!("{entries}\n{numbers}{people}"), "- Show an icon", &BOTH),
        format!("{expected}\n{}{numbers}{people}{}", definition(42), profile("monalisa"))
    );
}

#[test]
fn old_and_reworded_entries_are_not_given_the_number() {
    let project = repository(&[(FILE, OLD)]);
    let reworded = edited(OLD, "the last folder", "the latest folder");
    project.write(FILE, with_entry(&reworded, "- Show an icon"));
    project.check(&["--since", "main", "--fix", "--pr", "42"]);
    assert_eq!(project.read(FILE), with_entry(&reworded, "- Show an icon (#42)"));
    assert_fails(project.check(&["--fix", "--pr", "42"]), &["--since or --staged"]);
}

#[test]
fn the_title_of_another_link_is_not_copied() {
    assert_fills("WORDS ([#NUM](URL \"Merged on Monday\"))", "WORDS", &PR, "WORDS (LINK)");
    let definition = |number| format!("[#{number}]: https://github.com/acme/widget/pull/{number}");
    let titled: String = (11..17).map(|number| definition(number) + " \"Merged on Monday\"\n").collect();
    let fixed = filled(&format!("{}\n{titled}", changelog("WORDS ([#NUM])")), "- Show an icon", &PR);
    assert!(fixed.ends_with(&(definition(42) + "\n")), "{fixed}");
}
