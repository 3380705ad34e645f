//! Resolves a merge conflict in which both sides only add entries.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::parsed::Parsed;
use crate::changelog::diff::{Change, Lineage};
use crate::changelog::{Changelog, numbers};
use crate::finding::{Completion, Finding, Fix, Safety};
use crate::settings::Settings;
use crate::text::{Span, gaps};

/// Gives the fix to the first marker of each such conflict.
pub(super) fn offer(changelog: &Changelog, settings: &Settings, findings: &mut [Finding]) {
    let text = changelog.text();
    let mut markers: Vec<_> = findings.iter_mut().filter(|it| it.completion == Some(Completion::Merge)).collect();
    // A house rule may underline anything.
    markers.retain(|marker| changelog.document.lines.binary_search(&marker.span).is_ok());
    markers.dedup_by_key(|marker| marker.span);
    for conflict in markers.chunk_by_mut(|_, next| !next.span.of(text).starts_with('<')) {
        let lines: Vec<_> = conflict.iter().map(|marker| marker.span).collect();
        conflict[0].fix = keep_both(changelog, settings, &lines);
    }
}

fn keep_both(changelog: &Changelog, settings: &Settings, markers: &[Span]) -> Option<Fix> {
    let text = changelog.text();
    let signs: String = markers.iter().filter_map(|marker| marker.of(text).chars().next()).collect();
    let between = |pair: &[Span]| Span::new(pair[0].end(), pair[1].start()).of(text).get(1..).unwrap_or_default();
    let sides: Vec<_> = markers.windows(2).map(between).collect();
    let (ours, base, theirs) = match (signs.as_str(), &sides[..]) {
        ("<=>", &[ours, theirs]) => (ours, None, theirs),
        ("<|=>", &[ours, base, theirs]) => (ours, Some(base), theirs),
        _ => return None,
    };
    let span = Span::new(markers.first()?.start(), (markers.last()?.end() + 1).min(text.len()));
    // Git takes the lines that end both sides out of the conflict, and then only the second would have them.
    let below = text[span.end()..].trim_start_matches('\n');
    if below.starts_with(' ') && indentation(below) > indentation(theirs.trim_start_matches('\n')) {
        return None;
    }
    let read = |side: &str| entries_alone(side, changelog, settings);
    let (first, second) = (read(ours)?, read(theirs)?);
    let lineages = |old: &Arc<Changelog>, new: &Changelog| Change::of_entries(old, new).entries;
    let is_same = |lineage: &Lineage| matches!(lineage, Lineage::Kept(_));
    let of_second = lineages(&first, &second);
    let only_adds = match base.map(str::trim) {
        Some("") => true,
        Some(_) => {
            let base = read(base?)?;
            let keeps_all = |side| lineages(&base, side).iter().filter(|it| is_same(it)).count() == base.entries.len();
            keeps_all(&first) && keeps_all(&second)
        }
        // Two wordings of one entry show that both have edited it, unless they cite different numbers.
        None => second.entries.iter().zip(&of_second).all(|(entry, lineage)| {
            let own: FxHashSet<_> = numbers(&second, entry.span).collect();
            let twin = lineage.in_base().filter(|_| !is_same(lineage)).map(|index| first.entries[index].span);
            let other = twin.map(|twin| FxHashSet::from_iter(numbers(&first, twin)));
            other.is_none_or(|other| !own.is_empty() && !other.is_empty() && own.is_disjoint(&other))
        }),
    };
    let repeated = second.entries.iter().zip(&of_second).filter(|(_, lineage)| is_same(lineage));
    let repeated = repeated.map(|(entry, _)| entry.lines(&second));
    let repeated = repeated.map(|lines| Span::new(lines.start(), (lines.end() + 1).min(theirs.len())));
    let added: String = gaps(Span::new(0, theirs.len()), repeated).map(|gap| gap.of(theirs)).collect();
    only_adds.then(|| Fix { span, replacement: ours.to_owned() + &added, safety: Safety::Unsafe })
}

/// `side` as a changelog, if it has entries and nothing else.
fn entries_alone(side: &str, whole: &Changelog, settings: &Settings) -> Option<Arc<Changelog>> {
    let changelog = Parsed::new(side, whole.document.format, settings).ok()?.changelog;
    let document = &changelog.document;
    // From its marker on, so that the marks of a quotation count as something else.
    let spans =
        changelog.entries.iter().map(|it| Span::new(document.items[it.item].span.start(), it.lines(&changelog).end()));
    let has_no_more = gaps(Span::new(0, document.text.len()), spans).all(|gap| gap.trimmed(&document.text).is_empty());
    (has_no_more && !changelog.entries.is_empty() && document.text == side).then_some(changelog)
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}
