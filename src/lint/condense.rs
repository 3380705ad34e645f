//! Says once what would else be said many times.

use crate::changelog::Changelog;
use crate::changelog::diff::{Change, Lineage};
use crate::finding::{Finding, Fix, Severity};
use crate::rule::Rule;
use crate::text::{FxIndexMap, FxIndexSet, Sorted};

/// From so many notes of one kind on, a change has a way of its own and no slips.
const FEWEST_ALIKE: usize = 3;

/// `findings` are those of `rule`, in the order in which it made them.
pub(super) fn condense(
    rule: &Rule,
    findings: Vec<Finding>,
    changelog: &Changelog,
    change: Option<&Change>,
) -> Vec<Finding> {
    // Each misspelling is another fault.
    let change = change.filter(|_| rule.is_built_in() && !rule.checks_spelling());
    let new_block = |finding: &Finding| {
        let (change, at) = (change?, finding.span.start());
        let entry = changelog.entry_around(at).map(|index| changelog.entries[index].span);
        let heading =
            || changelog.headings.holding(at).filter(|&index| change.headings.get(index) == Some(&Lineage::Added));
        entry.filter(|&it| change.new_entries.any_overlaps(it)).or_else(|| Some(changelog.headings[heading()?].span))
    };
    let kind = |finding: &Finding| {
        let unquoted = finding.message.split('`').step_by(2).flat_map(str::chars).filter(|c| !c.is_ascii_digit());
        new_block(finding).filter(|_| finding.severity == Severity::Note).map(|_| unquoted.collect::<String>())
    };
    let (mut said_once, mut single) = (Vec::new(), Vec::new());
    for alike in grouped(findings, kind) {
        match FxIndexSet::from_iter(alike.iter().map(new_block)).len() {
            blocks @ FEWEST_ALIKE.. => said_once.extend(merge_alike(alike, blocks - 1, changelog)),
            _ => single.extend(alike),
        }
    }
    said_once.extend(if rule.merges_within_entry { merge_within_entries(single, changelog) } else { single });
    said_once
}

/// The first of `notes`, which also stands for those in so many `other` entries or headings.
fn merge_alike(mut notes: Vec<Finding>, other: usize, changelog: &Changelog) -> Option<Finding> {
    // A guess must not hold back the safe fixes. Its turn comes in the next round.
    let safest = notes.iter().filter_map(|note| Some(note.fix.as_ref()?.safety)).min();
    notes.iter_mut().for_each(|note| _ = note.fix.take_if(|fix| Some(fix.safety) != safest));
    let (fix, first) = (all_fixes(&notes, changelog), notes.into_iter().next()?);
    Some(Finding { message: format!("{} (and {other} more like it)", first.message), fix, ..first })
}

/// `merge-within`: one finding in place of all in one entry. A finding outside every entry stays as it is.
fn merge_within_entries(findings: Vec<Finding>, changelog: &Changelog) -> Vec<Finding> {
    let merge = |all: Vec<Finding>| {
        let messages: FxIndexSet<_> = all.iter().map(|finding| finding.message.as_str()).collect();
        Some(Finding {
            message: Vec::from_iter(messages).join("; "),
            fix: all_fixes(&all, changelog),
            severity: all.iter().map(|finding| finding.severity).max()?,
            learned: all.iter().any(|finding| finding.learned),
            ..all.into_iter().next()?
        })
    };
    grouped(findings, |finding| changelog.entry_around(finding.span.start())).filter_map(merge).collect()
}

/// A finding without a key is a group of its own.
fn grouped<K: Eq + std::hash::Hash>(
    findings: Vec<Finding>,
    key: impl Fn(&Finding) -> Option<K>,
) -> impl Iterator<Item = Vec<Finding>> {
    let mut groups: FxIndexMap<_, Vec<_>> = FxIndexMap::default();
    for (position, finding) in findings.into_iter().enumerate() {
        groups.entry(key(&finding).ok_or(position)).or_default().push(finding);
    }
    groups.into_values()
}

fn all_fixes(findings: &[Finding], changelog: &Changelog) -> Option<Fix> {
    Fix::combined(findings.iter().filter_map(|finding| finding.fix.clone()).collect(), changelog.text())
}
