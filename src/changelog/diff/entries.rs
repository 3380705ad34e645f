//! Tells an entry that is new from an old one in other words.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::{Lineage, Pairing, Piece};
use crate::changelog::entry::numbers;
use crate::changelog::model::Changelog;
use crate::text::{Sorted, Span, difference, gaps};

/// How many removed entries an added one is compared with. They are in order, so its own is among the first.
const MOST_CANDIDATES: usize = 30;
/// How many words of an entry are compared.
const MOST_WORDS: usize = 60;
/// Mending an entry's spelling changes at most one in so many of its letters, and at most so many in all.
const LETTERS_PER_SLIP: usize = 4;
const MOST_SLIPS: usize = 4;
/// How many bytes apart they can be. A longer entry has words enough to be known by.
const LONGEST_MEND: usize = 48;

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
    /// In lower case.
    words: BTreeSet<String>,
    /// The words in their order, with nothing between them.
    letters: String,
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
        let own = || changelog.entries[piece.index].parts(changelog).words.first_line(changelog.text());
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
    let compared = entries.removed.iter().filter(|_| !entries.added.is_empty());
    let old_gists: FxHashMap<_, _> = compared.map(|piece| (piece.index, Gist::of(base, *piece))).collect();
    let mut pair = |place: &Place<'_, 't>, lineage: fn(usize) -> Lineage, is_pair: IsPair| {
        let mut removed: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
        for gist in entries.removed.iter().filter_map(|piece| old_gists.get(&piece.index)) {
            removed.entry(place(&gist.piece)).or_default().push_back(gist);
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
    pair(&place, Lineage::Edited, |old, new, _| old.numbers == new.numbers && old.is_mended_to(new));
    // Before a release, an entry that gains a citation tells of one more change. After it, that is a correction.
    pair(&place, Lineage::Edited, |old, new, is_published| {
        old.resembles(new) && (is_published || new.numbers.is_subset(&old.numbers))
    });
    let new = pair(&place, Lineage::Replaced, |old, new, is_published| {
        is_published && (old.numbers.is_empty() || new.numbers.is_empty())
    });
    pair(&|_| None, Lineage::Edited, |old, new, _| {
        let cite_others = !old.numbers.is_empty() && !new.numbers.is_empty() && old.numbers.is_disjoint(&new.numbers);
        (old.resembles(new) && !cite_others) || (!old.words.is_empty() && old.words.is_subset(&new.words))
    });
    Rewording { new, lost_numbers: lost.collect() }
}

/// The words in `span`, without its links, which all look alike.
pub(super) fn wording(changelog: &Changelog, span: Span) -> impl Iterator<Item = &str> {
    let links = changelog.document.links.starting_in(span).iter().map(|link| link.span);
    let words = gaps(span, links).flat_map(|gap| gap.of(changelog.text()).split(|c: char| !c.is_alphanumeric()));
    words.filter(|word| !word.is_empty())
}

impl<'t> Gist<'t> {
    fn of(changelog: &'t Changelog, piece: Piece<'t>) -> Self {
        let words = wording(changelog, piece.span).filter(|word| word.contains(char::is_alphabetic)).take(MOST_WORDS);
        let words: Vec<_> = words.map(str::to_lowercase).collect();
        Self {
            piece,
            letters: words.concat(),
            words: words.into_iter().collect(),
            numbers: numbers(changelog, piece.span).take(MOST_WORDS).collect(),
        }
    }

    /// Whether only the spelling differs.
    fn is_mended_to(&self, other: &Self) -> bool {
        let (old, new) = difference(&self.letters, &other.letters);
        let slips = || MOST_SLIPS.min(other.letters.chars().count().div_ceil(LETTERS_PER_SLIP));
        old.len().max(new.len()) <= LONGEST_MEND && strsim::osa_distance(old, new) <= slips()
    }

    /// Whether the words that are in both make up half of the longer one. A word counts by its length, since any two
    /// entries may share short ones.
    fn resembles(&self, other: &Self) -> bool {
        let length = |it: &Self| it.words.iter().map(String::len).sum::<usize>();
        let shared: usize = self.words.intersection(&other.words).map(String::len).sum();
        2 * shared >= length(self).max(length(other)) || self.is_mended_to(other)
    }
}
