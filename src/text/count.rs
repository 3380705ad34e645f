//! Counting and numbering values.

use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

/// These keep their elements side by side, in the order of their arrival. Filling one stays in the cache, where a
/// plain table writes all over its memory.
pub(crate) type FxIndexMap<K, V> = IndexMap<K, V, FxBuildHasher>;
pub(crate) type FxIndexSet<T> = IndexSet<T, FxBuildHasher>;

/// The value that occurs most often, and how often. Of two that tie, the one that came first.
pub(crate) fn most_common<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = FxIndexMap::default();
    for value in values {
        *counts.entry(value).or_insert(0) += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count)
}
