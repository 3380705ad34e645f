//! The findings that a baseline has accepted in one changelog.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::changelog::{Changelog, Release};
use crate::finding::Finding;
use crate::lint::{Identity, Ledger, Parsed, lint};
use crate::settings::Settings;
use crate::span::{Located, Sorted, Span, gaps};

#[derive(Default)]
pub(crate) struct Record {
    /// The name of the newest release that was published then.
    pub latest_release: Option<String>,
    pub counts: BTreeMap<Identity, usize>,
}

impl Record {
    /// `findings` are those of `changelog`, with spans in its text.
    pub fn new(changelog: &Changelog, findings: &[Finding]) -> Self {
        let mut counts = BTreeMap::new();
        findings.iter().for_each(|finding| *counts.entry(Identity::of(finding, changelog.text())).or_default() += 1);
        let latest = changelog.releases_newest_first().into_iter().find(|release| release.unreleased.is_none());
        Self { latest_release: latest.map(|release| release.name(changelog.text())), counts }
    }

    /// Drops the accepted ones from `findings`, after those in `unreported` have had their share. Gives the number
    /// of accepted findings that are gone.
    pub fn sift(
        &self,
        parsed: &Parsed<'_>,
        settings: &Settings,
        unreported: &[Finding],
        findings: &mut Vec<Finding>,
    ) -> usize {
        let changelog = &parsed.changelog;
        let later = self.later_releases(changelog);
        let later_versions: Vec<_> = later.iter().filter(|it| it.unreleased.is_none()).map(|it| it.extent()).collect();
        let mut ledger = Ledger::new(self.counts.iter().map(|(identity, &count)| (identity.clone(), count)), changelog);
        for finding in unreported {
            _ = ledger.claim(finding) || ledger.claim_renamed(finding);
        }
        // What was unreleased is most likely in a version that has come out since.
        findings.retain(|finding| {
            !(later_versions.holding(finding.span.start()).is_some() && ledger.claim_renamed(finding))
        });
        findings.retain(|finding| !ledger.claim(finding));
        findings.retain(|finding| !ledger.claim_renamed(finding));
        if !later_versions.is_empty() {
            let later: Vec<_> = later.iter().map(|release| release.extent()).collect();
            drop_shifted(changelog, settings, &later, findings);
        }
        let gone = ledger.unclaimed().filter(|(rule, _)| settings.runs_all_of(rule));
        gone.fold(0, |total, (_, count)| count.saturating_add(total))
    }

    /// The releases on the newer side of the one that was the latest, in the order of the text.
    fn later_releases<'c>(&self, changelog: &'c Changelog) -> Vec<&'c Release> {
        let mut releases = changelog.releases_newest_first();
        if let Some(latest) = &self.latest_release {
            releases.truncate(releases.iter().position(|it| it.name(changelog.text()) == *latest).unwrap_or(0));
        }
        releases.sort_by_key(|release| release.span());
        releases
    }
}

/// Later releases shift the habits and the word counts. What only they bring out in older text is not reported.
fn drop_shifted(changelog: &Changelog, settings: &Settings, later: &[Span], findings: &mut Vec<Finding>) {
    let is_suspect = |finding: &Finding| finding.learned && later.holding(finding.span.start()).is_none();
    if !findings.iter().any(is_suspect) {
        return;
    }
    // Blank lines take their place, so that spans stay comparable.
    let text = changelog.text();
    let mut older = String::with_capacity(text.len());
    for kept in gaps(Span::new(0, text.len()), later.iter().copied()) {
        older.extend(std::iter::repeat_n('\n', kept.start() - older.len()));
        older.push_str(kept.of(text));
    }
    let Ok(without_later) = lint(&older, settings) else { return };
    let confirmed: FxHashSet<_> = without_later.iter().map(|finding| (&finding.rule, finding.span.start())).collect();
    findings.retain(|finding| !is_suspect(finding) || confirmed.contains(&(&finding.rule, finding.span.start())));
}
