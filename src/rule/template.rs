//! What a check has found in a node, and the templates whose `{variables}` put that into messages and fixes.

use std::borrow::Cow;

use super::named::Arguments;
use super::node::{Field, Node, NodeType, Nodes, Value};
use crate::text::toml::{Result, TomlValue};
use crate::text::{LONGEST_EXAMPLE, LONGEST_QUOTE, Span, abridged};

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

/// Those of `nodes` that have one of their `violations`.
pub(super) fn failing<'s>(nodes: &Nodes<'s>, violations: &[Violation<'s>]) -> Nodes<'s> {
    let mut positions: Vec<_> = violations.iter().map(|violation| violation.node).collect();
    positions.sort();
    positions.dedup();
    nodes.picked(positions)
}

/// Keeps the violations of those `nodes` that are `wanted`.
pub(super) fn retain_among<'s>(violations: &mut Vec<Violation<'s>>, nodes: &Nodes<'s>, wanted: &Nodes<'s>) {
    violations.retain(|violation| wanted.contains(nodes.at(violation.node)));
}

/// What a check's templates can name: the fields of its node, the variables of its kind, and its rule's parameters.
pub(super) struct Names<'n> {
    pub on: &'static dyn NodeType,
    pub variables: &'n [String],
    pub arguments: &'n Arguments<'n>,
}

pub(super) enum Variable {
    Field(Field),
    OfViolation(String),
}

pub(super) struct Template(Vec<Segment>);

enum Segment {
    Text(String),
    Variable(Variable),
}

impl Variable {
    pub fn resolve(name: &str, names: &Names<'_>, place: &TomlValue) -> Result<Self> {
        if names.variables.iter().any(|known| known == name) {
            return Ok(Self::OfViolation(name.to_owned()));
        }
        Field::find(names.on, name).map(Self::Field).ok_or_else(|| {
            let fields = Field::names(names.on, name);
            place.unknown("field or variable", name, names.variables.iter().chain(&fields).map(String::as_str))
        })
    }

    pub fn value<'s>(&self, node: Node<'s>, violation: &Violation<'s>) -> Option<Value<'s>> {
        match self {
            Self::Field(field) => node.get(*field),
            Self::OfViolation(name) => violation.variable(name).cloned(),
        }
    }
}

impl Template {
    pub fn read(data: &TomlValue, names: &Names<'_>) -> Result<Self> {
        let mut segments = Vec::new();
        let mut rest = data.text()?;
        while let Some(brace) = rest.find(['{', '}']) {
            let (text, tail) = rest.split_at(brace);
            if tail.starts_with("{{") || tail.starts_with("}}") {
                segments.push(Segment::Text(rest[..=brace].to_owned()));
                rest = &tail[2..];
                continue;
            }
            let Some((name, tail)) = tail.strip_prefix('{').and_then(|inner| inner.split_once('}')) else {
                return Err(data
                    .error("a brace in this template has no partner")
                    .help("write `{{` or `}}` for a literal brace"));
            };
            let named = match name.strip_prefix("params.") {
                Some(parameter) => Segment::Text(names.arguments.text(parameter, data)?),
                None => Segment::Variable(Variable::resolve(name, names, data)?),
            };
            segments.extend([Segment::Text(text.to_owned()), named]);
            rest = tail;
        }
        segments.push(Segment::Text(rest.to_owned()));
        Ok(Self(segments))
    }

    /// The exact text, for a fix. Nothing if a variable has no value.
    pub fn fill<'s>(&self, node: Node<'s>, violation: &Violation<'s>) -> Option<String> {
        self.join(|variable| variable.value(node, violation).map(|value| written(node, &value).to_owned()))
    }

    /// One line for people to read. Nothing if a variable has no value.
    pub fn render<'s>(&self, node: Node<'s>, violation: &Violation<'s>) -> Option<String> {
        self.join(|variable| variable.value(node, violation).map(|value| quote(node, &value, LONGEST_EXAMPLE)))
    }

    /// The same for a message, with nothing in place of a variable that has no value.
    pub fn render_lossy<'s>(&self, node: Node<'s>, violation: &Violation<'s>) -> String {
        let value =
            |variable: &Variable| variable.value(node, violation).map(|value| quote(node, &value, LONGEST_QUOTE));
        self.join(|variable| Some(value(variable).unwrap_or_default())).unwrap_or_default()
    }

    fn join(&self, value: impl Fn(&Variable) -> Option<String>) -> Option<String> {
        self.0.iter().try_fold(String::new(), |text, segment| match segment {
            Segment::Text(segment) => Some(text + segment),
            Segment::Variable(variable) => Some(text + &value(variable)?),
        })
    }
}

/// A value taken from masked prose must show what the file really says.
fn written<'v>(node: Node<'v>, value: &'v Value<'_>) -> &'v str {
    value.span.map_or(&value.text, |span| span.of(node.context.text()))
}

fn quote<'v>(node: Node<'v>, value: &'v Value<'_>, limit: usize) -> String {
    abridged(written(node, value), limit)
}
