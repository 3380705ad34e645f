//! The suppression comments that a change adds, moves or lets reach further.

use rustc_hash::FxHashSet;

use super::subject::Subject;
use super::suppression::Silencer;
use crate::changelog::Changelog;
use crate::text::{Sorted, Span};

/// How many lines at each end of a reach are searched for an old one.
const MOST_LINES: usize = 200;

/// Where they stand in `head`.
pub(super) fn find<'b>(
    head: &Changelog,
    bases: impl Iterator<Item = &'b Changelog>,
    subject: Subject<'_>,
) -> Vec<Span> {
    let mut new = subject.silencers(head);
    for base in bases {
        if new.is_empty() {
            break;
        }
        let shared: FxHashSet<_> = lines(head).intersection(&lines(base)).copied().collect();
        let old: FxHashSet<_> = subject.silencers(base).iter().filter_map(|it| likeness(it, base, &shared)).collect();
        new.retain(|silencer| likeness(silencer, head, &shared).is_none_or(|own| !old.contains(&own)));
    }
    new.dedup_by_key(|silencer| silencer.span);
    new.into_iter().map(|silencer| silencer.span).collect()
}

fn lines(changelog: &Changelog) -> FxHashSet<&str> {
    changelog.document.lines.iter().map(|line| line.of(changelog.text())).collect()
}

/// Its text, and the first and the last of the `shared` lines that it reaches. Nothing if it reaches only new text.
fn likeness<'t>(silencer: &Silencer, changelog: &'t Changelog, shared: &FxHashSet<&str>) -> Option<[&'t str; 3]> {
    let (text, all) = (changelog.text(), &changelog.document.lines);
    let from = all.holding(silencer.reach.start()).map_or(silencer.reach.start(), |index| all[index].start());
    let reached = all.starting_in(Span::new(from, silencer.reach.end())).iter().map(|line| line.of(text));
    let is_old = |line: &&str| shared.contains(line);
    let (first, last) = (reached.clone().take(MOST_LINES).find(is_old), reached.rev().take(MOST_LINES).find(is_old));
    Some([silencer.span.of(text), first.or(last)?, last.or(first)?])
}
