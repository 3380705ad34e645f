//! Describes a type of node as a table of fields, which starts with those that every node has.

use super::{LintContext, Search, Value};
use crate::text::{Located, Span};

/// Takes a position in a list of nodes, and that node's value.
pub(super) type Visitor<'v, 's> = &'v mut dyn FnMut(usize, Value<'s>);

/// What must be there for a rule to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// A base revision. Such a rule judges a change, so a run without one says nothing of it.
    Base,
    /// Entries as the changelog has them, and not a lone one that a tool will complete later.
    WholeFile,
    /// A fragment or a description.
    Fragment,
    /// `--history`, in a clone that has all its tags.
    History,
    /// `--history`, in a clone that has the changelog's old versions.
    Origins,
    /// `--release`.
    Release,
    /// `--release`, in a clone that has the commits since the previous tag.
    Merged,
}

impl Need {
    pub const NAMED: [(&str, Self); 7] = [
        ("base", Self::Base),
        ("whole-file", Self::WholeFile),
        ("fragment", Self::Fragment),
        ("history", Self::History),
        ("origins", Self::Origins),
        ("release", Self::Release),
        ("merged", Self::Merged),
    ];
}

/// A node is an index into its type's list. The index of a field counts the common fields first.
pub(crate) trait NodeType: Sync {
    fn name(&self) -> &'static str;
    fn about(&self) -> &'static str;
    /// The name and description of each field of its own.
    fn fields(&self) -> Vec<(&'static str, &'static str)>;
    fn find_field(&self, name: &str) -> Option<usize>;
    fn count(&self, context: &LintContext<'_>) -> usize;
    fn count_before(&self, context: &LintContext<'_>, offset: usize) -> usize;
    fn span(&self, context: &LintContext<'_>, index: usize) -> Span;
    fn extents(&self, context: &LintContext<'_>, indices: &[usize]) -> Vec<Span>;
    /// Visits those of the nodes at `indices` that have `field`.
    fn read<'s>(&self, context: &'s LintContext<'s>, indices: &[usize], field: usize, visit: Visitor<'_, 's>);
    /// The positions in `indices` of the nodes whose `field` is as wanted.
    fn find<'s>(&self, context: &'s LintContext<'s>, indices: &[usize], field: usize, search: Search<'_>)
    -> Vec<usize>;
}

pub(super) struct Table<T: 'static> {
    pub name: &'static str,
    pub about: &'static str,
    pub nodes: for<'s> fn(&'s LintContext<'s>) -> &'s [T],
    pub columns: &'static [Column<T>],
}

pub(super) struct Column<T> {
    pub name: &'static str,
    pub about: &'static str,
    pub read: for<'s> fn(&'s LintContext<'s>, &'s T) -> Option<Value<'s>>,
    /// Most conditions ask only this, and the compiler then leaves out the making of the value.
    pub is_present: for<'s> fn(&'s LintContext<'s>, &'s T) -> bool,
}

