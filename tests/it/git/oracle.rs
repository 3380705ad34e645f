//! For generated changes: `--since`, which judges only what changed, agrees with linting both versions whole.

use std::collections::BTreeSet;

use changelint::{Settings, lint};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::support::history::{FILE, repository};

/// No habit decides these, so the two versions alone say what is new. Some look at one node, and some at the whole file.
const RULES: [&str; 7] =
    ["typo", "repeated-word", "unclosed-code", "link-syntax", "link-undefined", "release-date", "entry-doubled-marker"];
const CONFIG: &str = "convention.links = 'optional'";
const ENDINGS: [&str; 7] = [
    "at once",
    "in turn",
    "in teh end",
    "at at once",
    "with `force",
    "by [this] (https://a.example)",
    "by [this][guide]",
];
const DATES: [&str; 4] = ["2025-03-0", "2025-03-0", "2025-03-0", "2025-13-0"];
const NAMES: [&str; 6] = ["timers", "menus", "groups", "titles", "icons", "folders"];

/// What an entry ends in, before and after the change. It is absent from a version that has nothing for it.
type Entry = [Option<&'static str>; 2];

#[derive(Debug)]
struct Versions {
    /// Each with its date before and after.
    releases: Vec<([&'static str; 2], Vec<Entry>)>,
    defines_guide: [bool; 2],
}

/// A value, and mostly the same again.
fn twice<T: Clone + std::fmt::Debug>(value: impl Strategy<Value = T> + Clone) -> impl Strategy<Value = [T; 2]> {
    (value.clone(), prop::option::weighted(0.25, value)).prop_map(|(old, new)| [old.clone(), new.unwrap_or(old)])
}

fn versions() -> impl Strategy<Value = Versions> {
    let entries = prop::collection::vec(twice(prop::option::weighted(0.8, select(&ENDINGS[..]))), 1..=NAMES.len());
    let releases = prop::collection::vec((twice(select(&DATES[..])), entries), 2..5);
    (releases, twice(any::<bool>())).prop_map(|(releases, defines_guide)| Versions { releases, defines_guide })
}

impl Versions {
    /// The lines of one version. An entry or a heading has a number that is its own in both.
    fn lines(&self, version: usize) -> Vec<(usize, String)> {
        let mut lines = vec![(0, "# Changelog".to_owned())];
        for (age, (dates, entries)) in self.releases.iter().enumerate() {
            let (id, day) = (100 * (age + 1), 9 - age);
            lines.extend([(0, String::new()), (id, format!("## 1.{day}.0 - {}{day}", dates[version]))]);
            lines.extend([(0, String::new()), (0, format!("- Start the series {day} (#{})", id + 99))]);
            for ((entry, name), id) in entries.iter().zip(NAMES).zip(id + 1..) {
                lines.extend(entry[version].map(|ending| (id, format!("- Sort the {name} {ending} (#{id})"))));
            }
        }
        let label = if self.defines_guide[version] { "guide" } else { "other" };
        lines.extend([(0, String::new()), (0, format!("[{label}]: https://a.example/guide"))]);
        lines
    }

    fn text(&self, version: usize) -> String {
        self.lines(version).into_iter().map(|(_, line)| line + "\n").collect()
    }

    /// Each finding of the whole version: its line, and its entry or heading with its rule.
    fn findings(&self, version: usize) -> Vec<(usize, (usize, String))> {
        let (text, lines) = (self.text(version), self.lines(version));
        let findings = lint(&text, &Settings::from_toml(CONFIG).unwrap()).unwrap();
        let describe = |finding: &changelint::Finding| {
            let line = text[..finding.range().start].matches('\n').count();
            (line + 1, (lines[line].0, finding.rule().to_owned()))
        };
        findings.iter().filter(|finding| RULES.contains(&finding.rule())).map(describe).collect()
    }
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_finding_is_new_unless_its_own_entry_or_heading_had_it(versions in versions()) {
        let old: BTreeSet<_> = versions.findings(0).into_iter().map(|(_, fault)| fault).collect();
        let new = versions.findings(1).into_iter().filter(|(_, fault)| !old.contains(fault));
        let expected: Vec<_> = new.map(|(line, (_, rule))| format!("{FILE}:{line} {rule}")).collect();

        let project = repository(&[(FILE, &versions.text(0)), ("changelint.toml", CONFIG)]);
        project.write(FILE, versions.text(1));
        let mut found = project.check(&["--since", "main"]).findings();
        found.retain(|finding| RULES.iter().any(|rule| finding.ends_with(&format!(" {rule}"))));
        prop_assert_eq!(found, expected, "{}\n{}", versions.text(0), versions.text(1));
    }
}
