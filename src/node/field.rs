//! The name of a field, resolved once for a type of node.

use super::{Node, NodeType, Subject, common, entries, headings, text};
use crate::data::{Data, Result};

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

    pub(super) fn node<'s>(self, subject: &'s Subject<'s>, index: usize) -> Node<'s> {
        Node { subject, node_type: self.node_type(), index }
    }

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
    pub(super) owner: Option<Owner>,
    /// Counts the common fields first.
    pub(super) index: usize,
}

impl Field {
    /// Resolves `label`, or the field of an enclosing node, such as `release.version`.
    pub fn find(node_type: &dyn NodeType, name: &str) -> Option<Self> {
        let (owner, name) = match name.split_once('.') {
            Some((owner, name)) => (Some(Owner::NAMED.iter().find(|(known, _)| *known == owner)?.1), name),
            None => (None, name),
        };
        let index = owner.map_or(node_type, |owner| owner.node_type()).find_field(name)?;
        Some(Self { owner, index })
    }

    /// The same, with an error that points at `place`.
    pub fn resolve(node_type: &dyn NodeType, name: &str, place: &Data) -> Result<Self> {
        Self::find(node_type, name).ok_or_else(|| {
            let error = place.error(format!("a `{}` node has no field `{name}`", node_type.name()));
            error.suggest(name, Self::names(node_type, name).iter().map(String::as_str))
        })
    }

    /// The field that `name`, a string, names.
    pub fn read(name: &Data, node_type: &dyn NodeType) -> Result<Self> {
        Self::resolve(node_type, name.text()?, name)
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
    common::FIELDS.iter().map(|&(_, name, about)| (name, about))
}

fn fields(node_type: &dyn NodeType) -> impl Iterator<Item = (&'static str, &'static str)> {
    common_fields().chain(node_type.fields())
}
