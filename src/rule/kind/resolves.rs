//! `resolves`: a field's value occurs in a field of another type of node.

use rustc_hash::FxHashSet;

use super::{Kind, field, main_field, names, values};
use crate::data::{Data, Result};
use crate::node::{Field, Node, NodeType, node_type};
use crate::rule::fault::Fault;

struct Resolves {
    field: Field,
    target: &'static dyn NodeType,
    target_field: Field,
}

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let own = main_field(options, on, &["node", "to"])?;
    let target = node_type(options.require("node")?)?;
    Ok(Box::new(Resolves { field: own, target, target_field: field(options.require("to")?, target)? }))
}

impl Kind for Resolves {
    fn variables(&self) -> Vec<String> {
        names(&["value"])
    }

    fn faults<'s>(&self, nodes: &[Node<'s>]) -> Vec<Fault<'s>> {
        let targets = Node::all(nodes[0].subject, self.target).filter_map(|target| target.get(self.target_field));
        let known: FxHashSet<_> = targets.map(|value| value.text).collect();
        let unresolved = values(nodes, self.field).filter(|(_, value)| !known.contains(&value.text));
        unresolved.map(|(index, value)| Fault::new(index, value.span).with("value", value)).collect()
    }
}
