//! The fix that needs the history: it gives an old entry the link to the pull request that brought it.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::attribution::attributed;
use super::complete::{guessed, number_definitions};
use crate::changelog::{Changelog, EntryTemplate, Form};
use crate::facts::{Facts, Origin};
use crate::finding::{Completion, Finding};
use crate::syntax::normalize_label;
use crate::text::Sorted;

/// The origin is inferred, so the fixes are unsafe. Links by reference get their definitions in a round before.
pub(super) fn offer(changelog: &Changelog, facts: &Facts, findings: &mut [Finding]) {
    let Some(origins) = &facts.history.origins else { return };
    let text = changelog.text();
    let samples: Vec<_> = (0..changelog.entries.len()).collect();
    let labels = changelog.references.iter().filter(|it| it.form == Form::Definition).filter_map(|it| it.label);
    let defined: FxHashSet<_> = labels.map(|label| normalize_label(label.of(text))).collect();
    let (mut undefined, mut first_waiting) = (BTreeSet::new(), None);
    for finding in findings.iter_mut().filter(|finding| finding.completion == Some(Completion::Origin)) {
        let Some(index) = changelog.entries.holding(finding.span.start()) else { continue };
        let entry = &changelog.entries[index];
        let Some(Origin::PullRequest(number)) = changelog.origin_of(entry, origins) else { continue };
        let Some(template) = EntryTemplate::learn(changelog, index, &samples) else { continue };
        let link = template.link.with(&number.to_string());
        let key = link.trim_end_matches("[]").strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if key.is_some_and(|key| !defined.is_empty() && !defined.contains(&normalize_label(key))) {
            undefined.insert(number);
            first_waiting.get_or_insert(finding);
        } else {
            finding.fix = attributed(changelog, entry, &template, &number.to_string(), None).map(guessed);
        }
    }
    // They all go to one place, where only one fix can be made in a round.
    if let Some(finding) = first_waiting {
        finding.fix = number_definitions(changelog, &Vec::from_iter(undefined.iter().map(u64::to_string))).map(guessed);
    }
}
