//! Tells whether a finding is one that was there before, wherever it stands now.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::changelog::Changelog;
use crate::finding::Finding;

/// The most bytes of text that identify a finding.
const LONGEST_TEXT: usize = 160;
/// What `Release::name` calls every release that has neither a version nor a date.
const UNRELEASED: &str = "Unreleased";

/// What makes two findings the same. Neither the place nor the message does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Identity {
    pub release: String,
    pub rule: String,
    pub text: String,
}

impl Identity {
    /// `text` is what the finding's spans count in.
    pub fn of(finding: &Finding, text: &str) -> Self {
        Self { release: finding.release.clone(), rule: finding.rule.clone(), text: quoted(finding, text) }
    }
}

/// Old findings, counted. Each can be claimed once, so that a second copy of an old fault is new.
pub(crate) struct Ledger<'t> {
    text: &'t str,
    /// By rule and text, and then by release. `None` stands for Unreleased and for the releases that have lost their name.
    counts: FxHashMap<(String, String), BTreeMap<Option<String>, usize>>,
}

impl<'t> Ledger<'t> {
    /// The findings that claim must be those of `current`.
    pub fn new(old: impl IntoIterator<Item = (Identity, usize)>, current: &'t Changelog) -> Self {
        let text = current.text();
        let names: FxHashSet<_> = current.releases.iter().map(|release| release.name(text)).collect();
        let mut counts: FxHashMap<_, BTreeMap<_, usize>> = FxHashMap::default();
        for (identity, count) in old.into_iter().filter(|&(_, count)| count > 0) {
            let release = lasting(&identity.release).filter(|name| name.is_empty() || names.contains(name));
            let total = counts.entry((identity.rule, identity.text)).or_default().entry(release).or_default();
            *total = total.saturating_add(count);
        }
        Self { text, counts }
    }

    /// Claims the same finding in the same release.
    pub fn claim(&mut self, finding: &Finding) -> bool {
        self.take(finding, |_| lasting(&finding.release))
    }

    /// Claims it from Unreleased, or from a release that has another name now.
    pub fn claim_renamed(&mut self, finding: &Finding) -> bool {
        self.take(finding, |_| None)
    }

    /// Claims it from any release.
    pub fn claim_moved(&mut self, finding: &Finding) -> bool {
        self.take(finding, |releases| releases.keys().next().cloned().flatten())
    }

    /// The rule and the count of whatever was not claimed.
    pub fn unclaimed(&self) -> impl Iterator<Item = (&str, usize)> {
        self.counts.iter().flat_map(|((rule, _), releases)| releases.values().map(|&count| (rule.as_str(), count)))
    }

    fn take(
        &mut self,
        finding: &Finding,
        choose: impl FnOnce(&BTreeMap<Option<String>, usize>) -> Option<String>,
    ) -> bool {
        let key = (finding.rule.clone(), quoted(finding, self.text));
        let Some(releases) = self.counts.get_mut(&key) else { return false };
        let release = choose(releases);
        let Some(count) = releases.remove(&release) else { return false };
        if count > 1 {
            releases.insert(release, count - 1);
        }
        true
    }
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
