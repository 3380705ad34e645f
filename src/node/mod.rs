//! The vocabulary of rules: types of node, and the fields that each has. Fields state facts, never verdicts.

mod changes;
mod citations;
mod common;
mod entries;
mod field;
mod headings;
mod links;
mod nodes;
mod search;
mod subject;
mod table;
mod text;
mod value;

pub(crate) use changes::{Additions, Change, NewEntry, Request};
#[cfg(test)]
pub(crate) use field::common_fields;
pub(crate) use field::{Field, Owner};
pub(crate) use nodes::Nodes;
pub(crate) use search::Search;
pub(crate) use subject::{Subject, Suppression};
pub(crate) use table::NodeType;
pub(crate) use value::Value;

use crate::data::{Data, Result};
use crate::span::{Sorted, Span};

pub(crate) static NODE_TYPES: [&dyn NodeType; 20] = [
    &text::DOCUMENT,
    &headings::HEADING,
    &headings::RELEASE,
    &headings::SECTION,
    &entries::ENTRY,
    &entries::ITEM,
    &citations::REFERENCE,
    &citations::CREDIT,
    &links::LINK,
    &links::DEFINITION,
    &links::BRACKET,
    &links::COMPARISON,
    &text::PARAGRAPH,
    &text::LINE,
    &text::CODE_SPAN,
    &text::CODE_BLOCK,
    &text::TAG,
    &text::SUPPRESSION,
    &changes::CHANGE,
    &changes::NEW_ENTRY,
];

pub(crate) fn node_type(name: &Data) -> Result<&'static dyn NodeType> {
    name.choice("node", &NODE_TYPES.map(|node_type| (node_type.name(), node_type)))
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'s> {
    pub subject: &'s Subject<'s>,
    pub node_type: &'static dyn NodeType,
    index: usize,
}

impl<'s> Node<'s> {
    pub fn span(self) -> Span {
        self.node_type.span(self.subject, self.index)
    }

    pub fn get(self, field: Field) -> Option<Value<'s>> {
        field.owner.map_or(Some(self), |owner| self.enclosing(owner))?.own(field)
    }

    /// The same, where this is the node that has the field.
    fn own(self, field: Field) -> Option<Value<'s>> {
        let mut found = None;
        self.node_type.read(self.subject, &[self.index], field.index, &mut |_, value| found = Some(value));
        found
    }

    fn enclosing(self, owner: Owner) -> Option<Self> {
        let (changelog, start) = (self.subject.changelog, self.span().start());
        let index = match owner {
            Owner::Entry => changelog.entries.holding(start),
            Owner::Section => changelog.section_at(start),
            Owner::Release => changelog.release_at(start),
            Owner::Document => Some(0),
        };
        Some(owner.node(self.subject, index?))
    }
}
