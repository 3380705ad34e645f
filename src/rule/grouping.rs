//! `within` and `among`: which nodes are compared with each other.

use std::hash::Hash;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes, Owner};

pub(super) struct Grouping {
    within: Option<Owner>,
    among: Vec<Field>,
}

impl Grouping {
    pub fn read(options: &Data, on: &dyn NodeType) -> Result<Self> {
        Ok(Self {
            within: options.optional("within", |scope| scope.choice("scope", &Owner::NAMED))?,
            among: options.each("among", |name| Field::read(name, on))?,
        })
    }

    /// The positions of `nodes`, in groups that share a scope and the `among` fields.
    pub fn split(&self, nodes: &Nodes<'_>) -> Vec<Vec<usize>> {
        Self::members(&self.numbers(nodes))
    }

    /// The same, from the [numbers](Self::numbers).
    pub fn members(numbers: &[usize]) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (position, &number) in numbers.iter().enumerate() {
            if number == groups.len() {
                groups.push(Vec::new());
            }
            groups[number].push(position);
        }
        groups
    }

    /// The number of each node's group. Groups are numbered from 0, in the order of their first nodes.
    pub fn numbers(&self, nodes: &Nodes<'_>) -> Vec<usize> {
        let mut numbers = vec![0; nodes.len()];
        for &owner in self.owners() {
            refine(&mut numbers, nodes.scopes(owner));
        }
        for &field in &self.among {
            if nodes.have(field).contains(&true) {
                refine(&mut numbers, nodes.values(field).iter().map(|value| value.as_ref().map(|value| &*value.text)));
            }
        }
        numbers
    }

    /// Outside every section, a section's scope is the rest of the release; and so on outwards.
    fn owners(&self) -> &'static [Owner] {
        match self.within {
            Some(Owner::Entry) => &[Owner::Release, Owner::Section, Owner::Entry],
            Some(Owner::Section) => &[Owner::Release, Owner::Section],
            Some(Owner::Release) => &[Owner::Release],
            Some(Owner::Document) | None => &[],
        }
    }
}

/// Splits each group into those of its nodes that share a key.
fn refine<K: Copy + Eq + Hash>(numbers: &mut [usize], keys: impl IntoIterator<Item = K>) {
    let mut refined = FxHashMap::with_capacity_and_hasher(numbers.len(), FxBuildHasher);
    let mut previous = None;
    for (number, key) in numbers.iter_mut().zip(keys) {
        let (key, next) = ((*number, key), refined.len());
        // Neighbours mostly share a group, which saves hashing the key.
        *number = match previous {
            Some((same, number)) if same == key => number,
            _ => *refined.entry(key).or_insert(next),
        };
        previous = Some((key, *number));
    }
}
