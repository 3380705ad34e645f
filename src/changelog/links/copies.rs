//! Traces of copying: half a link that a neighbour has too, and entries that the release before has too.

use rustc_hash::FxHashMap;

use crate::changelog::citation::{Citation, IdKind, Reference};
use crate::changelog::model::{Changelog, Entry};
use crate::changelog::release::Release;
use crate::text::{Sorted, Span};

/// How many references to each side are searched for the one that was copied.
const REACH: usize = 40;
/// How many of them show which numbers belong here.
const NEAREST: usize = 3;

/// One of the two places where a link names a change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Half {
    Label,
    Url,
}

impl Half {
    fn of(self, reference: &Reference) -> Option<Citation> {
        if self == Self::Label { reference.in_label } else { reference.in_url }
    }
}

impl Changelog {
    /// The only half of `reference` that a neighbouring link has too.
    pub fn shared_half(&self, reference: &Reference) -> Option<Half> {
        let id = |half: Half, reference: &Reference| Some(half.of(reference)?.id.of(self.text()));
        let [before, after] = self.beside(reference)?;
        let links = before.iter().chain(after).filter(|other| other.url.is_some() && other.url != reference.url);
        only(|half| links.clone().any(|other| id(half, other).is_some() && id(half, other) == id(half, reference)))
    }

    /// The half of `reference` whose number fits worse among those of its neighbours, if one clearly does.
    pub fn outlying_half(&self, reference: &Reference) -> Option<Half> {
        let number = |citation: Option<Citation>| {
            let digits = citation.filter(|it| it.kind != IdKind::Hash)?.id.of(self.text()).rsplit('-').next()?;
            digits.parse::<u64>().ok()
        };
        let [before, after] = self.beside(reference)?;
        let of_other = |other: &Reference| number(other.citation()).filter(|_| other.url != reference.url);
        let above: Vec<_> = before.iter().rev().filter_map(of_other).take(NEAREST).collect();
        let below: Vec<_> = after.iter().filter_map(of_other).take(NEAREST).collect();
        let (label, url) = (number(reference.in_label)?, number(reference.in_url)?);
        let own = |half| if half == Half::Label { label } else { url };
        let keeps_order = |half| {
            let numbers: Vec<_> = above.iter().rev().copied().chain([own(half)]).chain(below.iter().copied()).collect();
            numbers.len() > 2 && (numbers.is_sorted() || numbers.iter().rev().is_sorted())
        };
        let distance = |half| above.iter().chain(&below).map(|other| other.abs_diff(own(half))).min().unwrap_or(0);
        let nearer = distance(Half::Label).min(distance(Half::Url));
        only(|half| !keeps_order(half)).or_else(|| only(|half| distance(half) / 4 > nearer))
    }

    fn beside(&self, reference: &Reference) -> Option<[&[Reference]; 2]> {
        let (before, rest) = self.references.split_at(self.references.last_from(reference.span.start())?);
        Some([&before[before.len().saturating_sub(REACH)..], &rest[1..rest.len().min(REACH + 1)]])
    }

    pub fn release_before(&self, index: usize) -> Option<&Release> {
        self.releases.get(if self.is_oldest_first { index.checked_sub(1)? } else { index + 1 })
    }

    /// The entries of a release that the release before it has too, in the same words and with the same commit.
    pub fn repeated_entries(&self, index: usize) -> Vec<Span> {
        let commit = |entry: &Entry| {
            // A commit that the text only mentions, as a known issue does, is not the entry's own.
            let is_own = |it: &&Reference| {
                it.span.start() - entry.span.start() <= 1
                    || it.span.before(self.text(), 2).trim_end().ends_with(['(', '['])
                    || entry.span.end() <= it.span.end() + 2
            };
            let mut citations =
                entry.attributions(self).references.iter().filter(is_own).filter_map(Reference::citation);
            citations.find(|it| it.kind == IdKind::Hash).map(|it| it.id.of(self.text()))
        };
        let committed = |release: &Release| {
            self.entries.starting_in(release.body).iter().filter_map(move |entry| Some((commit(entry)?, entry)))
        };
        let older: FxHashMap<_, _> = self.release_before(index).into_iter().flat_map(committed).collect();
        let is_repeat = |(commit, entry): &(&str, &Entry)| {
            older
                .get(commit)
                .is_some_and(|older| older.span.len() == entry.span.len() && older.summary(self) == entry.summary(self))
        };
        committed(&self.releases[index]).filter(is_repeat).map(|(_, entry)| entry.span).collect()
    }
}

fn only(holds: impl Fn(Half) -> bool) -> Option<Half> {
    match (holds(Half::Label), holds(Half::Url)) {
        (true, false) => Some(Half::Label),
        (false, true) => Some(Half::Url),
        _ => None,
    }
}
