//! `equal`: two fields agree, where a node has both.

use super::{Kind, judge_each};
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes};
use crate::rule::fault::Fault;

type Comparison = fn(&str, &str) -> bool;

const COMPARISONS: [(&str, Comparison); 3] = [
    ("exact", |one, other| one == other),
    ("ignore-case", str::eq_ignore_ascii_case),
    ("prefix", |one, other| one.bytes().zip(other.bytes()).all(|(one, other)| one.eq_ignore_ascii_case(&other))),
];

struct Equal {
    fields: [Field; 2],
    agree: Comparison,
}

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let list = options.expect_keys(&["fields", "compare"])?.require("fields")?;
    let [first, second] = list.list()? else { return Err(list.error("expected two fields")) };
    let agree =
        options.optional("compare", |name| name.choice("comparison", &COMPARISONS))?.unwrap_or(COMPARISONS[0].1);
    Ok(Box::new(Equal { fields: [Field::read(first, on)?, Field::read(second, on)?], agree }))
}

impl Kind for Equal {
    fn variables(&self) -> Vec<String> {
        Vec::new()
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        judge_each(nodes, self.fields[0], |index, first| {
            let second = nodes.at(index).get(self.fields[1])?;
            (!(self.agree)(&first.text, &second.text)).then(|| Fault::new(index, first.span).evidence(second.span))
        })
    }
}
