//! The vocabulary of rules: types of node, and the fields that each has. Fields state facts, never verdicts.

mod changes;
mod citations;
mod common;
mod context;
mod entries;
mod field;
mod focus;
mod fragments;
mod headings;
mod history;
mod links;
mod list_lines;
mod markup;
mod new_entries;
mod nodes;
mod releases;
mod releasing;
mod search;
mod table;
mod text;
mod urls;
mod value;

pub(crate) use context::{LintContext, Suppression};
#[cfg(test)]
pub(crate) use field::common_fields;
pub(crate) use field::{Container, Field};
pub(crate) use focus::Focus;
pub(crate) use nodes::Nodes;
pub(crate) use search::Search;
pub(crate) use table::{Need, NodeType};
pub(crate) use value::Value;

use crate::text::toml::{Result, TomlValue};
use crate::text::{Sorted, Span};

pub(crate) static NODE_TYPES: [&dyn NodeType; 40] = [
    &text::DOCUMENT,
    &headings::HEADING,
    &releases::RELEASE,
    &headings::SECTION,
    &entries::ENTRY,
    &entries::ITEM,
    &list_lines::LIST_LINE,
    &citations::REFERENCE,
    &citations::CREDIT,
    &links::LINK,
    &links::DEFINITION,
    &urls::URL,
    &links::BRACKET,
    &links::COMPARISON,
    &text::PARAGRAPH,
    &text::LINE,
    &text::CODE_SPAN,
    &text::CODE_BLOCK,
    &text::TAG,
    &markup::COMMENT,
    &markup::UNDERLINE,
    &markup::ROLE,
    &markup::CROSS_REFERENCE,
    &markup::DELIMITER,
    &markup::DIRECTIVE,
    &markup::MISALIGNED_LINE,
    &text::SUPPRESSION,
    &changes::CHANGE,
    &new_entries::NEW_ENTRY,
    &new_entries::SWALLOWED_ENTRY,
    &new_entries::TERM,
    &history::REMOVED_RELEASE,
    &history::GIT_TAG,
    &releasing::PLANNED_RELEASE,
    &releasing::RELEASE_LINK,
    &releasing::MERGED_PR,
    &fragments::FRAGMENT,
    &fragments::VALUE,
    &fragments::NOTE_BLOCK,
    &fragments::MISSING_ENTRY,
];

pub(crate) fn node_type(name: &TomlValue) -> Result<&'static dyn NodeType> {
    name.choice("node", &NODE_TYPES.map(|node_type| (node_type.name(), node_type)))
}

/// What there must be for any node of this type to exist.
pub(crate) fn need_of(node_type: &dyn NodeType) -> Option<Need> {
    let needs: [(Need, &[&dyn NodeType]); 5] = [
        (
            Need::Base,
            &[
                &changes::CHANGE,
                &new_entries::NEW_ENTRY,
                &new_entries::SWALLOWED_ENTRY,
                &new_entries::TERM,
                &history::REMOVED_RELEASE,
            ],
        ),
        (Need::History, &[&history::GIT_TAG]),
        (Need::Release, &[&releasing::PLANNED_RELEASE, &releasing::RELEASE_LINK]),
        (Need::Merged, &[&releasing::MERGED_PR]),
        (Need::Fragment, &[&fragments::FRAGMENT, &fragments::VALUE, &fragments::NOTE_BLOCK, &fragments::MISSING_ENTRY]),
    ];
    needs.iter().find(|(_, types)| types.iter().any(|it| is(*it, node_type))).map(|(need, _)| *need)
}

/// Whether its nodes exist only once every other node has been checked.
pub(crate) fn is_known_last(node_type: &dyn NodeType) -> bool {
    is(node_type, &text::SUPPRESSION)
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
