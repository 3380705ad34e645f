//! The vocabulary of rules: types of node, and the fields that each has. Fields state facts, never verdicts.

mod changes;
mod citations;
mod common;
mod entries;
mod headings;
mod links;
mod subject;
mod table;
mod text;
mod value;

pub(crate) use changes::{Additions, Change, NewEntry, Request};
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
    pub fn all(subject: &'s Subject<'s>, node_type: &'static dyn NodeType) -> impl Iterator<Item = Self> {
        (0..node_type.count(subject)).map(move |index| Self { subject, node_type, index })
    }

    pub fn span(self) -> Span {
        self.node_type.span(self.subject, self.index)
    }

    /// The node with all that belongs to it: for a release or a section, its notes too.
    pub fn extent(self) -> Span {
        self.node_type.extent(self.subject, self.index)
    }

    /// The nodes of `node_type` that start in this one.
    pub fn contents(self, node_type: &'static dyn NodeType) -> impl Iterator<Item = Self> {
        node_type.indices_in(self.subject, self.extent()).map(move |index| Self { node_type, index, ..self })
    }

    pub fn get(self, field: Field) -> Option<Value<'s>> {
        let owner = field.owner.map_or(Some(self), |owner| self.enclosing(owner))?;
        match field.index.checked_sub(common::FIELDS.len()) {
            Some(own) => owner.node_type.read(self.subject, owner.index, own),
            None => (common::FIELDS[field.index].read)(owner),
        }
    }

    /// Which entry, section or release this node lies in.
    pub fn scope(self, owner: Owner) -> Option<usize> {
        let (changelog, start) = (self.subject.changelog, self.span().start);
        match owner {
            Owner::Entry => changelog.entries.holding(start),
            Owner::Section => changelog.section_at(start),
            Owner::Release => changelog.release_at(start),
            Owner::Document => Some(0),
        }
    }

    fn enclosing(self, owner: Owner) -> Option<Self> {
        Some(Self { subject: self.subject, node_type: owner.node_type(), index: self.scope(owner)? })
    }
}

/// A node that encloses others, and whose fields they can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Entry,
    Section,
    Release,
    Document,
}

impl Owner {
    pub const NAMED: [(&str, Self); 4] =
        [("entry", Self::Entry), ("section", Self::Section), ("release", Self::Release), ("document", Self::Document)];

    fn node_type(self) -> &'static dyn NodeType {
        match self {
            Self::Entry => &entries::ENTRY,
            Self::Section => &headings::SECTION,
            Self::Release => &headings::RELEASE,
            Self::Document => &text::DOCUMENT,
        }
    }
}

/// A field's name, resolved for one type of node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    owner: Option<Owner>,
    /// Counts the common fields first.
    index: usize,
}

impl Field {
    /// Resolves `label`, or the field of an enclosing node, such as `release.version`.
    pub fn find(node_type: &dyn NodeType, name: &str) -> Option<Self> {
        let (owner, name) = match name.split_once('.') {
            Some((owner, name)) => (Some(Owner::NAMED.iter().find(|(known, _)| *known == owner)?.1), name),
            None => (None, name),
        };
        let index = fields(owner.map_or(node_type, |owner| owner.node_type())).position(|(known, _)| known == name)?;
        Some(Self { owner, index })
    }

    /// The same, with an error that points at `place`.
    pub fn resolve(node_type: &dyn NodeType, name: &str, place: &Data) -> Result<Self> {
        Self::find(node_type, name).ok_or_else(|| {
            let error = place.error(format!("a `{}` node has no field `{name}`", node_type.name()));
            error.suggest(name, Self::names(node_type, name).iter().map(String::as_str))
        })
    }

    /// The names that `attempt` could have been meant as.
    pub fn names(node_type: &dyn NodeType, attempt: &str) -> Vec<String> {
        if !attempt.contains('.') {
            return fields(node_type).map(|(name, _)| name.to_owned()).collect();
        }
        let of_owner = |(prefix, owner): (&'static str, Owner)| {
            fields(owner.node_type()).map(move |(name, _)| format!("{prefix}.{name}"))
        };
        Owner::NAMED.into_iter().flat_map(of_owner).collect()
    }
}

/// The name and description of each field that every node has.
pub(crate) fn common_fields() -> impl Iterator<Item = (&'static str, &'static str)> {
    common::FIELDS.iter().map(|field| (field.name, field.about))
}

fn fields(node_type: &dyn NodeType) -> impl Iterator<Item = (&'static str, &'static str)> {
    common_fields().chain(node_type.fields())
}
