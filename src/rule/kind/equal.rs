//! `equal`: two fields agree, where a node has both.

use super::common::{Kind, KindType, judge_each};
use crate::rule::key::{Shape, TEXTS, key, names_of};
use crate::rule::node::{Field, NodeType, Nodes};
use crate::rule::violation::Violation;
use crate::text::toml::{Result, TomlValue};

type Agreement = fn(&str, &str) -> bool;

const COMPARISONS: [(&str, Agreement); 3] = [
    ("exact", |one, other| one == other),
    ("ignore-case", str::eq_ignore_ascii_case),
    ("prefix", |one, other| one.bytes().zip(other.bytes()).all(|(one, other)| one.eq_ignore_ascii_case(&other))),
];

struct Equal {
    fields: [Field; 2],
    agree: Agreement,
}

pub(super) const KIND: KindType = KindType {
    name: "equal",
    about: "Two fields must agree, where a node has both.",
    options: &[&[
        key("fields", TEXTS, "The two fields."),
        key("compare", Shape::Choice(|| names_of(&COMPARISONS)), "How they are compared."),
    ]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let list = options.require("fields")?;
    let [first, second] = list.list()? else { return Err(list.error("expected two fields")) };
    let agree =
        options.optional("compare", |name| name.choice("comparison", &COMPARISONS))?.unwrap_or(COMPARISONS[0].1);
    Ok(Box::new(Equal { fields: [Field::read(first, on)?, Field::read(second, on)?], agree }))
}

impl Kind for Equal {
    fn variables(&self) -> Vec<String> {
        Vec::new()
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        judge_each(nodes, self.fields[0], |index, first| {
            let second = nodes.at(index).get(self.fields[1])?;
            (!(self.agree)(&first.text, &second.text)).then(|| Violation::new(index, first.span).evidence(second.span))
        })
    }
}
