//! For generated changelogs: fixing brings no new finding, and changes nothing the second time.

use std::collections::BTreeMap;

use changelint::{Safety, Settings, fix, lint};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

const WORDS: [&str; 10] = [
    "the timer",
    "teh menu",
    "a seperate tab",
    "`read_data`",
    "café",
    "日本語",
    "when when",
    "*icons*",
    "a group",
    "titles",
];
/// `N` is the number. A broken link hides no other fault here, since every entry cites and none credits.
const LINKS: [&str; 8] = [
    "([#N](https://github.com/acme/widget/pull/N))",
    "([#N](https://github.com/acme/widget/pull/N))",
    "([#N](https://github.com/acme/widget/pull/N))  ",
    "([#N] (https://github.com/acme/widget/pull/N))",
    "((#N)[https://github.com/acme/widget/pull/N])",
    "([#N](https:/github.com/acme/widget/pull/N))",
    "([##N](https://github.com/acme/widget/pull/N))",
    "([#N](https://github.com/acme/widget/issue/N))",
];

/// An entry, perhaps wrapped and perhaps written twice. Its phrases differ, since mending a typo would uncover a repeat.
fn entry() -> impl Strategy<Value = (String, usize)> {
    let parts = (subsequence(&WORDS[..], 1..4), select(&[" and ", ",\n  "][..]), select(&LINKS[..]));
    let text = parts.prop_map(|(words, joint, link)| format!("- Show {} {link}\n", words.join(joint)));
    (text, select(&[1, 1, 1, 1, 2][..]))
}

fn changelog() -> impl Strategy<Value = String> {
    let section = (select(&["### ", "### ", "###"][..]), prop::collection::vec(entry(), 1..5));
    let releases = prop::collection::vec(prop::collection::vec(section, 1..3), 1..4);
    (releases, select(&["\n", "\r\n", "\r"][..])).prop_map(|(releases, line_end)| {
        let (mut text, mut number) = (String::from("# Changelog\n"), 100);
        for (age, sections) in releases.iter().enumerate() {
            text += &format!("\n## 1.{}.0\n", 9 - age);
            for ((marker, entries), name) in sections.iter().zip(["Added", "Fixed"]) {
                text += &format!("\n{marker}{name}\n\n");
                for (entry, copies) in entries {
                    number += 1;
                    text += &entry.replace('N', &number.to_string()).repeat(*copies);
                }
            }
        }
        text.replace('\n', line_end)
    })
}

fn counts(text: &str, settings: &Settings) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    lint(text, settings).unwrap().iter().for_each(|finding| *counts.entry(finding.rule().to_owned()).or_default() += 1);
    counts
}

#[test]
fn fixing_brings_no_new_finding_and_settles() {
    let settings = Settings::default();
    let config = Config { cases: 200, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() };
    proptest!(config, |(text in changelog())| {
        let before = counts(&text, &settings);
        let fixed = fix(&text, &settings, Safety::Safe).unwrap();
        for (rule, count) in counts(&fixed, &settings) {
            prop_assert!(count <= before.get(&rule).copied().unwrap_or(0), "more of {rule} in {fixed}");
        }
        prop_assert!(!fixed.contains("###A") && !fixed.contains("] ("), "left unfixed: {fixed}");
        prop_assert_eq!(fix(&fixed, &settings, Safety::Safe).unwrap(), fixed);
    });
}
