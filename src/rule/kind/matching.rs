//! The kind of a check that names none: a node fails if it meets the check's conditions.

use super::common::Kind;
use crate::rule::condition::Filter;
use crate::rule::node::Nodes;
use crate::rule::violation::Violation;

pub(in crate::rule) struct Matching(pub Filter);

impl Kind for Matching {
    fn variables(&self) -> Vec<String> {
        Vec::new()
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let failing = self.0.select(nodes.clone());
        let positions = (0..nodes.len()).filter(|&position| failing.contains(nodes.at(position)));
        positions.map(|position| Violation::new(position, None)).collect()
    }
}
