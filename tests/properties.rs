//! What holds for any text: generated from pieces of changelogs, or a changelog with such pieces spliced in.

use std::sync::LazyLock;

use changelint::{Finding, Fix, Label, Safety, Settings, fix, lint};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const SAMPLES: [&str; 2] = [include_str!("../fuzz/seeds/keep-a-changelog.md"), include_str!("../fuzz/seeds/blocks.md")];

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n\n", "\n# ", "\n## ", "\n###", "\n- ", "\n  * ", "\n1. ", "\n> ", "\n---\n", "\n```", " ", "\t", "`", "**",
    "[", "]", "(", ")", "]: ", "\\", "<b>", "<!-- changelint-ignore ", " -->", "Unreleased", "1.2.0", " - 2024-02-30",
    "Fixed", "teh ", "the the ", "max_widht", "#12", "by @octocat", "https://github.com/acme/widget/pull/13",
    "\u{a0}", "\u{feff}", "\u{2028}", "\u{3000}", "é", "e\u{301}", "İ", "–", "日本", "🎉",
];

static SETTINGS: LazyLock<[Settings; 3]> = LazyLock::new(|| {
    ["", "preset = 'keep-a-changelog'", "preset = 'common-changelog'"]
        .map(|config| Settings::from_toml(config).unwrap())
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

fn cases() -> impl Strategy<Value = (String, &'static Settings)> {
    let generated = prop::collection::vec(select(PIECES), 0..60).prop_map(|pieces| pieces.concat());
    (prop_oneof![generated, mutated()], any::<Index>().prop_map(|index| index.get(&*SETTINGS)))
}

fn config() -> Config {
    Config { cases: 500, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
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
    fn every_span_lies_on_character_boundaries((text, settings) in cases()) {
        for finding in lint(&text, settings).unwrap() {
            let ranges = [Some(finding.range()), finding.evidence().map(Label::range), finding.fix().map(Fix::range)];
            prop_assert!(ranges.into_iter().flatten().all(|range| text.get(range).is_some()), "{finding:?}");
        }
    }

    #[test]
    fn line_ends_do_not_change_the_findings((text, settings) in cases(), line_end in select(&["\r\n", "\r"][..])) {
        prop_assert_eq!(described(&text.replace('\n', line_end), settings), described(&text, settings));
    }

    #[test]
    fn fixing_settles((text, settings) in cases(), allowed in select(&[Safety::Safe, Safety::Unsafe][..])) {
        let left = lint(&fix(&text, settings, allowed)?, settings)?;
        prop_assert!(left.iter().filter_map(Finding::fix).all(|fix| fix.safety() > allowed));
    }
}
