//! Many nodes of one type. Reading a field of them all takes one call, and one compiled loop.

use super::{Field, Node, NodeType, Owner, Subject, Value};
use crate::span::{Cursor, Span};

/// In the order of the text.
#[derive(Clone)]
pub(crate) struct Nodes<'s> {
    pub subject: &'s Subject<'s>,
    node_type: &'static dyn NodeType,
    indices: Vec<usize>,
}

impl<'s> Nodes<'s> {
    pub fn all(subject: &'s Subject<'s>, node_type: &'static dyn NodeType) -> Self {
        Self { subject, node_type, indices: (0..node_type.count(subject)).collect() }
    }

    pub fn len(&self) -> usize {
        self.indices.len()
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn at(&self, position: usize) -> Node<'s> {
        Node { subject: self.subject, node_type: self.node_type, index: self.indices[position] }
    }

    /// The nodes at `positions`, which must ascend.
    pub fn picked(&self, positions: impl IntoIterator<Item = usize>) -> Self {
        Self { indices: positions.into_iter().map(|position| self.indices[position]).collect(), ..*self }
    }

    /// Each node with all that belongs to it: for a release or a section, its notes too.
    pub fn extents(&self) -> Vec<Span> {
        self.node_type.extents(self.subject, &self.indices)
    }

    /// Which entry, section or release each node lies in.
    pub fn scopes(&self, owner: Owner) -> Vec<Option<usize>> {
        let changelog = self.subject.changelog;
        let starts = || self.extents().into_iter().map(|extent| extent.start());
        match owner {
            Owner::Entry => Cursor::new(&changelog.entries).holders(starts()),
            Owner::Section => Cursor::new(&changelog.sections).holders(starts()),
            Owner::Release => Cursor::new(&changelog.releases).holders(starts()),
            Owner::Document => vec![Some(0); self.len()],
        }
    }

    /// Calls `visit` with the position and the value of each node that has `field`.
    pub fn for_each_value(&self, field: Field, mut visit: impl FnMut(usize, Value<'s>)) {
        let Some(owner) = field.owner else {
            return self.node_type.read(self.subject, &self.indices, field.index, &mut visit);
        };
        let mut start = 0;
        for run in self.scopes(owner).chunk_by(|one, other| one == other) {
            owner.node_type().read(self.subject, run[0].as_slice(), field.index, &mut |_, value| {
                (start..start + run.len()).for_each(|position| visit(position, value.clone()));
            });
            start += run.len();
        }
    }

    pub fn values(&self, field: Field) -> Vec<Option<Value<'s>>> {
        let mut values = vec![None; self.len()];
        self.for_each_value(field, |position, value| values[position] = Some(value));
        values
    }

    /// Whether each node has `field`.
    pub fn have(&self, field: Field) -> Vec<bool> {
        match field.owner {
            None => self.node_type.have(self.subject, &self.indices, field.index, None),
            Some(_) => self.test(field, |_| true),
        }
    }

    /// Whether each node has `field`, with a value that `passes`.
    pub fn test(&self, field: Field, passes: impl Fn(&str) -> bool) -> Vec<bool> {
        if field.owner.is_none() {
            return self.node_type.have(self.subject, &self.indices, field.index, Some(&passes));
        }
        let mut verdicts = vec![false; self.len()];
        self.for_each_value(field, |position, value| verdicts[position] = passes(&value.text));
        verdicts
    }

    /// The nodes whose verdict is the `wanted` one.
    pub fn with_verdict(&self, verdicts: &[bool], wanted: bool) -> Self {
        let (mut indices, mut kept) = (self.indices.clone(), 0);
        for (&index, &verdict) in self.indices.iter().zip(verdicts) {
            indices[kept] = index;
            kept += usize::from(verdict == wanted);
        }
        indices.truncate(kept);
        Self { indices, ..*self }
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
