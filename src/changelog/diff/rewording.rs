//! Tells an entry that is new from an old one in other words.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::items::{DiffItem, Difference};
use crate::changelog::entry::{EntryParts, numbers};
use crate::changelog::model::Changelog;
use crate::text::{Sorted, Span, gaps};

/// How many removed entries an added one is compared with. They are in order, so its own is among the first.
const MOST_CANDIDATES: usize = 30;
/// How many words of an entry are compared.
const MOST_WORDS: usize = 60;

/// What an entry says, whatever its form.
struct EntryWords<'t> {
    words: BTreeSet<&'t str>,
    numbers: BTreeSet<&'t str>,
}

/// Sets aside the old entries that only lost their citations, and gives each of those numbers with what is left of its
/// entry. Their numbers would else pair them with the new entries that took them.
pub(super) fn lost_citations<'t>(
    base: &'t Changelog,
    head: &'t Changelog,
    entries: &mut Difference<'t>,
) -> FxHashMap<&'t str, Span> {
    let wording = |changelog: &'t Changelog, item: &DiffItem<'t>, cites: bool| {
        if numbers(changelog, item.span).next().is_some() != cites {
            return None;
        }
        let entry = &changelog.entries[changelog.entries.holding(item.span.start())?];
        // A new entry may have taken its later lines too.
        let words = EntryParts::of(changelog, entry).words.first_line(changelog.text()).of(changelog.text());
        Some((item.release, words))
    };
    let uncited: FxHashMap<_, _> =
        entries.added.iter().filter_map(|item| Some((wording(head, item, false)?, item.span))).collect();
    let lost = entries.removed.iter().filter_map(|old| Some((old.span, *uncited.get(&wording(base, old, true)?)?)));
    let lost = lost.flat_map(|(old, left)| numbers(base, old).map(move |number| (number, left))).collect();
    entries.cancel_by(|item| wording(base, item, true), |item| wording(head, item, false));
    lost
}

/// The added entries that take the place of no removed one. `published` names releases.
pub(super) fn new_entries<'t>(
    base: &'t Changelog,
    head: &'t Changelog,
    mut entries: Difference<'t>,
    published: &FxHashSet<String>,
) -> Vec<DiffItem<'t>> {
    let cited = |changelog: &'t Changelog, item: &DiffItem<'t>| {
        Some(numbers(changelog, item.span).collect::<Vec<_>>()).filter(|numbers| !numbers.is_empty())
    };
    let keyed = |changelog, item: &DiffItem<'t>| Some((item.release, cited(changelog, item)?));
    entries.cancel_by(|item| keyed(base, item), |item| keyed(head, item));
    // The releases that were not published are one place: the change may have renamed them.
    let place = |item: &DiffItem<'t>| Some(item.release).filter(|release| published.contains(*release));
    let mut removed: FxHashMap<_, VecDeque<EntryWords<'_>>> = FxHashMap::default();
    for item in &entries.removed {
        removed.entry(place(item)).or_default().push_back(EntryWords::of(base, item.span));
    }
    let mut drop_pairs = |is_pair: fn(&EntryWords<'_>, &EntryWords<'_>, bool) -> bool| {
        entries.added.retain(|item| {
            let Some(candidates) = removed.get_mut(&place(item)) else { return true };
            let (new, is_published) = (EntryWords::of(head, item.span), place(item).is_some());
            let found = candidates.iter().take(MOST_CANDIDATES).position(|old| is_pair(old, &new, is_published));
            found.and_then(|index| candidates.remove(index)).is_none()
        });
    };
    // Before a release, an entry that gains a citation tells of one more change. After it, that is a correction.
    drop_pairs(|old, new, is_published| old.resembles(new) && (is_published || new.numbers.is_subset(&old.numbers)));
    drop_pairs(|old, new, is_published| is_published && (old.numbers.is_empty() || new.numbers.is_empty()));
    entries.added
}

impl<'t> EntryWords<'t> {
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
