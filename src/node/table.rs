//! Describes a type of node as a table of fields.

use super::{Subject, Value, common};
use crate::span::{Located, Span};

/// Takes a position in a list of nodes, and that node's value.
pub(super) type Visitor<'v, 's> = &'v mut dyn FnMut(usize, Value<'s>);

pub(super) type Test<'t> = Option<&'t dyn Fn(&str) -> bool>;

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
    /// Whether each of them has it, with a value that passes any `test`.
    fn have<'s>(&self, subject: &'s Subject<'s>, indices: &[usize], field: usize, test: Test<'_>) -> Vec<bool>;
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
    fn have<'s>(&self, subject: &'s Subject<'s>, nodes: &'s [T], indices: &[usize], test: Test<'_>) -> Vec<bool>;
}

impl<T, F: for<'s> Fn(&'s Subject<'s>, &'s T) -> Option<Value<'s>> + Sync> Reader<T> for F {
    fn read<'s>(&self, subject: &'s Subject<'s>, nodes: &'s [T], indices: &[usize], visit: Visitor<'_, 's>) {
        visit_present(indices, |index| self(subject, &nodes[index]), visit);
    }

    fn have<'s>(&self, subject: &'s Subject<'s>, nodes: &'s [T], indices: &[usize], test: Test<'_>) -> Vec<bool> {
        verdicts(indices, |index| self(subject, &nodes[index]), test)
    }
}

fn visit_present<'s>(indices: &[usize], read: impl Fn(usize) -> Option<Value<'s>>, visit: Visitor<'_, 's>) {
    for (position, &index) in indices.iter().enumerate() {
        if let Some(value) = read(index) {
            visit(position, value);
        }
    }
}

fn verdicts<'s>(indices: &[usize], read: impl Fn(usize) -> Option<Value<'s>>, test: Test<'_>) -> Vec<bool> {
    match test {
        None => indices.iter().map(|&index| read(index).is_some()).collect(),
        Some(test) => indices.iter().map(|&index| read(index).is_some_and(|value| test(&value.text))).collect(),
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

    fn have<'s>(&self, subject: &'s Subject<'s>, indices: &[usize], field: usize, test: Test<'_>) -> Vec<bool> {
        let nodes = (self.nodes)(subject);
        match common::FIELDS.get(field) {
            Some((common, ..)) => {
                verdicts(indices, |index| Some(common.read(subject, nodes[index].span(), index)), test)
            }
            None => self.columns[field - common::FIELDS.len()].reader.have(subject, nodes, indices, test),
        }
    }
}
