//! The vocabulary of rules: types of node, and the fields that each has. Fields state facts, never verdicts.

mod changes;
mod citations;
mod context;
mod entries;
mod field;
mod headings;
mod links;
mod nodes;
mod releases;
mod table;
mod text;
mod value;

pub(crate) use context::{Focus, LintContext, Stage, Suppression};
#[cfg(test)]
pub(crate) use field::common_fields;
pub(crate) use field::{Container, Field};
pub(crate) use nodes::Nodes;
pub(crate) use table::{Need, NodeType};
pub(crate) use value::{Search, Value};

use crate::text::toml::{Result, TomlValue};
use crate::text::{Sorted, Span};

pub(crate) static NODE_TYPES: [&dyn NodeType; 25] = [
    &text::DOCUMENT,
    &headings::HEADING,
    &releases::RELEASE,
    &headings::SECTION,
    &entries::ENTRY,
    &entries::ITEM,
    &citations::REFERENCE,
    &citations::CREDIT,
    &links::LINK,
    &links::DEFINITION,
    &links::URL,
    &links::BRACKET,
    &text::PARAGRAPH,
    &text::LINE,
    &text::CODE_SPAN,
    &text::CODE_BLOCK,
    &text::TAG,
    &text::COMMENT,
    &text::ROLE,
    &text::CROSS_REFERENCE,
    &text::DELIMITER,
    &text::DIRECTIVE,
    &changes::CHANGE,
    &changes::NEW_ENTRY,
    &changes::FRAGMENT,
];

pub(crate) fn node_type(name: &TomlValue) -> Result<&'static dyn NodeType> {
    name.choice("node", &NODE_TYPES.map(|node_type| (node_type.name(), node_type)))
}

/// What there must be for any node of this type to exist.
pub(crate) fn need_of(node_type: &dyn NodeType) -> Option<Need> {
    let is_of_change = is(node_type, &changes::CHANGE) || is(node_type, &changes::NEW_ENTRY);
    is_of_change.then_some(Need::Base).or(is(node_type, &changes::FRAGMENT).then_some(Need::Fragment))
}

/// Whether its one node is about all of the text, wherever it lies.
fn is_whole(node_type: &dyn NodeType) -> bool {
    is(node_type, &text::DOCUMENT) || is(node_type, &changes::CHANGE)
}

/// Whether such a node is only the place where a fault is found, and not a thing that is at fault.
pub(crate) fn is_only_a_place(node_type: &dyn NodeType) -> bool {
    is(node_type, &text::PARAGRAPH) || is(node_type, &text::DOCUMENT)
}

/// Whether both are one type, whose nodes can lie in each other.
pub(crate) fn nests_in(inner: &dyn NodeType, outer: &dyn NodeType) -> bool {
    is(inner, outer) && is(outer, &entries::ITEM)
}

fn is(one: &dyn NodeType, other: &dyn NodeType) -> bool {
    std::ptr::addr_eq(one, other)
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'s> {
    pub context: &'s LintContext<'s>,
    pub node_type: &'static dyn NodeType,
    index: usize,
}

impl<'s> Node<'s> {
    pub fn span(self) -> Span {
        self.node_type.span(self.context, self.index)
    }

    pub fn get(self, field: Field) -> Option<Value<'s>> {
        field.container.map_or(Some(self), |container| self.enclosing(container))?.own(field)
    }

    /// The same, where this is the node that has the field.
    fn own(self, field: Field) -> Option<Value<'s>> {
        let mut found = None;
        self.node_type.read(self.context, &[self.index], field.index, &mut |_, value| found = Some(value));
        found
    }

    fn enclosing(self, container: Container) -> Option<Self> {
        let (changelog, start) = (self.context.changelog, self.span().start());
        let index = match container {
            Container::Entry => changelog.entries.holding(start),
            Container::Section => changelog.section_at(start),
            Container::Release => changelog.release_at(start),
            Container::Document => Some(0),
            Container::Change => self.context.change.map(|_| 0),
        };
        Some(container.node(self.context, index?))
    }
}
