//! Finds the lines or entries that only one of two texts has. Unlike a diff, it takes linear time and sees moves.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::changelog::model::Changelog;
use crate::text::Span;

/// A line or an entry.
#[derive(Clone, Copy)]
pub(super) struct DiffItem<'t> {
    pub span: Span,
    pub text: &'t str,
    /// Empty outside every release.
    pub release: &'t str,
}

/// A changelog with the names of its releases.
pub(super) struct Revision<'t> {
    pub changelog: &'t Changelog,
    pub names: Vec<String>,
}

/// What only the base has, and what only the head has.
pub(super) struct Difference<'t> {
    pub removed: Vec<DiffItem<'t>>,
    pub added: Vec<DiffItem<'t>>,
}

impl<'t> Revision<'t> {
    pub fn new(changelog: &'t Changelog) -> Self {
        Self { changelog, names: changelog.releases.iter().map(|release| release.name(changelog.text())).collect() }
    }

    pub fn lines(&self) -> Vec<DiffItem<'_>> {
        self.changelog.document.lines.iter().map(|&line| self.item(line)).collect()
    }

    pub fn entries(&self) -> Vec<DiffItem<'_>> {
        self.changelog.entries.iter().map(|entry| self.item(entry.span)).collect()
    }

    fn item(&self, span: Span) -> DiffItem<'_> {
        let release = self.changelog.release_at(span.start()).map_or("", |index| &self.names[index]);
        DiffItem { span, text: span.of(self.changelog.text()), release }
    }
}

impl<'t> Difference<'t> {
    /// Where a piece occurs more often than before, the copies that kept their place or their release are the old ones.
    pub fn between(base: &[DiffItem<'t>], head: &[DiffItem<'t>]) -> Self {
        let is_same = |(old, new): &(&DiffItem<'_>, &DiffItem<'_>)| old.text == new.text && old.release == new.release;
        let start = base.iter().zip(head).take_while(is_same).count();
        let (base, head) = (&base[start..], &head[start..]);
        let end = base.iter().rev().zip(head.iter().rev()).take_while(is_same).count();
        let mut difference =
            Self { removed: base[..base.len() - end].to_vec(), added: head[..head.len() - end].to_vec() };
        difference.cancel(|item| Some((item.release, item.text)));
        difference.cancel(|item| Some(item.text));
        difference
    }

    /// Drops each pair of a removed and an added piece that have the same `key`.
    pub fn cancel<K: Eq + Hash>(&mut self, key: impl Fn(&DiffItem<'t>) -> Option<K>) {
        self.cancel_by(&key, &key);
    }

    /// The same, where each side has its own way to the key.
    pub fn cancel_by<K: Eq + Hash>(
        &mut self,
        removed_key: impl Fn(&DiffItem<'t>) -> Option<K>,
        added_key: impl Fn(&DiffItem<'t>) -> Option<K>,
    ) {
        let mut unpaired: FxHashMap<K, usize> = FxHashMap::default();
        self.removed.iter().filter_map(&removed_key).for_each(|key| *unpaired.entry(key).or_default() += 1);
        let mut take = |key: &K| unpaired.get_mut(key).filter(|count| **count > 0).map(|count| *count -= 1).is_some();
        self.added.retain(|item| !added_key(item).is_some_and(|key| take(&key)));
        self.removed.retain(|item| removed_key(item).is_none_or(|key| take(&key)));
    }
}
