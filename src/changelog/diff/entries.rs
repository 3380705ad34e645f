//! Tells an entry that is new from an old one in other words.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::{Lineage, Pairing, Piece};
use crate::changelog::entry::{EntryParts, numbers};
use crate::changelog::model::Changelog;
use crate::text::{Sorted, Span, difference, gaps};

/// How many removed entries an added one is compared with. They are in order, so its own is among the first.
const MOST_CANDIDATES: usize = 30;
/// How many words of an entry are compared.
const MOST_WORDS: usize = 60;
/// Mending a typo changes at most so many bytes in a row.
const LONGEST_SLIP: usize = 3;

/// What pairing the entries has shown besides.
pub(super) struct Rewording<'t> {
    /// The entries that tell of a change which the base did not. One may have grown out of an old entry.
    pub new: Vec<Piece<'t>>,
    /// Each number that an entry has lost, with what is left of that entry.
    pub lost_numbers: FxHashMap<&'t str, Span>,
}

/// What an entry says, whatever its form.
struct Gist<'t> {
    piece: Piece<'t>,
    words: BTreeSet<&'t str>,
    numbers: BTreeSet<&'t str>,
}

/// Only entries in one place are compared.
type Place<'f, 't> = dyn Fn(&Piece<'t>) -> Option<&'t str> + 'f;
/// Whether a removed and an added entry are one, given whether their place is published.
type IsPair = fn(&Gist<'_>, &Gist<'_>, bool) -> bool;

/// Pairs the entries that the change has edited. `published` names releases.
pub(super) fn pair_edited<'t>(
    base: &'t Changelog,
    head: &'t Changelog,
    entries: &mut Pairing<'t>,
    published: &FxHashSet<&str>,
) -> Rewording<'t> {
    // First those that only lost their citations, whose numbers would else pair them with the entries that took them.
    let words = |changelog: &'t Changelog, piece: &Piece<'t>, cites: bool| {
        // A new entry may have taken its later lines too.
        let own = || EntryParts::of(changelog, &changelog.entries[piece.index]).words.first_line(changelog.text());
        (numbers(changelog, piece.span).next().is_some() == cites).then(|| (piece.release, own().of(changelog.text())))
    };
    let uncited = entries.pair_by(Lineage::Edited, |it| words(base, it, true), |it| words(head, it, false));
    let lost = uncited.iter().flat_map(|(old, left)| numbers(base, old.span).map(|number| (number, left.span)));
    let cited = |changelog: &'t Changelog, piece: &Piece<'t>| {
        Some((piece.release, Vec::from_iter(numbers(changelog, piece.span)))).filter(|(_, it)| !it.is_empty())
    };
    entries.pair_by(Lineage::Edited, |it| cited(base, it), |it| cited(head, it));

    // The releases that were not published are one place: the change may have renamed them.
    let place = |piece: &Piece<'t>| Some(piece.release).filter(|release| published.contains(release));
    let mut pair = |place: &Place<'_, 't>, lineage: fn(usize) -> Lineage, is_pair: IsPair| {
        let mut removed: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
        for piece in entries.removed.iter().filter(|_| !entries.added.is_empty()) {
            removed.entry(place(piece)).or_default().push_back(Gist::of(base, *piece));
        }
        let mut paired = FxHashSet::default();
        entries.added.retain(|piece| {
            let Some(candidates) = removed.get_mut(&place(piece)) else { return true };
            let (new, is_published) = (Gist::of(head, *piece), place(piece).is_some());
            let found = candidates.iter().take(MOST_CANDIDATES).position(|old| is_pair(old, &new, is_published));
            let Some(old) = found.and_then(|position| candidates.remove(position)) else { return true };
            entries.lineages[piece.index] = lineage(old.piece.index);
            !paired.insert(old.piece.index)
        });
        entries.removed.retain(|piece| !paired.contains(&piece.index));
        entries.added.clone()
    };
    pair(&place, Lineage::Edited, |old, new, _| {
        old.numbers == new.numbers && is_mended(old.piece.text, new.piece.text) && old.resembles(new)
    });
    // Before a release, an entry that gains a citation tells of one more change. After it, that is a correction.
    pair(&place, Lineage::Edited, |old, new, is_published| {
        old.resembles(new) && (is_published || new.numbers.is_subset(&old.numbers))
    });
    let new = pair(&place, Lineage::Replaced, |old, new, is_published| {
        is_published && (old.numbers.is_empty() || new.numbers.is_empty())
    });
    pair(&|_| None, Lineage::Edited, |old, new, _| {
        old.resembles(new) || (!old.words.is_empty() && old.words.is_subset(&new.words))
    });
    Rewording { new, lost_numbers: lost.collect() }
}

fn is_mended(old: &str, new: &str) -> bool {
    let (removed, inserted) = difference(old, new);
    removed.len().max(inserted.len()) <= LONGEST_SLIP
}

impl<'t> Gist<'t> {
    fn of(changelog: &'t Changelog, piece: Piece<'t>) -> Self {
        // All the links of a file look alike.
        let links = changelog.document.links.starting_in(piece.span).iter().map(|link| link.span);
        let words =
            gaps(piece.span, links).flat_map(|gap| gap.of(changelog.text()).split(|c: char| !c.is_alphanumeric()));
        Self {
            piece,
            words: words.filter(|word| word.contains(char::is_alphabetic)).take(MOST_WORDS).collect(),
            numbers: numbers(changelog, piece.span).take(MOST_WORDS).collect(),
        }
    }

    /// Whether at least half the words of the longer one are in both.
    fn resembles(&self, other: &Self) -> bool {
        2 * self.words.intersection(&other.words).count() >= self.words.len().max(other.words.len())
    }
}
