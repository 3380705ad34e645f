//! Describes a type of node as a table of fields.

use super::common::FIELDS;
use super::{Subject, Value};
use crate::span::{Located, Span};

/// A node is an index into its type's list.
pub(crate) trait NodeType: Sync {
    fn name(&self) -> &'static str;
    fn about(&self) -> &'static str;
    /// The name and description of each field of its own.
    fn fields(&self) -> Vec<(&'static str, &'static str)>;
    fn find_field(&self, name: &str) -> Option<usize>;
    fn count(&self, subject: &Subject<'_>) -> usize;
    fn span(&self, subject: &Subject<'_>, index: usize) -> Span;

    /// `field` counts the common fields first.
    fn read<'s>(&self, subject: &'s Subject<'s>, index: usize, field: usize) -> Option<Value<'s>>;
    /// The same for many nodes, at a fraction of the cost.
    fn read_all<'s>(&self, subject: &'s Subject<'s>, indices: &[usize], field: usize) -> Vec<Option<Value<'s>>>;
    fn extents(&self, subject: &Subject<'_>, indices: &[usize]) -> Vec<Span>;
}

type Read<T> = for<'s> fn(&'s Subject<'s>, &'s T) -> Option<Value<'s>>;

pub(super) struct Table<T: 'static> {
    pub name: &'static str,
    pub about: &'static str,
    pub nodes: for<'s> fn(&'s Subject<'s>) -> &'s [T],
    pub columns: &'static [Column<T>],
}

pub(super) struct Column<T> {
    name: &'static str,
    about: &'static str,
    read: Read<T>,
}

pub(super) const fn field<T>(name: &'static str, about: &'static str, read: Read<T>) -> Column<T> {
    Column { name, about, read }
}

impl<T: Located> NodeType for Table<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn about(&self) -> &'static str {
        self.about
    }

    fn fields(&self) -> Vec<(&'static str, &'static str)> {
        self.columns.iter().map(|column| (column.name, column.about)).collect()
    }

    fn find_field(&self, name: &str) -> Option<usize> {
        let common = FIELDS.iter().map(|field| field.name);
        common.chain(self.columns.iter().map(|column| column.name)).position(|known| known == name)
    }

    fn count(&self, subject: &Subject<'_>) -> usize {
        (self.nodes)(subject).len()
    }

    fn span(&self, subject: &Subject<'_>, index: usize) -> Span {
        (self.nodes)(subject).get(index).map(Located::span).unwrap_or_default()
    }

    fn read<'s>(&self, subject: &'s Subject<'s>, index: usize, field: usize) -> Option<Value<'s>> {
        let node = (self.nodes)(subject).get(index)?;
        match field.checked_sub(FIELDS.len()) {
            Some(own) => (self.columns[own].read)(subject, node),
            None => (FIELDS[field].read)(subject, node.span(), index),
        }
    }

    fn read_all<'s>(&self, subject: &'s Subject<'s>, indices: &[usize], field: usize) -> Vec<Option<Value<'s>>> {
        let nodes = (self.nodes)(subject);
        match field.checked_sub(FIELDS.len()).map(|own| self.columns[own].read) {
            Some(read) => indices.iter().map(|&index| read(subject, &nodes[index])).collect(),
            None => indices.iter().map(|&index| (FIELDS[field].read)(subject, nodes[index].span(), index)).collect(),
        }
    }

    fn extents(&self, subject: &Subject<'_>, indices: &[usize]) -> Vec<Span> {
        let nodes = (self.nodes)(subject);
        indices.iter().map(|&index| nodes[index].extent()).collect()
    }
}
