//! Tells an entry that is new from an old one in other words.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::pieces::{Difference, Piece};
use crate::changelog::{Changelog, IdKind};
use crate::span::{Sorted, Span, gaps};

/// How many removed entries an added one is compared with. They are in order, so its own is among the first.
const MOST_CANDIDATES: usize = 30;
/// How many words of an entry are compared.
const MOST_WORDS: usize = 60;

/// What an entry says, whatever its form.
struct Gist<'t> {
    words: BTreeSet<&'t str>,
    numbers: BTreeSet<&'t str>,
}

/// The added entries that take the place of no removed one. `published` names releases.
pub(super) fn unprecedented<'t>(
    base: &'t Changelog,
    head: &'t Changelog,
    mut entries: Difference<'t>,
    published: &FxHashSet<String>,
) -> Vec<Piece<'t>> {
    let cited = |changelog: &'t Changelog, piece: &Piece<'t>| {
        Some(numbers(changelog, piece.span).collect::<Vec<_>>()).filter(|numbers| !numbers.is_empty())
    };
    let keyed = |changelog, piece: &Piece<'t>| Some((piece.release, cited(changelog, piece)?));
    entries.cancel_by(|piece| keyed(base, piece), |piece| keyed(head, piece));
    // The releases that were not published are one place: the change may have renamed them.
    let place = |piece: &Piece<'t>| Some(piece.release).filter(|release| published.contains(*release));
    let mut removed: FxHashMap<_, VecDeque<Gist<'_>>> = FxHashMap::default();
    for piece in &entries.removed {
        removed.entry(place(piece)).or_default().push_back(Gist::of(base, piece.span));
    }
    let mut drop_pairs = |is_pair: fn(&Gist<'_>, &Gist<'_>, bool) -> bool| {
        entries.added.retain(|piece| {
            let Some(candidates) = removed.get_mut(&place(piece)) else { return true };
            let (new, is_published) = (Gist::of(head, piece.span), place(piece).is_some());
            let found = candidates.iter().take(MOST_CANDIDATES).position(|old| is_pair(old, &new, is_published));
            found.and_then(|index| candidates.remove(index)).is_none()
        });
    };
    // Before a release, an entry that gains a citation tells of one more change. After it, that is a correction.
    drop_pairs(|old, new, is_published| old.resembles(new) && (is_published || new.numbers.is_subset(&old.numbers)));
    drop_pairs(|old, new, is_published| is_published && (old.numbers.is_empty() || new.numbers.is_empty()));
    entries.added
}

/// The numbers of the pull requests and issues that are cited in `span`.
pub(super) fn numbers(changelog: &Changelog, span: Span) -> impl Iterator<Item = &str> {
    let citations = changelog.references.starting_in(span).iter().filter_map(|reference| reference.citation());
    citations.filter(|citation| citation.kind == IdKind::Number).map(|citation| citation.id.of(changelog.text()))
}

impl<'t> Gist<'t> {
    fn of(changelog: &'t Changelog, span: Span) -> Self {
        // All the links of a file look alike.
        let links = changelog.document.links.starting_in(span).iter().map(|link| link.span);
        let words = gaps(span, links).flat_map(|gap| gap.of(changelog.text()).split(|c: char| !c.is_alphanumeric()));
        Self {
            words: words.filter(|word| word.contains(char::is_alphabetic)).take(MOST_WORDS).collect(),
            numbers: numbers(changelog, span).take(MOST_WORDS).collect(),
        }
    }

    /// Whether at least half the words of the longer one are in both.
    fn resembles(&self, other: &Self) -> bool {
        2 * self.words.intersection(&other.words).count() >= self.words.len().max(other.words.len())
    }
}
