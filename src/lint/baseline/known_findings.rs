//! Tells whether a finding is one that a baseline has recorded, wherever it stands now.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::changelog::Changelog;
use crate::finding::Finding;
use crate::lint::identity::{quoted, underlined_block};

/// What `Release::name` calls every release that has neither a version nor a date.
const UNRELEASED: &str = "Unreleased";

/// What makes two findings the same. Neither the place nor the message does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FindingKey {
    pub release: String,
    pub rule: String,
    pub text: String,
}

impl FindingKey {
    /// `text` is what the finding's spans count in.
    pub fn of(finding: &Finding, text: &str) -> Self {
        Self { release: finding.release.clone(), rule: finding.rule.clone(), text: quoted(finding, text) }
    }
}

/// Old findings, counted. Each can be claimed once, so that a second copy of an old fault is new.
pub(crate) struct KnownFindings<'t> {
    current: &'t Changelog,
    /// By rule and text, and then by release. `None` stands for Unreleased and for the releases that have lost their name.
    counts: FxHashMap<(String, String), BTreeMap<Option<String>, usize>>,
    /// The texts in `counts`, by rule and release. Made on first use, when most have been claimed.
    openings: Option<Openings<(String, Option<String>), String>>,
}

impl<'t> KnownFindings<'t> {
    /// The findings that claim must be those of `current`.
    pub fn new(old: impl IntoIterator<Item = (FindingKey, usize)>, current: &'t Changelog) -> Self {
        let text = current.text();
        let names: FxHashSet<_> = current.releases.iter().map(|release| release.name(text)).collect();
        let mut counts: FxHashMap<_, BTreeMap<_, usize>> = FxHashMap::default();
        for (key, count) in old.into_iter().filter(|&(_, count)| count > 0) {
            let release = lasting(&key.release).filter(|name| name.is_empty() || names.contains(name));
            let total = counts.entry((key.rule, key.text)).or_default().entry(release).or_default();
            *total = total.saturating_add(count);
        }
        Self { current, counts, openings: None }
    }

    /// Claims the same finding in the same release.
    pub fn take_match(&mut self, finding: &Finding) -> bool {
        self.take(&self.key(finding), lasting(&finding.release))
    }

    /// Claims it from Unreleased, or from a release that has another name now.
    pub fn take_renamed(&mut self, finding: &Finding) -> bool {
        self.take(&self.key(finding), None)
    }

    /// Claims it from before its entry or line was wrapped anew or had a typo mended. Exact matches must be claimed first.
    pub fn take_mended(&mut self, finding: &Finding) -> bool {
        let Some(text) = underlined_block(finding, self.current).map(|it| it.of(self.current.text())) else {
            return false;
        };
        [lasting(&finding.release), None].into_iter().any(|release| {
            while let Some(old) = self.openings().take((finding.rule.clone(), release.clone()), text) {
                let key = (finding.rule.clone(), old);
                if self.take(&key, release.clone()) {
                    // It may be counted more than once.
                    self.openings().insert((key.0, release), &key.1.clone(), key.1);
                    return true;
                }
            }
            false
        })
    }

    /// The rule and the count of whatever was not claimed.
    pub fn unmatched(&self) -> impl Iterator<Item = (&str, usize)> {
        self.counts.iter().flat_map(|((rule, _), releases)| releases.values().map(|&count| (rule.as_str(), count)))
    }

    fn key(&self, finding: &Finding) -> (String, String) {
        (finding.rule.clone(), quoted(finding, self.current.text()))
    }

    fn take(&mut self, key: &(String, String), release: Option<String>) -> bool {
        let Some(releases) = self.counts.get_mut(key) else { return false };
        let Some(count) = releases.remove(&release) else { return false };
        if count > 1 {
            releases.insert(release, count - 1);
        }
        true
    }

    fn openings(&mut self) -> &mut Openings<(String, Option<String>), String> {
        self.openings.get_or_insert_with(|| {
            let mut openings = Openings::new();
            for ((rule, text), releases) in &self.counts {
                releases
                    .keys()
                    .for_each(|release| openings.insert((rule.clone(), release.clone()), text, text.clone()));
            }
            openings
        })
    }
}

fn lasting(release: &str) -> Option<String> {
    (!release.ends_with(UNRELEASED)).then(|| release.to_owned())
}

/// How many letters and digits of an entry are compared.
const LONGEST: usize = 80;
/// How many openings on each side of an entry's own, in the alphabet, it is compared with.
const MOST_CANDIDATES: usize = 8;

/// The letters, in lower case, and the digits that a text starts with.
type Opening = Vec<char>;

/// Old entries' starts, each in a group `G` and with a value `V`. The start is all that a baseline keeps of an entry:
/// its first line, as it was wrapped then.
pub(super) struct Openings<G, V>(BTreeMap<(G, Opening), Vec<V>>);

impl<G: Ord + Clone, V> Openings<G, V> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn insert(&mut self, group: G, text: &str, value: V) {
        self.0.entry((group, opening(text))).or_default().push(value);
    }

    /// The value of an opening in `group` that the entry with `text` still has, or nearly. Each is given once.
    pub fn take(&mut self, group: G, text: &str) -> Option<V> {
        let own = (group, opening(text));
        // An opening that was only wrapped anew is a prefix, and so sorts just before.
        let before = self.0.range(..=&own).rev().take(MOST_CANDIDATES);
        let mut near = before.chain(self.0.range(&own..).take(MOST_CANDIDATES)).map(|(key, _)| key);
        let key = near.find(|(group, old)| *group == own.0 && starts_like(&own.1, old))?.clone();
        let mut values = self.0.remove(&key)?;
        let value = values.pop();
        if !values.is_empty() {
            self.0.insert(key, values);
        }
        value
    }
}

fn opening(text: &str) -> Opening {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).take(LONGEST).collect()
}

/// Whether `new` starts with `old`, but for a typo or two. Another number is no typo.
fn starts_like(new: &[char], old: &[char]) -> bool {
    let digits = |text: &[char]| text.iter().filter(|c| c.is_numeric()).collect::<String>();
    let allowed = (2 + old.len() / 10).min(old.len() / 4);
    let (old_digits, new_digits) = (digits(old), digits(new));
    !old.is_empty()
        && old_digits.chars().zip(new_digits.chars()).all(|(old, new)| old == new)
        && (new.starts_with(old) || distance_to_start(old, new) <= allowed)
}

/// The fewest edits that turn `old` into a prefix of `new`. `strsim` compares only whole texts.
fn distance_to_start(old: &[char], new: &[char]) -> usize {
    let mut row: Vec<usize> = (0..=new.len()).collect();
    for (done, letter) in old.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for (index, other) in new.iter().enumerate() {
            let best = (diagonal + usize::from(letter != other)).min(row[index].min(row[index + 1]) + 1);
            diagonal = std::mem::replace(&mut row[index + 1], best);
        }
    }
    row.into_iter().min().unwrap_or_default()
}
