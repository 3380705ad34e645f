//! `resolves`: a field's value occurs in a field of another type of node.

use rustc_hash::FxHashSet;

use super::common::{FIELD, Kind, KindType, judge_each, main_field, names};
use crate::rule::key::{Shape, key};
use crate::rule::node::{Field, NodeType, Nodes, node_type};
use crate::rule::violation::Violation;
use crate::text::toml::{Result, TomlValue};

struct Resolves {
    field: Field,
    target: &'static dyn NodeType,
    target_field: Field,
}

pub(super) const KIND: KindType = KindType {
    name: "resolves",
    about: "Some node of another type must have the same value.",
    options: &[&[FIELD, key("node", Shape::Node, "The type of the other node."), key("to", Shape::Text, "Its field.")]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let own = main_field(options, on)?;
    let target = node_type(options.require("node")?)?;
    Ok(Box::new(Resolves { field: own, target, target_field: Field::read(options.require("to")?, target)? }))
}

impl Kind for Resolves {
    fn variables(&self) -> Vec<String> {
        names(&["value"])
    }

    fn is_local(&self) -> bool {
        false
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let targets = Nodes::all(nodes.context, self.target).values(self.target_field);
        let known: FxHashSet<_> = targets.into_iter().flatten().map(|value| value.text).collect();
        judge_each(nodes, self.field, |index, value| {
            (!known.contains(&value.text)).then(|| Violation::new(index, value.span).with("value", value))
        })
    }
}
