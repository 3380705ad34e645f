//! What a kind of check says of a node that fails it.

use std::borrow::Cow;

use crate::rule::node::Value;
use crate::text::Span;

pub(super) struct Violation<'s> {
    /// The node's index among those that were checked.
    pub node: usize,
    /// What to underline, unless the check says otherwise.
    pub span: Option<Span>,
    pub evidence: Option<Span>,
    /// Whether it rests on other nodes' habits or counts.
    pub is_learned: bool,
    /// Whether the habit that it breaks is too weak for more than a note.
    pub is_doubtful: bool,
    variables: Vec<(Cow<'static, str>, Value<'s>)>,
}

impl<'s> Violation<'s> {
    pub fn new(node: usize, span: Option<Span>) -> Self {
        Self { node, span, evidence: None, is_learned: false, is_doubtful: false, variables: Vec::new() }
    }

    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Option<Value<'s>>>) -> Self {
        // Room for four, as a vector would make, is most of the memory of a file with many findings.
        self.variables.reserve_exact(1);
        self.variables.extend(value.into().map(|value| (name.into(), value)));
        self
    }

    pub fn evidence(self, evidence: impl Into<Option<Span>>) -> Self {
        Self { evidence: evidence.into(), ..self }
    }

    /// With the count behind the habit that it breaks.
    pub fn counted(self, passing: usize, neighbours: usize) -> Self {
        let counted = self.with("passing", Value::number(passing)).with("neighbours", Value::number(neighbours));
        Self { is_learned: true, ..counted }
    }

    pub fn variable(&self, name: &str) -> Option<&Value<'s>> {
        self.variables.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }
}
