//! Follows entries through the edits of a changelog, back to the change that each tells of.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::versions::versions_in;
use crate::changelog::model::{Changelog, Entry};
use crate::facts::{Origin, Origins};
use crate::text::FxIndexMap;

/// Whatever adds more entries than this writes up the work of others.
const MOST_ENTRIES: usize = 3;
/// How many removed items an added one is compared with. They are in order, so its own is among the first.
const MOST_CANDIDATES: usize = 30;
/// How many words of an item are compared.
const MOST_WORDS: usize = 40;

/// What one pull request, or one commit outside any, did to the changelogs.
pub(crate) struct Patch<'t> {
    /// Absent if it is the origin of no entry, or if what it is cannot be told.
    pub origin: Option<Origin>,
    /// Neither list has the items that it only moves.
    added: Vec<Item<'t>>,
    removed: Vec<Item<'t>>,
}

/// The first line of a list item.
struct Item<'t> {
    key: String,
    text: &'t str,
    indent: usize,
}

/// `patches` come oldest first. An entry keeps its origin when it is moved, wrapped or reworded.
pub(crate) fn trace_origins<'t>(patches: impl IntoIterator<Item = Patch<'t>>) -> Origins {
    // Removed items stay known, since a move may take two commits.
    let mut known: FxHashMap<String, (Option<Origin>, bool)> = FxHashMap::default();
    for Patch { origin, added, removed } in patches {
        let mut candidates = VecDeque::new();
        for item in &removed {
            if let Some((origin, is_present)) = known.get_mut(&item.key) {
                *is_present = false;
                candidates.push_back((item.own_words(), *origin));
            }
        }
        let inherited: Vec<_> = added.iter().map(|item| take_reworded(item, &mut candidates)).collect();
        // What takes the place of an entry may tell of that entry's change. A placeholder has no origin.
        let origin = origin.filter(|_| candidates.iter().all(|(_, removed)| removed.is_none()));
        for (item, inherited) in added.into_iter().zip(inherited) {
            let origin = match known.get(&item.key) {
                // Of two items with the same words, neither can be told from the other.
                Some((_, true)) => None,
                Some((earlier, false)) => *earlier,
                None => inherited.unwrap_or(origin),
            };
            known.insert(item.key, (origin, true));
        }
    }
    known.into_iter().filter_map(|(key, (origin, _))| Some((key, origin?))).collect()
}

impl Changelog {
    pub fn origin_of(&self, entry: &Entry, origins: &Origins) -> Option<Origin> {
        origins.get(&key(entry.span.first_line(self.text()).of(self.text()))).copied()
    }
}

impl<'t> Patch<'t> {
    /// `lines` are those that it added, with `true`, and that it removed, with `false`.
    pub fn new(origin: Option<Origin>, lines: &[(bool, &'t str)]) -> Self {
        let mut balances: FxIndexMap<String, (isize, &str, usize)> = FxIndexMap::default();
        let mut makes_release = false;
        for &(is_added, line) in lines {
            let indent = line.len() - line.trim_start().len();
            match item_text(line) {
                Some(text) => balances.entry(key(text)).or_insert((0, text, indent)).0 += if is_added { 1 } else { -1 },
                None => makes_release |= is_added && indent == 0 && versions_in(line).next().is_some(),
            }
        }
        let (mut added, mut removed) = (Vec::new(), Vec::new());
        for (key, (balance, text, indent)) in balances.into_iter().filter(|(key, it)| !key.is_empty() && it.0 != 0) {
            if balance > 0 { &mut added } else { &mut removed }.push(Item { key, text, indent });
        }
        let outermost = added.iter().map(|item| item.indent).min();
        let entries = added.iter().filter(|item| Some(item.indent) == outermost).count();
        Self { origin: origin.filter(|_| !makes_release && (1..=MOST_ENTRIES).contains(&entries)), added, removed }
    }
}

impl Item<'_> {
    /// Without links and credits, which all look alike.
    fn own_words(&self) -> BTreeSet<String> {
        let plain = self.text.split_whitespace().filter(|chunk| !chunk.contains(['#', '@']) && !chunk.contains("://"));
        plain.flat_map(words).take(MOST_WORDS).map(str::to_lowercase).collect()
    }
}

/// The origin of the removed item that `added` is most like, if it shares most words of the shorter of the two.
fn take_reworded(
    added: &Item<'_>,
    removed: &mut VecDeque<(BTreeSet<String>, Option<Origin>)>,
) -> Option<Option<Origin>> {
    removed.front()?;
    let own = added.own_words();
    let alike = removed.iter().take(MOST_CANDIDATES).enumerate().rev().filter_map(|(index, (other, _))| {
        let shared = own.intersection(other).count();
        (2 * shared > own.len().min(other.len())).then_some((shared, index))
    });
    let (_, index) = alike.max_by_key(|&(shared, _)| shared)?;
    let (old, origin) = removed.remove(index)?;
    // With another number, such as a later version of a dependency, it tells of more than the old change.
    Some(origin.filter(|_| own.difference(&old).all(|word| !word.contains(|c: char| c.is_ascii_digit()))))
}

/// What follows the marker, if `line` starts a list item in Markdown or reStructuredText.
fn item_text(line: &str) -> Option<&str> {
    let (marker, text) = line.trim_start().split_once([' ', '\t'])?;
    let is_number = || marker.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u32>().is_ok());
    (matches!(marker, "-" | "*" | "+") || is_number()).then_some(text)
}

/// What is left of a line when its punctuation, spacing and letter case are changed.
fn key(text: &str) -> String {
    words(text).fold(String::with_capacity(text.len()), |key, word| key + word + " ").to_lowercase()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}
