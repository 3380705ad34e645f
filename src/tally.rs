//! Counting values.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// The value that occurs most often, and how often. Of two that tie, the one that came first.
pub(crate) fn most_common<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut counts: FxHashMap<T, (usize, usize)> = FxHashMap::default();
    for (position, value) in values.into_iter().enumerate() {
        counts.entry(value).or_insert((0, position)).0 += 1;
    }
    let best = counts.into_iter().max_by_key(|&(_, (count, first))| (count, std::cmp::Reverse(first)));
    best.map(|(value, (count, _))| (value, count))
}
