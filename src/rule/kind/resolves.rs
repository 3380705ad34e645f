//! `resolves`: a field's value occurs in a field of another type of node.

use rustc_hash::FxHashSet;

use super::{Kind, judge_each, main_field, names};
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes, node_type};
use crate::rule::fault::Fault;

struct Resolves {
    field: Field,
    target: &'static dyn NodeType,
    target_field: Field,
}

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let own = main_field(options, on, &["node", "to"])?;
    let target = node_type(options.require("node")?)?;
    Ok(Box::new(Resolves { field: own, target, target_field: Field::read(options.require("to")?, target)? }))
}

impl Kind for Resolves {
    fn variables(&self) -> Vec<String> {
        names(&["value"])
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        let targets = Nodes::all(nodes.subject, self.target).values(self.target_field);
        let known: FxHashSet<_> = targets.into_iter().flatten().map(|value| value.text).collect();
        judge_each(nodes, self.field, |index, value| {
            (!known.contains(&value.text)).then(|| Fault::new(index, value.span).with("value", value))
        })
    }
}
