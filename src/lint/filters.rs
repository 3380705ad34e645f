//! Drops the findings that another rule explains better, and those in releases that the user has set aside.

use rustc_hash::FxHashMap;

use crate::changelog::{Changelog, Version};
use crate::finding::Finding;
use crate::rule::Rule;
use crate::settings::{CHANGES_GROUP, Settings};
use crate::span::{Sorted, Span, merged};

/// A finding goes if a rule that supersedes its own has found something in the same node.
pub(super) fn without_superseded(by_rule: Vec<(&Rule, Vec<Finding>)>) -> Vec<Finding> {
    let mut claimed: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
    for (rule, findings) in &by_rule {
        for weaker in &rule.supersedes {
            claimed.entry(weaker).or_default().extend(findings.iter().map(|finding| finding.span));
        }
    }
    let keep = |(rule, mut findings): (&Rule, Vec<Finding>)| {
        let claimed = merged(claimed.remove(rule.name.as_str()).unwrap_or_default());
        findings.retain(|finding| !claimed.any_overlaps(finding.node));
        findings
    };
    by_rule.into_iter().flat_map(keep).collect()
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
    let on_changes: Vec<_> = settings.rules.iter().filter(|rule| rule.group == CHANGES_GROUP).collect();
    findings.retain(|finding| {
        on_changes.iter().any(|rule| rule.name == finding.rule)
            || !version_at(finding.span.start()).is_some_and(|version| version < limit)
    });
}