/// The columns of a table. Each row is `name: about => value`.
macro_rules! fields {
    (|$context:ident, $node:ident: $type:ty| $($name:literal: $about:expr => $value:expr,)+) => {
        &[$({
            #[allow(unused_variables)]
            fn read<'s>($context: &'s super::LintContext<'s>, $node: &'s $type) -> Option<super::Value<'s>> {
                $value
            }
            super::table::Column { name: $name, about: $about, read, is_present: |context, node| read(context, node).is_some() }
        }),+]
    };
}
pub(super) use fields;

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
        let common = COMMON_FIELDS.iter().map(|(_, name, _)| *name);
        common.chain(self.columns.iter().map(|column| column.name)).position(|known| known == name)
    }

    fn count(&self, context: &LintContext<'_>) -> usize {
        (self.nodes)(context).len()
    }

    fn count_before(&self, context: &LintContext<'_>, offset: usize) -> usize {
        (self.nodes)(context).partition_point(|node| node.span().start() < offset)
    }

    fn span(&self, context: &LintContext<'_>, index: usize) -> Span {
        (self.nodes)(context)[index].span()
    }

    fn extents(&self, context: &LintContext<'_>, indices: &[usize]) -> Vec<Span> {
        let nodes = (self.nodes)(context);
        indices.iter().map(|&index| nodes[index].extent()).collect()
    }

    fn read<'s>(&self, context: &'s LintContext<'s>, indices: &[usize], field: usize, visit: Visitor<'_, 's>) {
        let nodes = (self.nodes)(context);
        match COMMON_FIELDS.get(field) {
            Some((common, ..)) => {
                visit_present(indices, |index| Some(common.read(context, nodes[index].span(), index)), visit)
            }
            None => {
                let column = &self.columns[field - COMMON_FIELDS.len()];
                visit_present(indices, |index| (column.read)(context, &nodes[index]), visit);
            }
        }
    }

    fn find<'s>(
        &self,
        context: &'s LintContext<'s>,
        indices: &[usize],
        field: usize,
        search: Search<'_>,
    ) -> Vec<usize> {
        let nodes = (self.nodes)(context);
        if let Some((common, ..)) = COMMON_FIELDS.get(field) {
            return positions(indices, |index| search.finds(Some(common.read(context, nodes[index].span(), index))));
        }
        let column = &self.columns[field - COMMON_FIELDS.len()];
        match search {
            Search::Present => positions(indices, |index| (column.is_present)(context, &nodes[index])),
            Search::Absent => positions(indices, |index| !(column.is_present)(context, &nodes[index])),
            _ => positions(indices, |index| search.finds((column.read)(context, &nodes[index]))),
        }
    }
}

fn positions(indices: &[usize], is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut positions = Vec::with_capacity(indices.len());
    positions.extend(indices.iter().enumerate().filter(|&(_, &index)| is_wanted(index)).map(|(position, _)| position));
    positions
}

/// How much of its line a node can see.
const REACH: usize = 400;

#[derive(Clone, Copy)]
pub(super) enum Common {
    Text,
    Prose,
    Before,
    After,
    BeforeAndText,
    TextAndAfter,
    Block,
    Position,
}

/// Each with its name and description.
pub(super) const COMMON_FIELDS: [(Common, &str, &str); 8] = [
    (Common::Text, "text", "The node as written"),
    (Common::Prose, "prose", "The same, with code, HTML, URLs and link syntax masked by U+001A"),
    (Common::Before, "before", "What precedes it on its line, up to 400 bytes"),
    (Common::After, "after", "What follows it on its line, up to 400 bytes"),
    (Common::BeforeAndText, "before-and-text", "The node with what precedes it"),
    (Common::TextAndAfter, "text-and-after", "The node with what follows it"),
    (Common::Block, "removal-range", "The node with its list marker and the white space before it: what a fix removes"),
    (Common::Position, "position", "Its number among the nodes of its type, from 1"),
];

impl Common {
    #[inline(always)]
    pub fn read<'s>(self, context: &LintContext<'s>, span: Span, index: usize) -> Value<'s> {
        let text = context.text();
        match self {
            Self::Text => Value::at(text, span),
            Self::Prose => Value::at(&context.changelog.document.prose, span),
            Self::Before => Value::at(text, Span::locate(text, span.before(text, REACH))),
            Self::After => Value::at(text, Span::locate(text, span.after(text, REACH))),
            Self::BeforeAndText => {
                Value::at(text, Span::new(span.start() - span.before(text, REACH).len(), span.end()))
            }
            Self::TextAndAfter => Value::at(text, Span::new(span.start(), span.end() + span.after(text, REACH).len())),
            Self::Block => Value::at(text, block(text, span)),
            Self::Position => Value::number(index + 1),
        }
    }
}

fn block(text: &str, span: Span) -> Span {
    let before = span.before(text, REACH);
    let is_marker = before.bytes().all(|byte| byte.is_ascii_digit() || b" \t-*+.)>".contains(&byte));
    let start = if is_marker { span.start() - before.len() } else { span.start() };
    let earlier = Span::new(0, start).of(text).trim_end();
    // In a quotation, a blank line still has its mark.
    let earlier = earlier.strip_suffix("\n>").filter(|_| is_marker && before.starts_with('>')).unwrap_or(earlier);
    Span::new(earlier.len(), span.end())
}
