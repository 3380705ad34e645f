//! Text with `{variables}`, for messages and fixes.

use super::fault::Fault;
use crate::data::{Data, Result};
use crate::node::{Field, Node, NodeType, Value};
use crate::quote::abridged;

/// The most characters of the changelog that a message quotes at once.
const LONGEST_QUOTE: usize = 100;

/// What a check's templates can name: the fields of its node, and the variables of its kind.
pub(super) struct Names<'n> {
    pub on: &'static dyn NodeType,
    pub variables: &'n [String],
}

pub(super) enum Variable {
    Field(Field),
    OfFault(String),
}

pub(super) struct Template(Vec<Piece>);

enum Piece {
    Text(String),
    Variable(Variable),
}

impl Variable {
    pub fn resolve(name: &str, names: &Names<'_>, place: &Data) -> Result<Self> {
        if names.variables.iter().any(|known| known == name) {
            return Ok(Self::OfFault(name.to_owned()));
        }
        Field::find(names.on, name).map(Self::Field).ok_or_else(|| {
            let fields = Field::names(names.on, name);
            place.unknown("field or variable", name, names.variables.iter().chain(&fields).map(String::as_str))
        })
    }

    pub fn value<'s>(&self, node: Node<'s>, fault: &Fault<'s>) -> Option<Value<'s>> {
        match self {
            Self::Field(field) => node.get(*field),
            Self::OfFault(name) => fault.variable(name).cloned(),
        }
    }
}

impl Template {
    pub fn read(data: &Data, names: &Names<'_>) -> Result<Self> {
        let mut pieces = Vec::new();
        let mut rest = data.text()?;
        while let Some(brace) = rest.find(['{', '}']) {
            let (text, tail) = rest.split_at(brace);
            if tail.starts_with("{{") || tail.starts_with("}}") {
                pieces.push(Piece::Text(rest[..=brace].to_owned()));
                rest = &tail[2..];
                continue;
            }
            let Some((name, tail)) = tail.strip_prefix('{').and_then(|inner| inner.split_once('}')) else {
                return Err(data
                    .error("a brace in this template has no partner")
                    .help("write `{{` or `}}` for a literal brace"));
            };
            pieces.extend([Piece::Text(text.to_owned()), Piece::Variable(Variable::resolve(name, names, data)?)]);
            rest = tail;
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self(pieces))
    }

    /// The exact text, for a fix. Nothing if a variable has no value.
    pub fn fill<'s>(&self, node: Node<'s>, fault: &Fault<'s>) -> Option<String> {
        self.render(|variable| variable.value(node, fault).map(|value| written(node, &value).to_owned()))
    }

    /// One line for people to read. Nothing if a variable has no value.
    pub fn say<'s>(&self, node: Node<'s>, fault: &Fault<'s>) -> Option<String> {
        self.render(|variable| variable.value(node, fault).map(|value| quote(node, &value)))
    }

    /// The same, with nothing in place of a variable that has no value.
    pub fn say_anyway<'s>(&self, node: Node<'s>, fault: &Fault<'s>) -> String {
        let value = |variable: &Variable| variable.value(node, fault).map(|value| quote(node, &value));
        self.render(|variable| Some(value(variable).unwrap_or_default())).unwrap_or_default()
    }

    fn render(&self, value: impl Fn(&Variable) -> Option<String>) -> Option<String> {
        self.0.iter().try_fold(String::new(), |text, piece| match piece {
            Piece::Text(piece) => Some(text + piece),
            Piece::Variable(variable) => Some(text + &value(variable)?),
        })
    }
}

/// A value taken from masked prose must show what the file really says.
fn written<'v>(node: Node<'v>, value: &'v Value<'_>) -> &'v str {
    value.span.map_or(&value.text, |span| span.of(node.subject.text()))
}

fn quote<'v>(node: Node<'v>, value: &'v Value<'_>) -> String {
    abridged(written(node, value), LONGEST_QUOTE)
}
