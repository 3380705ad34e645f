//! Many nodes of one type. Reading a field of them all takes one call.

use std::ops::Range;

use super::{Container, Field, LintContext, Node, NodeType, Search, Value, is_whole};
use crate::text::{Cursor, Span};

/// In the order of the text.
#[derive(Clone)]
pub(crate) struct Nodes<'s> {
    pub context: &'s LintContext<'s>,
    node_type: &'static dyn NodeType,
    indices: Vec<usize>,
}

impl<'s> Nodes<'s> {
    pub fn all(context: &'s LintContext<'s>, node_type: &'static dyn NodeType) -> Self {
        Self { context, node_type, indices: (0..node_type.count(context)).collect() }
    }

    /// Those that start in the parts of the text that are judged.
    pub fn judged(context: &'s LintContext<'s>, node_type: &'static dyn NodeType) -> Self {
        let Some(scope) = context.scope.filter(|_| !is_whole(node_type)) else { return Self::all(context, node_type) };
        let first_from = |offset| node_type.count_before(context, offset);
        let indices = scope.iter().flat_map(|part| first_from(part.start())..first_from(part.end()));
        Self { context, node_type, indices: indices.collect() }
    }

    pub fn len(&self) -> usize {
        self.indices.len()
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn at(&self, position: usize) -> Node<'s> {
        Node { context: self.context, node_type: self.node_type, index: self.indices[position] }
    }

    /// The nodes at `positions`, which must ascend.
    pub fn picked(&self, positions: impl IntoIterator<Item = usize>) -> Self {
        Self { indices: positions.into_iter().map(|position| self.indices[position]).collect(), ..*self }
    }

    /// Each node with all that belongs to it: for a release or a section, its notes too.
    pub fn extents(&self) -> Vec<Span> {
        self.node_type.extents(self.context, &self.indices)
    }

    /// Which entry, section or release each node lies in.
    pub fn scopes(&self, container: Container) -> Vec<Option<usize>> {
        let changelog = self.context.changelog;
        let starts = || self.extents().into_iter().map(|extent| extent.start());
        match container {
            Container::Entry => Cursor::new(&changelog.entries).holders(starts()),
            Container::Section => Cursor::new(&changelog.sections).holders(starts()),
            Container::Release => Cursor::new(&changelog.releases).holders(starts()),
            Container::Document => vec![Some(0); self.len()],
            Container::Change => vec![self.context.change.map(|_| 0); self.len()],
        }
    }

    /// Calls `visit` with the position and the value of each node that has `field`.
    pub fn for_each_value(&self, field: Field, mut visit: impl FnMut(usize, Value<'s>)) {
        let Some(container) = field.container else {
            return self.node_type.read(self.context, &self.indices, field.index, &mut visit);
        };
        for (positions, value) in self.container_values(container, field) {
            value.into_iter().for_each(|value| positions.clone().for_each(|position| visit(position, value.clone())));
        }
    }

    /// The same for a search of running text, of which only the judged parts are given.
    pub fn for_each_passage(&self, field: Field, mut visit: impl FnMut(usize, Value<'s>)) {
        self.for_each_value(field, |position, value| match value.span.zip(self.context.scope) {
            Some((span, scope)) if is_whole(self.node_type) => {
                let within = |offset: usize| offset.clamp(span.start(), span.end()) - span.start();
                scope
                    .iter()
                    .for_each(|it| visit(position, value.slice(Span::new(within(it.start()), within(it.end())))));
            }
            _ => visit(position, value),
        });
    }

    /// The positions of the nodes whose `field` is as wanted.
    pub fn find(&self, field: Field, search: Search<'_>) -> Vec<usize> {
        let Some(container) = field.container else {
            return self.node_type.find(self.context, &self.indices, field.index, search);
        };
        let runs = self.container_values(container, field).into_iter();
        runs.filter_map(|(positions, value)| search.finds(value).then_some(positions)).flatten().collect()
    }

    /// Each run of nodes that lie in the same `owner`, with the value that it has for `field`.
    fn container_values(&self, container: Container, field: Field) -> Vec<(Range<usize>, Option<Value<'s>>)> {
        let mut end = 0;
        let read = |run: &[Option<usize>]| {
            end += run.len();
            (end - run.len()..end, run[0].and_then(|index| container.node(self.context, index).own(field)))
        };
        self.scopes(container).chunk_by(|one, other| one == other).map(read).collect()
    }

    pub fn values(&self, field: Field) -> Vec<Option<Value<'s>>> {
        let mut values = vec![None; self.len()];
        self.for_each_value(field, |position, value| values[position] = Some(value));
        values
    }

    pub fn contains(&self, node: Node<'_>) -> bool {
        self.indices.binary_search(&node.index).is_ok()
    }

    /// `others` must be some of these nodes.
    pub fn remove(&mut self, others: &Self) {
        if others.is_empty() {
            return;
        }
        let mut unwanted = others.indices.iter().peekable();
        self.indices.retain(|index| unwanted.next_if_eq(&index).is_none());
    }
}
