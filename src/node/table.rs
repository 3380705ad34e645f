//! Describes a type of node as a table of fields.

use std::ops::Range;

use super::{Subject, Value};
use crate::span::{Located, Sorted, Span};

/// A node is an index into its type's list.
pub(crate) trait NodeType: Sync {
    fn name(&self) -> &'static str;
    fn about(&self) -> &'static str;
    /// The name and description of each field of its own.
    fn fields(&self) -> Vec<(&'static str, &'static str)>;
    fn count(&self, subject: &Subject<'_>) -> usize;
    fn span(&self, subject: &Subject<'_>, index: usize) -> Span;
    fn extent(&self, subject: &Subject<'_>, index: usize) -> Span;
    fn indices_in(&self, subject: &Subject<'_>, span: Span) -> Range<usize>;
    fn read<'s>(&self, subject: &'s Subject<'s>, index: usize, field: usize) -> Option<Value<'s>>;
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

    fn count(&self, subject: &Subject<'_>) -> usize {
        (self.nodes)(subject).len()
    }

    fn span(&self, subject: &Subject<'_>, index: usize) -> Span {
        (self.nodes)(subject).get(index).map(Located::span).unwrap_or_default()
    }

    fn extent(&self, subject: &Subject<'_>, index: usize) -> Span {
        (self.nodes)(subject).get(index).map(Located::extent).unwrap_or_default()
    }

    fn indices_in(&self, subject: &Subject<'_>, span: Span) -> Range<usize> {
        (self.nodes)(subject).indices_in(span)
    }

    fn read<'s>(&self, subject: &'s Subject<'s>, index: usize, field: usize) -> Option<Value<'s>> {
        (self.columns.get(field)?.read)(subject, (self.nodes)(subject).get(index)?)
    }
}
