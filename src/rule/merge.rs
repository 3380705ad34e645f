//! `merge-within`: one finding in place of all that a rule has in one entry.

use crate::changelog::Changelog;
use crate::finding::{Finding, Fix};
use crate::text::{FxIndexMap, FxIndexSet};

/// A finding outside every entry stays as it is.
pub(super) fn within_entries(findings: Vec<Finding>, changelog: &Changelog) -> Vec<Finding> {
    let mut merged = Vec::new();
    let mut by_entry: FxIndexMap<usize, Vec<Finding>> = FxIndexMap::default();
    for finding in findings {
        match entry_at(changelog, finding.span.start()) {
            Some(entry) => by_entry.entry(entry).or_default().push(finding),
            None => merged.push(finding),
        }
    }
    merged.extend(by_entry.into_values().filter_map(|findings| into_one(findings, changelog.text())));
    merged
}

/// Here an entry includes its list marker, and the place just after its last character.
fn entry_at(changelog: &Changelog, offset: usize) -> Option<usize> {
    let begun = changelog.entries.partition_point(|entry| changelog.document.items[entry.item].span.start() <= offset);
    begun.checked_sub(1).filter(|&index| offset <= changelog.entries[index].span.end())
}

fn into_one(findings: Vec<Finding>, text: &str) -> Option<Finding> {
    let messages: FxIndexSet<_> = findings.iter().map(|finding| finding.message.as_str()).collect();
    Some(Finding {
        message: Vec::from_iter(messages).join("; "),
        fix: Fix::combined(findings.iter().filter_map(|finding| finding.fix.clone()).collect(), text),
        severity: findings.iter().map(|finding| finding.severity).max()?,
        learned: findings.iter().any(|finding| finding.learned),
        ..findings.into_iter().next()?
    })
}
