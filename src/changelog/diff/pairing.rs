//! Pairs the lines, headings or entries of two texts. Unlike a diff, it takes linear time and sees moves.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::changelog::model::Changelog;
use crate::text::{Cursor, Located, Span};

/// Where an entry or a heading comes from, with its index in the base.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lineage {
    /// The same text in the same release.
    Kept(usize),
    /// The same text in another release.
    Moved(usize),
    Edited(usize),
    /// Other words in its place in a published release, which is a correction and no news.
    Replaced(usize),
    /// Text that the base had, but not as an entry of its own.
    Recast,
    Added,
}

impl Lineage {
    pub fn in_base(self) -> Option<usize> {
        match self {
            Self::Kept(index) | Self::Moved(index) | Self::Edited(index) | Self::Replaced(index) => Some(index),
            Self::Recast | Self::Added => None,
        }
    }
}

/// A line, a heading or an entry.
#[derive(Clone, Copy)]
pub(super) struct Piece<'t> {
    pub index: usize,
    pub span: Span,
    pub text: &'t str,
    /// Empty outside every release.
    pub release: &'t str,
}

/// `names` are those of the changelog's releases.
pub(super) fn pieces<'t>(changelog: &'t Changelog, names: &'t [String], nodes: &[impl Located]) -> Vec<Piece<'t>> {
    let mut releases = Cursor::new(&changelog.releases);
    let piece = |(index, span): (usize, Span)| {
        let release = releases.holder(span.start()).map_or("", |release| &names[release]);
        Piece { index, span, text: span.of(changelog.text()), release }
    };
    nodes.iter().map(Located::span).enumerate().map(piece).collect()
}

pub(super) struct Pairing<'t> {
    /// That of each piece of the head.
    pub lineages: Vec<Lineage>,
    /// The pieces that have no partner so far.
    pub removed: Vec<Piece<'t>>,
    pub added: Vec<Piece<'t>>,
}

impl<'t> Pairing<'t> {
    /// Pairs the same texts. Of several copies, those that kept their place or their release are the old ones.
    pub fn of_equal(base: &[Piece<'t>], head: &[Piece<'t>]) -> Self {
        let is_same = |(old, new): &(&Piece<'_>, &Piece<'_>)| old.text == new.text && old.release == new.release;
        let start = base.iter().zip(head).take_while(is_same).count();
        let end = base[start..].iter().rev().zip(head[start..].iter().rev()).take_while(is_same).count();
        let (removed, added) = (base[start..base.len() - end].to_vec(), head[start..head.len() - end].to_vec());
        let middle = added.iter().map(|_| Lineage::Added);
        let lineages =
            (0..start).map(Lineage::Kept).chain(middle).chain((base.len() - end..base.len()).map(Lineage::Kept));
        let mut pairing = Self { lineages: lineages.collect(), removed, added };
        let (in_release, anywhere) = (|it: &Piece<'t>| Some((it.release, it.text)), |it: &Piece<'t>| Some(it.text));
        pairing.pair_by(Lineage::Kept, in_release, in_release);
        pairing.pair_by(Lineage::Moved, anywhere, anywhere);
        pairing
    }

    /// Pairs those that have the same key, and gives the pairs.
    pub fn pair_by<K: Eq + Hash>(
        &mut self,
        lineage: fn(usize) -> Lineage,
        old_key: impl Fn(&Piece<'t>) -> Option<K>,
        new_key: impl Fn(&Piece<'t>) -> Option<K>,
    ) -> Vec<(Piece<'t>, Piece<'t>)> {
        let pairs = pair_off(&mut self.removed, &mut self.added, old_key, new_key);
        pairs.iter().for_each(|(old, new)| self.lineages[new.index] = lineage(old.index));
        pairs
    }
}

/// Takes out, in order, each pair of an `old` and a `new` element that have the same key.
pub(crate) fn pair_off<A: Copy, B: Copy, K: Eq + Hash>(
    old: &mut Vec<A>,
    new: &mut Vec<B>,
    old_key: impl Fn(&A) -> Option<K>,
    new_key: impl Fn(&B) -> Option<K>,
) -> Vec<(A, B)> {
    let mut pairs = Vec::new();
    if old.is_empty() || new.is_empty() {
        return pairs;
    }
    // For each key the first that is left, and for each element the next with its key.
    let (mut first, mut next) = (FxHashMap::default(), vec![None; old.len()]);
    for (position, element) in old.iter().enumerate().rev() {
        next[position] = old_key(element).and_then(|key| first.insert(key, Some(position))).flatten();
    }
    let mut is_paired = vec![false; old.len()];
    new.retain(|element| {
        let Some(slot) = new_key(element).and_then(|key| first.get_mut(&key)) else { return true };
        let Some(position) = *slot else { return true };
        (*slot, is_paired[position]) = (next[position], true);
        pairs.push((old[position], *element));
        false
    });
    let mut is_paired = is_paired.into_iter();
    old.retain(|_| is_paired.next() != Some(true));
    pairs
}
