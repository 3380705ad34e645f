//! The findings that a baseline has accepted in one changelog.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::known_findings::{FindingKey, KnownFindings};
use crate::changelog::{Changelog, Release};
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Finding;
use crate::lint::engine::Engine;
use crate::lint::identity::unreleased_urls;
use crate::lint::loaded::Subject;
use crate::lint::parsed::Parsed;
use crate::text::{Located, Sorted, Span, gaps};

#[derive(Default)]
pub(crate) struct Record {
    /// The name of the newest release that was published then.
    pub latest_release: Option<String>,
    pub counts: BTreeMap<FindingKey, usize>,
}

impl Record {
    /// Accepts all the findings in a file that has no base.
    pub fn of(file: &Parsed, subject: &Subject, facts: &Facts) -> Result<Self, Error> {
        let (changelog, engine) = (&file.changelog, Engine { settings: &subject.settings, facts });
        let mut findings = match &subject.entry_file {
            Some(entry_file) => entry_file.findings(engine, file, &[])?.new,
            None => engine.findings(engine.context(changelog, None))?,
        };
        let unsilenceable = subject.settings.unsilenceable();
        findings.retain(|finding| !unsilenceable.contains(&finding.rule()));
        let mut counts = BTreeMap::new();
        findings.iter().for_each(|finding| *counts.entry(FindingKey::of(finding, changelog.text())).or_default() += 1);
        Ok(Self { latest_release: changelog.latest_release().map(|release| release.name(changelog.text())), counts })
    }

    /// Drops the accepted ones from `findings`, after those in `unreported` have had their share. Gives the number
    /// of accepted findings that are gone.
    pub(in crate::lint) fn retain_new(
        &self,
        changelog: &Changelog,
        engine: Engine<'_>,
        unreported: &[Finding],
        findings: &mut Vec<Finding>,
    ) -> usize {
        let (later, Engine { settings, facts }) = (self.later_releases(changelog), engine);
        let later_versions: Vec<_> = later.iter().filter(|it| it.unreleased.is_none()).map(|it| it.extent()).collect();
        let unsilenceable = settings.unsilenceable();
        let accepted = self.counts.iter().filter(|(key, _)| !unsilenceable.contains(&key.rule.as_str()));
        let mut known = KnownFindings::new(accepted.map(|(key, &count)| (key.clone(), count)), changelog);
        let mut unreported: Vec<_> = unreported.iter().collect();
        unreported.retain(|finding| !(known.take_match(finding) || known.take_renamed(finding)));
        // What was unreleased is most likely in a version that has come out since.
        findings
            .retain(|finding| !(later_versions.holding(finding.span.start()).is_some() && known.take_renamed(finding)));
        findings.retain(|finding| !known.take_match(finding));
        findings.retain(|finding| !known.take_renamed(finding));
        unreported.retain(|finding| !known.take_mended(finding));
        findings.retain(|finding| !known.take_mended(finding));
        if !later_versions.is_empty() {
            let later: Vec<_> = later.iter().map(|release| release.extent()).collect();
            drop_shifted(changelog, engine, &later, findings);
        }
        let gone = known.unmatched().filter(|(rule, _)| !facts.history.is_consulted() && settings.runs_all_of(rule));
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
fn drop_shifted(changelog: &Changelog, engine: Engine<'_>, later: &[Span], findings: &mut Vec<Finding>) {
    let outdated = unreleased_urls(changelog);
    let is_suspect = |finding: &Finding| {
        finding.learned && later.holding(finding.span.start()).is_none() && !outdated.any_overlaps(finding.span)
    };
    if !findings.iter().any(is_suspect) {
        return;
    }
    // Blank lines take their place, so that spans stay comparable.
    let text = changelog.text();
    let mut blanked = String::with_capacity(text.len());
    for kept in gaps(Span::new(0, text.len()), later.iter().copied()) {
        blanked.extend(std::iter::repeat_n('\n', kept.start() - blanked.len()));
        blanked.push_str(kept.of(text));
    }
    let Ok(older) = Parsed::new(&blanked, changelog.document.format, engine.settings) else { return };
    let Ok(without_later) = engine.findings(engine.context(&older.changelog, None)) else { return };
    let without_later = older.restore(&blanked, without_later);
    let confirmed: FxHashSet<_> = without_later.iter().map(|finding| (&finding.rule, finding.span.start())).collect();
    findings.retain(|finding| !is_suspect(finding) || confirmed.contains(&(&finding.rule, finding.span.start())));
}
