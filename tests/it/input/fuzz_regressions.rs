//! What the fuzzer has found, each reduced to a small changelog.

use changelint::{Safety, Settings, fix, lint};

/// The `c` was taken for a hexadecimal digit, and the fix of `ompare` added another in each round.
#[test]
fn a_long_number_leaves_the_next_word_whole() {
    let (text, settings) = ("## 1.0.0\n\n- Run `v20240101compare` to compare tables\n", Settings::default());
    assert_eq!(lint(text, &settings), Ok(Vec::new()));
    assert_eq!(fix(text, &settings, Safety::Unsafe).as_deref(), Ok(text));
}

/// The white space was taken for a part of the account, and no label could be made to match that.
#[test]
fn white_space_and_marks_are_no_part_of_an_account() {
    let settings = Settings::default();
    let credit = |handle, end| format!("## 1.0.0\n\n- Stop the timer ([@{handle}](https://github.com/octocat{end}))\n");
    for end in ["\x0c", "\t", "\t'Profile'"] {
        assert_eq!(fix(&credit("octocta", end), &settings, Safety::Unsafe), Ok(credit("octocat", end)));
    }
    for end in ["\u{3000}", "*"] {
        assert_eq!(fix(&credit("octocat", end), &settings, Safety::Unsafe), Ok(credit("octocat", end)));
    }
}

/// The fix's backtick joined the stray one, so the tag stayed outside code and got another pair in each round.
#[test]
fn a_tag_after_a_stray_backtick_waits_for_that_to_be_mended() {
    let (text, settings) = ("## 1.0.0\n\n- Show `</details> tags\n", Settings::default());
    let findings = lint(text, &settings).unwrap();
    assert_eq!(findings.iter().map(|finding| finding.rule()).collect::<Vec<_>>(), ["unclosed-code"]);
    assert_eq!(fix(text, &settings, Safety::Unsafe).as_deref(), Ok(text));
}
