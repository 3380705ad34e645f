//! `has`: a node holds a node of another type.

use super::Kind;
use crate::data::{Data, Result};
use crate::node::{NodeType, Nodes, node_type};
use crate::rule::condition::Filter;
use crate::rule::fault::Fault;
use crate::span::{Cursor, Span};

struct Has {
    inner: &'static dyn NodeType,
    filter: Filter,
}

pub(super) fn read(options: &Data, _: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let inner = node_type(options.expect_keys(&["node", "when", "unless"])?.require("node")?)?;
    Ok(Box::new(Has { inner, filter: Filter::read(options, ["when", "unless"], inner)? }))
}

impl Kind for Has {
    fn variables(&self) -> Vec<String> {
        Vec::new()
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        let inner = self.filter.select(Nodes::all(nodes.subject, self.inner)).extents();
        let mut inner = Cursor::new(&inner);
        let mut holds_one =
            |outer: Span| inner.from(outer.start()).first().is_some_and(|next| next.start() < outer.end());
        let lacking = nodes.extents().into_iter().enumerate().filter(|&(_, outer)| !holds_one(outer));
        lacking.map(|(index, _)| Fault::new(index, None)).collect()
    }
}
