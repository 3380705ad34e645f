//! `within` and `among`: which nodes are compared with each other.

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
        let width = self.among.len();
        let values: Vec<_> =
            nodes.iter().flat_map(|node| self.among.iter().map(|&field| Some(node.get(field)?.text))).collect();
        let mut numbers = FxHashMap::default();
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut previous = None;
        for (index, &node) in nodes.iter().enumerate() {
            let key = (self.scope(node), &values[index * width..][..width]);
            // Neighbours mostly share a group, which saves hashing the key.
            let number = match previous {
                Some((same, number)) if same == key => number,
                _ => *numbers.entry(key).or_insert(groups.len()),
            };
            if number == groups.len() {
                groups.push(Vec::new());
            }
            groups[number].push(index);
            previous = Some((key, number));
        }
        groups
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
}
