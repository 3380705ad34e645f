//! `has`: a node holds a node of another type.

use super::common::{Kind, KindType};
use crate::rule::condition::Filter;
use crate::rule::key::{Shape, key};
use crate::rule::node::{NodeType, Nodes, nests_in, node_type};
use crate::rule::violation::Violation;
use crate::text::toml::{Result, TomlValue};
use crate::text::{Cursor, Span};

struct Has {
    inner: &'static dyn NodeType,
    filter: Filter,
    /// A node does not hold itself.
    skips_own_start: bool,
}

pub(super) const KIND: KindType = KindType {
    name: "has",
    about: "The node must hold a node of another type.",
    options: &[&[
        key("node", Shape::Node, "The type of the inner node."),
        key("when", Shape::Condition, "What the inner node must meet."),
        key("unless", Shape::Condition, "What it must not meet."),
    ]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let inner = node_type(options.require("node")?)?;
    Ok(Box::new(Has {
        inner,
        filter: Filter::read(options, ["when", "unless"], inner)?,
        skips_own_start: nests_in(inner, on),
    }))
}

impl Kind for Has {
    fn variables(&self) -> Vec<String> {
        Vec::new()
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let inner = self.filter.select(Nodes::all(nodes.context, self.inner)).extents();
        let mut inner = Cursor::new(&inner);
        let mut holds_one = |outer: Span| {
            let start = outer.start() + usize::from(self.skips_own_start);
            inner.from(start).first().is_some_and(|next| next.start() < outer.end())
        };
        let lacking = nodes.extents().into_iter().enumerate().filter(|&(_, outer)| !holds_one(outer));
        lacking.map(|(index, _)| Violation::new(index, None)).collect()
    }
}
