//! A safe fix harms no reading of the text, and an unsafe one makes the likeliest repair.

use changelint::Safety;

use super::*;

fn fixed(text: &str, safety: Safety) -> String {
    changelint::fix(&text.replace("REPO", REPOSITORY), &SETTINGS, safety).unwrap().replace(REPOSITORY, "REPO")
}

#[track_caller]
fn assert_safe_fixes_leave(text: &str) {
    assert_eq!(fixed(text, Safety::Safe), text);
}

#[test]
fn an_entry_may_repeat_under_html_headings_and_in_folds() {
    for (one, other) in [
        ("<h3>Linux</h3>", "<h3>Windows</h3>"),
        ("<details><summary>Linux</summary>", "</details>\n<details><summary>Windows</summary>"),
        ("<details>", "</details>\n<details>"),
        ("<b>Linux</b><br>", "<div>Windows</div>"),
        ("<details>\n\n### Fixed", "</details>\n<details>\n\n### Fixed"),
    ] {
        let closer = if other.contains("details") { "</details>\n" } else { "" };
        assert_quiet(&format!("## 1.0.0\n\n{one}\n\n- Stop the timer\n\n{other}\n\n- Stop the timer\n\n{closer}"));
    }
}

#[test]
fn removing_a_duplicate_leaves_nothing_behind() {
    assert_eq!(fixed("> - Stop it\n> - Start it\n> - Stop it\n", Safety::Unsafe), "> - Stop it\n> - Start it\n");
    assert_eq!(fixed("> - Stop it\n>\n> - Stop it\n>\n> - Go\n", Safety::Unsafe), "> - Stop it\n> - Go\n");
    assert_safe_fixes_leave("1. Restart the server\n2. Clear the cache\n3. Restart the server\n");
    assert_safe_fixes_leave("- Stop the timer\n- Start it\n- Stop the timer <!-- for the server -->\n");
    assert_safe_fixes_leave("- For example:\n- Start it\n- For example:\n\n```\nwidget start\n```\n");
}

#[test]
fn only_a_twin_directly_above_makes_a_deletion_safe() {
    assert_eq!(fixed("- Stop it\n- Stop it\n\n- Stop it\n- Go\n", Safety::Safe), "- Stop it\n- Go\n");
    assert_safe_fixes_leave("- Stop it\n- Linux\n- Stop it\n");
    assert_safe_fixes_leave("- Stop it\n<!-- Linux -->\n- Stop it\n");
}

#[test]
fn an_entry_may_repeat_under_another_label() {
    for list in [
        "**Windows**\n- Fix the installer.\n- Add an icon.\n**Linux**\n- Fix the installer.",
        "- Windows:\n- Fix the installer.\n- Linux:\n- Fix the installer.",
        "- Client\n - Fix the installer.\n- Server\n - Fix the installer.",
        "- Fix the installer.\n- Add an icon.\n\n  ## 1.0.5\n\n- Fix the installer.",
        "- Fix the installer.\n- Add an icon.\nv1.0.5\n- Fix the installer.",
    ] {
        let found = findings(&format!("## 1.1.0\n\n{list}\n"));
        assert!(!found.iter().any(|it| it.starts_with("entry-duplicate")), "{list}");
    }
}

#[test]
fn a_misspelt_word_may_be_what_the_entry_is_about() {
    let text = "- The old key adress still works.\n- Warn when youre offline.\n";
    assert_safe_fixes_leave(text);
    assert_eq!(fixed(text, Safety::Unsafe), text.replace("adress", "address").replace("youre", "you're"));
}

#[test]
fn brackets_before_a_url_are_not_always_a_link() {
    for text in ["Check items[0] (REPO/pull/12)", "[BREAKING] (REPO/pull/12) Stop it", "Read a[i][j] (REPO/pull/12)"] {
        assert_quiet(&format!("- {text}\n"));
    }
    for text in [
        "[beta] (REPO/pull/12) Stop it",
        "Check items[0][REPO/pull/12]",
        "Call stop(now)[REPO/pull/12]",
        "Stop it (again)[REPO/pull/12]",
        "Stop it ([#12]REPO/pull/13)",
        "Stop it![#12] (REPO/pull/12)",
        "Stop making links like REPO/issue/12 in mails",
        "Stop it, by [@hubot] (REPO/pull/12)",
        "List [those of a bot](REPO/pulls/hubot)",
        "Read [the package](github.com/acme/gadget/doc.go)",
        "Read [https://example.com/LICENSE](LICENSE)",
        "Read [the guide](socket.io/README.md)",
    ] {
        assert_safe_fixes_leave(&format!("- {text}\n"));
    }
    assert_eq!(fixed("- See [the guide] (REPO/wiki)", Safety::Unsafe), "- See [the guide](REPO/wiki)");
    assert_eq!(fixed("- Stop it [#12] (REPO/pull/12)", Safety::Safe), "- Stop it [#12](REPO/pull/12)");
}

#[test]
fn a_visible_line_is_not_hidden_as_a_definition() {
    assert_safe_fixes_leave("- Stop it\n\n[#12] REPO/pull/12\n");
    assert_safe_fixes_leave("Sources:\n[1]: https://example.com/guide\n");
    assert_safe_fixes_leave("- Stop it ([##12])\n\n[##12]: REPO/pull/12\n");
    let titled = "- Stop it ([#12])\n\n[#12] REPO/pull/12 \"Stop\"\n";
    assert_safe_fixes_leave(titled);
    assert_eq!(fixed(titled, Safety::Unsafe), titled.replace("] REPO", "]: REPO"));
}

#[test]
fn text_that_starts_with_a_hash_does_not_become_a_heading() {
    assert_safe_fixes_leave("## 1.0.0\n\n#Hashtags are now links in every comment.\n");
    assert_safe_fixes_leave("## 1.0.0\n\n- Escape lines that start with\n##[error] in logs\n");
    assert_eq!(fixed("##1.0.0\n\n###Fixed\n\n- a\n", Safety::Safe), "## 1.0.0\n\n### Fixed\n\n- a\n");
}

#[test]
fn a_mismatch_is_mended_in_the_half_that_is_wrong() {
    let between =
        |label, url| format!("{}- Stop it ([#{label}](REPO/pull/{url}))\n{}", cited(410..413), cited(400..403));
    for (label, url, right) in [(900, 410, 900), (410, 900, 900), (405, 45, 405), (45, 405, 405), (405, 450, 405)] {
        assert!(
            fixed(&between(label, url), Safety::Unsafe).contains(&format!("[#{right}](REPO/pull/{right})")),
            "{label}"
        );
    }
    let defined = "- Stop it ([#7])\n\n[#7]: REPO/pull/8\n";
    assert_eq!(fixed(defined, Safety::Unsafe), defined.replace('8', "7"));
}

#[test]
fn a_swallowed_tag_is_quoted_with_its_whole_word() {
    for word in ["Vec<char>", "Option<Vec<T>>", "Map<K, Vec<V>>", "--out=<path>", "logs/<name>/<day>.txt", "get<T>()"] {
        assert_eq!(fixed(&format!("- Support {word}."), Safety::Unsafe), format!("- Support `{word}`."));
    }
}
