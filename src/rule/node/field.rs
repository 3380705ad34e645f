//! The name of a field, resolved once for a type of node.

use super::{LintContext, Node, NodeType, changes, entries, headings, releases, table, text};
use crate::text::toml::{Result, TomlValue};

/// A node that encloses others, and whose fields they can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Container {
    Entry,
    Section,
    Release,
    Document,
    /// It encloses every node, where there is a base revision.
    Change,
}

impl Container {
    /// Those that are a part of the text.
    pub const SCOPES: [(&str, Self); 4] =
        [("entry", Self::Entry), ("section", Self::Section), ("release", Self::Release), ("document", Self::Document)];

    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        Self::SCOPES.into_iter().chain([("change", Self::Change)])
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|(known, _)| *known == name).map(|(_, container)| container)
    }

    pub fn node<'s>(self, context: &'s LintContext<'s>, index: usize) -> Node<'s> {
        Node { context, node_type: self.node_type(), index }
    }

    pub fn node_type(self) -> &'static dyn NodeType {
        match self {
            Self::Entry => &entries::ENTRY,
            Self::Section => &headings::SECTION,
            Self::Release => &releases::RELEASE,
            Self::Document => &text::DOCUMENT,
            Self::Change => &changes::CHANGE,
        }
    }
}

/// A field's name, resolved for one type of node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    pub(super) container: Option<Container>,
    /// Counts the common fields first.
    pub(super) index: usize,
}

impl Field {
    /// Resolves `label`, or the field of an enclosing node, such as `release.version`.
    pub fn find(node_type: &dyn NodeType, name: &str) -> Option<Self> {
        let (container, name) = match name.split_once('.') {
            Some((container, name)) => (Some(Container::named(container)?), name),
            None => (None, name),
        };
        let owner = container.map_or(node_type, |container| container.node_type());
        let index = owner.find_field(name)?;
        // An entry is its own `entry`, which saves looking for it.
        Some(Self { container: container.filter(|_| !std::ptr::addr_eq(owner, node_type)), index })
    }

    /// It is present wherever the container is.
    pub fn text_of(container: Container) -> Self {
        Self { container: Some(container), index: table::Common::Text as usize }
    }

    /// The same, with an error that points at `place`.
    pub fn resolve(node_type: &dyn NodeType, name: &str, place: &TomlValue) -> Result<Self> {
        Self::find(node_type, name).ok_or_else(|| {
            let error = place.error(format!("a `{}` node has no field `{name}`", node_type.name()));
            error.suggest(name, Self::names(node_type, name).iter().map(String::as_str))
        })
    }

    /// The field that `name`, a string, names.
    pub fn read(name: &TomlValue, node_type: &dyn NodeType) -> Result<Self> {
        Self::resolve(node_type, name.text()?, name)
    }

    /// The names that `attempt` could have been meant as.
    pub fn names(node_type: &dyn NodeType, attempt: &str) -> Vec<String> {
        if !attempt.contains('.') {
            return fields(node_type).map(|(name, _)| name.to_owned()).collect();
        }
        let of_owner = |(prefix, container): (&'static str, Container)| {
            fields(container.node_type()).map(move |(name, _)| format!("{prefix}.{name}"))
        };
        Container::all().flat_map(of_owner).collect()
    }
}

/// The name and description of each field that every node has.
pub(crate) fn common_fields() -> impl Iterator<Item = (&'static str, &'static str)> {
    table::COMMON_FIELDS.iter().map(|&(_, name, about)| (name, about))
}

fn fields(node_type: &dyn NodeType) -> impl Iterator<Item = (&'static str, &'static str)> {
    common_fields().chain(node_type.fields())
}
