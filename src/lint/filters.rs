//! Drops the findings that another rule explains better, and those in releases that the user has set aside.

use rustc_hash::FxHashMap;

use crate::changelog::{Changelog, Version};
use crate::finding::Finding;
use crate::rule::Rule;
use crate::rule::node::Need;
use crate::settings::Settings;
use crate::text::{Sorted, Span, merged};

/// For each rule, the places in which a rule that supersedes it has found something.
pub(super) struct Superseded<'r>(FxHashMap<&'r str, Vec<Span>>);

impl<'r> Superseded<'r> {
    pub fn of(by_rule: &[(&'r Rule, Vec<Finding>)]) -> Self {
        let mut places: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
        let reporting = || by_rule.iter().filter(|(_, findings)| !findings.is_empty());
        for (rule, findings) in reporting() {
            for (weaker, _) in reporting().filter(|(other, _)| rule.supersedes(other)) {
                places.entry(&weaker.name).or_default().extend(findings.iter().map(|finding| finding.span));
            }
        }
        Self(places.into_iter().map(|(rule, spans)| (rule, merged(spans))).collect())
    }

    pub fn includes(&self, finding: &Finding) -> bool {
        self.0.get(finding.rule.as_str()).is_some_and(|places| places.any_overlaps(finding.node))
    }
}

pub(super) fn drop_old_releases(changelog: &Changelog, settings: &Settings, findings: &mut Vec<Finding>) {
    let Some(limit) = settings.ignore_before.as_deref().and_then(Version::read) else { return };
    let text = changelog.text();
    let version_at = |offset: usize| match changelog.document.definitions.holding(offset) {
        Some(index) => Version::read(changelog.document.definitions[index].label.of(text).trim_start_matches('v'))
            .filter(Version::is_dotted),
        None => changelog.release_of(offset)?.parsed_version(text),
    };
    // What a change does is news, whichever release it is reported in.
    let on_changes: Vec<_> = settings.rules.iter().filter(|rule| rule.needs.contains(&Need::Base)).collect();
    findings.retain(|finding| {
        on_changes.iter().any(|rule| rule.name == finding.rule)
            || !version_at(finding.span.start()).is_some_and(|version| version < limit)
    });
}
