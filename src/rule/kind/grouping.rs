//! `within` and `among`: which nodes are compared with each other.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::field;
use crate::data::{Data, Result};
use crate::node::{Field, Node, NodeType, Owner};

pub(in crate::rule) struct Grouping {
    within: Option<Owner>,
    among: Vec<Field>,
}

impl Grouping {
    pub fn read(options: &Data, on: &dyn NodeType) -> Result<Self> {
        Ok(Self {
            within: options.optional("within", |scope| scope.choice("scope", &Owner::NAMED))?,
            among: options.each("among", |name| field(name, on))?,
        })
    }

    /// The indices of `nodes`, in groups that share a scope and the `among` fields.
    pub fn split(&self, nodes: &[Node<'_>]) -> Vec<Vec<usize>> {
        if self.within.is_none() && self.among.is_empty() {
            return vec![(0..nodes.len()).collect()];
        }
        let mut numbers = FxHashMap::default();
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let (mut key, mut previous) = (Key::default(), None);
        for (index, &node) in nodes.iter().enumerate() {
            // Neighbours mostly share a group, which saves building and hashing a key.
            let number = match previous {
                Some(number) if self.has_key(node, &key) => number,
                _ => {
                    key = (self.scope(node), self.values(node).collect());
                    *numbers.entry(key.clone()).or_insert(groups.len())
                }
            };
            if number == groups.len() {
                groups.push(Vec::new());
            }
            groups[number].push(index);
            previous = Some(number);
        }
        groups
    }

    fn has_key(&self, node: Node<'_>, (scope, values): &Key<'_>) -> bool {
        self.scope(node) == *scope && self.values(node).zip(values).all(|(own, other)| own == *other)
    }

    /// Outside every section, a section's scope is the rest of the release; and so on outwards.
    fn scope(&self, node: Node<'_>) -> [Option<usize>; 3] {
        let depth = match self.within {
            Some(Owner::Entry) => 3,
            Some(Owner::Section) => 2,
            Some(Owner::Release) => 1,
            Some(Owner::Document) | None => 0,
        };
        let owners = [Owner::Release, Owner::Section, Owner::Entry];
        std::array::from_fn(|level| if level < depth { node.scope(owners[level]) } else { None })
    }

    fn values<'s>(&self, node: Node<'s>) -> impl Iterator<Item = Option<Cow<'s, str>>> {
        self.among.iter().map(move |&field| node.get(field).map(|value| value.text))
    }
}

type Key<'s> = ([Option<usize>; 3], Vec<Option<Cow<'s, str>>>);
