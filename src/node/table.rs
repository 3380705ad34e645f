//! Describes a type of node as a table of fields.

use super::{Search, Subject, Value, common};
use crate::span::{Located, Span};

/// Takes a position in a list of nodes, and that node's value.
pub(super) type Visitor<'v, 's> = &'v mut dyn FnMut(usize, Value<'s>);

/// A node is an index into its type's list. The index of a field counts the common fields first.
pub(crate) trait NodeType: Sync {
    fn name(&self) -> &'static str;
    fn about(&self) -> &'static str;
    /// The name and description of each field of its own.
    fn fields(&self) -> Vec<(&'static str, &'static str)>;
    fn find_field(&self, name: &str) -> Option<usize>;
    fn count(&self, subject: &Subject<'_>) -> usize;
    fn span(&self, subject: &Subject<'_>, index: usize) -> Span;
    fn extents(&self, subject: &Subject<'_>, indices: &[usize]) -> Vec<Span>;
    /// Visits those of the nodes at `indices` that have `field`.
    fn read<'s>(&self, subject: &'s Subject<'s>, indices: &[usize], field: usize, visit: Visitor<'_, 's>);
    /// The positions in `indices` of the nodes whose `field` is as wanted.
    fn find<'s>(&self, subject: &'s Subject<'s>, indices: &[usize], field: usize, search: Search<'_>) -> Vec<usize>;
}

pub(super) struct Table<T: 'static> {
    pub name: &'static str,
    pub about: &'static str,
    pub nodes: for<'s> fn(&'s Subject<'s>) -> &'s [T],
    pub columns: &'static [Column<T>],
}

pub(super) struct Column<T: 'static> {
    name: &'static str,
    about: &'static str,
    reader: &'static dyn Reader<T>,
}

pub(super) const fn field<T>(
    name: &'static str,
    about: &'static str,
    read: &'static (impl for<'s> Fn(&'s Subject<'s>, &'s T) -> Option<Value<'s>> + Sync),
) -> Column<T> {
    Column { name, about, reader: read }
}

/// A function that reads a field, compiled together with the loop over the nodes.
trait Reader<T>: Sync {
    fn read<'s>(&self, subject: &'s Subject<'s>, nodes: &'s [T], indices: &[usize], visit: Visitor<'_, 's>);
    fn find<'s>(&self, subject: &'s Subject<'s>, nodes: &'s [T], indices: &[usize], search: Search<'_>) -> Vec<usize>;
}

impl<T, F: for<'s> Fn(&'s Subject<'s>, &'s T) -> Option<Value<'s>> + Sync> Reader<T> for F {
    fn read<'s>(&self, subject: &'s Subject<'s>, nodes: &'s [T], indices: &[usize], visit: Visitor<'_, 's>) {
        visit_present(indices, |index| self(subject, &nodes[index]), visit);
    }

    fn find<'s>(&self, subject: &'s Subject<'s>, nodes: &'s [T], indices: &[usize], search: Search<'_>) -> Vec<usize> {
        search.positions(
            indices,
            #[inline(always)]
            |index| self(subject, &nodes[index]),
        )
    }
}

fn visit_present<'s>(indices: &[usize], read: impl Fn(usize) -> Option<Value<'s>>, visit: Visitor<'_, 's>) {
    for (position, &index) in indices.iter().enumerate() {
        if let Some(value) = read(index) {
            visit(position, value);
        }
    }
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
        let common = common::FIELDS.iter().map(|(_, name, _)| *name);
        common.chain(self.columns.iter().map(|column| column.name)).position(|known| known == name)
    }

    fn count(&self, subject: &Subject<'_>) -> usize {
        (self.nodes)(subject).len()
    }

    fn span(&self, subject: &Subject<'_>, index: usize) -> Span {
        (self.nodes)(subject)[index].span()
    }

    fn extents(&self, subject: &Subject<'_>, indices: &[usize]) -> Vec<Span> {
        let nodes = (self.nodes)(subject);
        indices.iter().map(|&index| nodes[index].extent()).collect()
    }

    fn read<'s>(&self, subject: &'s Subject<'s>, indices: &[usize], field: usize, visit: Visitor<'_, 's>) {
        let nodes = (self.nodes)(subject);
        match common::FIELDS.get(field) {
            Some((common, ..)) => {
                visit_present(indices, |index| Some(common.read(subject, nodes[index].span(), index)), visit)
            }
            None => self.columns[field - common::FIELDS.len()].reader.read(subject, nodes, indices, visit),
        }
    }

    fn find<'s>(&self, subject: &'s Subject<'s>, indices: &[usize], field: usize, search: Search<'_>) -> Vec<usize> {
        let nodes = (self.nodes)(subject);
        match common::FIELDS.get(field) {
            Some((common, ..)) => search.positions(
                indices,
                #[inline(always)]
                |index| Some(common.read(subject, nodes[index].span(), index)),
            ),
            None => self.columns[field - common::FIELDS.len()].reader.find(subject, nodes, indices, search),
        }
    }
}
