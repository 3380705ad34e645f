//! `--fix --pr N --author NAME` completes a new entry as the old ones are written.

mod common;
mod history;

use history::*;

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
    assert_fills("WORDS, see #NUM", "WORDS.", &BOTH, "WORDS, see #NUM");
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
fn placeholders_are_replaced() {
    let style = "WORDS (LINK, CREDIT)";
    for written in ["WORDS (#XXXX, CREDIT)", "WORDS (TBD)", &entry(style, "WORDS", "XXXX", "username")[2..]] {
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
