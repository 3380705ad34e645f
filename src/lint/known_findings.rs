//! Tells whether a finding is one that was there before, wherever it stands now.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::openings::Openings;
use crate::changelog::{Changelog, Entry};
use crate::finding::Finding;
use crate::text::{Sorted, Span};

/// The most bytes of text that identify a finding.
const LONGEST_TEXT: usize = 160;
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
        self.take(finding, |_| lasting(&finding.release))
    }

    /// Claims it from Unreleased, or from a release that has another name now.
    pub fn take_renamed(&mut self, finding: &Finding) -> bool {
        self.take(finding, |_| None)
    }

    /// Claims it from any release.
    pub fn take_moved(&mut self, finding: &Finding) -> bool {
        self.take(finding, |releases| releases.keys().next().cloned().flatten())
    }

    /// Claims it from before its entry or line was wrapped anew or had a typo mended. Exact matches must be claimed first.
    pub fn take_mended(&mut self, finding: &Finding) -> bool {
        let source = self.current.text();
        let is_line = |span: &Span| (span.before(source, 80).trim(), span.after(source, 1)) == ("", "");
        let entry = underlined_entry(finding, self.current).map(|entry| entry.span);
        let Some(text) = entry.or(Some(finding.span).filter(is_line)).map(|span| span.of(source)) else { return false };
        [lasting(&finding.release), None].into_iter().any(|release| {
            while let Some(old) = self.openings().take((finding.rule.clone(), release.clone()), text) {
                let key = (finding.rule.clone(), old);
                if self.take_key(&key, |_| release.clone()) {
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

    fn take(
        &mut self,
        finding: &Finding,
        choose: impl FnOnce(&BTreeMap<Option<String>, usize>) -> Option<String>,
    ) -> bool {
        self.take_key(&(finding.rule.clone(), quoted(finding, self.current.text())), choose)
    }

    fn take_key(
        &mut self,
        key: &(String, String),
        choose: impl FnOnce(&BTreeMap<Option<String>, usize>) -> Option<String>,
    ) -> bool {
        let Some(releases) = self.counts.get_mut(key) else { return false };
        let release = choose(releases);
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

/// The entry, if the finding is about one as a whole and so underlines its first line or more.
pub(super) fn underlined_entry<'c>(finding: &Finding, changelog: &'c Changelog) -> Option<&'c Entry> {
    let entry = &changelog.entries[changelog.entries.holding(finding.span.start())?];
    finding.span.contains(entry.span.first_line(changelog.text())).then_some(entry)
}

/// The URLs that show what is not yet released. A release puts them out of date without touching them.
pub(super) fn unreleased_urls(changelog: &Changelog) -> Vec<Span> {
    changelog.comparisons().into_iter().filter(|it| it.version.is_none()).map(|it| it.span).collect()
}

fn lasting(release: &str) -> Option<String> {
    (!release.ends_with(UNRELEASED)).then(|| release.to_owned())
}

/// The start of the underlined text, however it is wrapped.
fn quoted(finding: &Finding, text: &str) -> String {
    let underlined = finding.span.widened(text).of(text);
    let start = &underlined[..underlined.floor_char_boundary(4 * LONGEST_TEXT)];
    let mut words = start.split_whitespace().collect::<Vec<_>>().join(" ");
    words.truncate(words.floor_char_boundary(LONGEST_TEXT));
    words.trim_end().to_owned()
}
