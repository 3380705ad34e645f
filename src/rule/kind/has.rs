//! `has`: a node holds a node of another type.

use super::Kind;
use crate::data::{Data, Result};
use crate::node::{Node, NodeType, node_type};
use crate::rule::condition::Filter;
use crate::rule::fault::Fault;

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

    fn faults<'s>(&self, nodes: &[Node<'s>]) -> Vec<Fault<'s>> {
        let lacks = |&index: &usize| !nodes[index].contents(self.inner).any(|inner| self.filter.admits(inner));
        (0..nodes.len()).filter(lacks).map(|index| Fault::new(index, None)).collect()
    }
}
