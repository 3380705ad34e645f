//! What holds for any text: generated from pieces of changelogs, or a changelog with such pieces spliced in.

use std::sync::LazyLock;

use changelint::{Finding, Safety, Settings, fix, lint};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const SAMPLES: [&str; 3] = [
    include_str!("../../../fuzz/seeds/keep-a-changelog.md"),
    include_str!("../../../fuzz/seeds/blocks.md"),
    include_str!("../../../fuzz/seeds/roles.rst"),
];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n\n", "\n# ", "\n## ", "\n###", "\n- ", "\n  * ", "\n1. ", "\n> ", "\n---\n", "\n```", " ", "\t", "`", "**",
    "[", "]", "(", ")", "]: ", "\\", "<b>", "<!-- changelint-ignore ", " -->", "Unreleased", "1.2.0", " - 2024-02-30",
    "Fixed", "teh ", "the the ", "max_widht", "#12", "by @octocat", "https://github.com/acme/widget/pull/13",
    "\n====\n", "\n~~\n", "\n.. ", "\n.. _a", "note::", "::", "``", "`_", "_", "|", ":pr:", ":user:`", " <", ">", "\n   ",
    "\u{a0}", "\u{feff}", "\u{2028}", "\u{3000}", "é", "e\u{301}", "İ", "–", "日本", "🎉",
];

const FORMATS: [&str; 2] = ["format = 'markdown'", "format = 'rst'"];

static SETTINGS: LazyLock<Vec<Settings>> = LazyLock::new(|| {
    let presets = ["", "preset = 'keep-a-changelog'", "preset = 'common-changelog'"];
    let configs = FORMATS.iter().flat_map(|format| presets.map(|preset| format!("{format}\n{preset}")));
    configs.map(|config| Settings::from_toml(&config).unwrap()).collect()
});

const SOUGHT: [&str; 5] = ["teh", "#12", "é", "日本", "🎉"];

/// With a rule that reports each of those words.
static SEEKING: LazyLock<[Settings; 2]> = LazyLock::new(|| {
    let forbid = format!("{{ field = 'text', pattern = '{}' }}", SOUGHT.join("|"));
    let check = format!("{{ on = 'document', forbid = {forbid}, message = '' }}");
    FORMATS.map(|format| {
        Settings::from_toml(&format!("{format}\nrule = [{{ name = 'sought', check = {check} }}]")).unwrap()
    })
});

fn mutated() -> impl Strategy<Value = String> {
    let splices = prop::collection::vec((any::<Index>(), 0..6_usize, select(PIECES)), 1..12);
    (select(&SAMPLES[..]), splices).prop_map(|(sample, splices)| {
        let mut characters: Vec<char> = sample.chars().collect();
        for (place, removed, piece) in splices {
            let start = place.index(characters.len() - removed);
            characters.splice(start..start + removed, piece.chars());
        }
        characters.into_iter().collect()
    })
}

fn texts() -> impl Strategy<Value = String> {
    let generated = prop::collection::vec(select(PIECES), 0..60).prop_map(|pieces| pieces.concat());
    prop_oneof![generated, mutated()]
}

fn cases() -> impl Strategy<Value = (String, &'static Settings)> {
    (texts(), any::<Index>().prop_map(|index| index.get(&SETTINGS)))
}

fn config() -> Config {
    Config { cases: 700, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}

/// Each finding, with the text before it and in it, as they would be with LF line ends.
fn described(text: &str, settings: &Settings) -> Vec<[String; 4]> {
    let plain = |part: &str| part.replace("\r\n", "\n").replace('\r', "\n");
    let describe = |finding: &Finding| {
        let range = finding.range();
        [finding.rule().to_owned(), finding.message().to_owned(), plain(&text[..range.start]), plain(&text[range])]
    };
    lint(text, settings).unwrap().iter().map(describe).collect()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn an_underline_lies_exactly_on_what_was_found(text in texts(), line_end in select(&["\n", "\r\n", "\r"][..])) {
        let text = text.replace('\n', line_end).replace("changelint-ignore", "remark");
        let mut expected: Vec<_> =
            SOUGHT.iter().flat_map(|word| text.match_indices(word)).map(|(at, word)| at..at + word.len()).collect();
        expected.sort_by_key(|range| range.start);
        for settings in &*SEEKING {
            let findings = lint(&text, settings)?;
            let sought = findings.iter().filter(|finding| finding.rule() == "sought");
            prop_assert_eq!(&sought.map(Finding::range).collect::<Vec<_>>(), &expected);
        }
    }

    #[test]
    fn line_ends_do_not_change_the_findings((text, settings) in cases(), line_end in select(&["\r\n", "\r"][..])) {
        prop_assert_eq!(described(&text.replace('\n', line_end), settings), described(&text, settings));
    }

    #[test]
    fn each_fix_mends_its_finding((text, settings) in cases(), choice in any::<Index>()) {
        let findings = lint(&text, settings)?;
        let fixable: Vec<_> = findings.iter().filter_map(|finding| Some((finding, finding.fix()?))).collect();
        if !fixable.is_empty() {
            let (finding, repair) = *choice.get(&fixable);
            let mut mended = text.clone();
            mended.replace_range(repair.range(), repair.replacement());
            let is_same = |other: &Finding| other.range() == finding.range() && other.message() == finding.message();
            let before = findings.iter().filter(|other| other.message() == finding.message()).count();
            let after = lint(&mended, settings)?;
            let is_no_fewer = after.iter().filter(|other| other.message() == finding.message()).count() >= before;
            prop_assert!(!(is_no_fewer && after.iter().any(is_same)), "{finding:?} is still in {mended:?}");
            // This fails if the fixes of two rules undo each other.
            fix(&text, settings, Safety::Unsafe)?;
        }
    }
}
