//! `one-of`: a field, or each part of it, is in a list.

use std::sync::Arc;

use super::common::{FIELD, Kind, KindType, add_within_limit, main_field, names};
use crate::rule::key::{Shape, TEXTS, key};
use crate::rule::node::{Field, NodeType, Nodes, Value};
use crate::rule::pattern::Pattern;
use crate::rule::violation::Violation;
use crate::text::toml::{Result, TomlValue};
use crate::text::{Span, gaps, nearest};

struct OneOf {
    field: Field,
    allowed: Vec<String>,
    ignores_case: bool,
    /// Its first group picks out what is checked.
    extract: Option<Arc<Pattern>>,
    split: Option<Arc<Pattern>>,
}

pub(super) const KIND: KindType = KindType {
    name: "one-of",
    about: "The value must be in a list.",
    options: &[&[
        FIELD,
        key("values", TEXTS, "The allowed values."),
        key("ignore-case", Shape::Bool, "Whether any letter case will do."),
        key("extract", Shape::Text, "A pattern whose first group picks out what is checked."),
        key("split", Shape::Text, "A pattern that cuts it into parts, which are checked one by one."),
    ]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(OneOf {
        field: main_field(options, on)?,
        allowed: options.require("values")?.strings()?,
        ignores_case: options.optional("ignore-case", TomlValue::bool)?.unwrap_or(false),
        extract: options.optional("extract", Pattern::read)?,
        split: options.optional("split", Pattern::read)?,
    }))
}

impl Kind for OneOf {
    fn variables(&self) -> Vec<String> {
        names(&["value", "nearest", "allowed"])
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let values = nodes.values(self.field).into_iter().enumerate();
        let parts = values
            .flat_map(|(index, value)| value.into_iter().flat_map(|it| self.parts(it)).map(move |part| (index, part)));
        let violation = |(index, part): (usize, Value<'s>)| {
            let nearest =
                nearest(&part.text, self.allowed.iter().map(String::as_str)).map(|it| Value::computed(it.to_owned()));
            Violation::new(index, part.span)
                .with("value", part)
                .with("nearest", nearest)
                .with("allowed", Value::computed(self.allowed.join(", ")))
        };
        let mut violations = Vec::new();
        add_within_limit(nodes, &mut violations, parts.filter(|(_, part)| !self.allows(&part.text)).map(violation));
        violations
    }
}

impl OneOf {
    fn allows(&self, value: &str) -> bool {
        self.allowed
            .iter()
            .any(|allowed| allowed == value || (self.ignores_case && allowed.to_lowercase() == value.to_lowercase()))
    }

    fn parts<'s>(&self, value: Value<'s>) -> Vec<Value<'s>> {
        let extracted = match &self.extract {
            Some(pattern) => pattern
                .captures(&value.text)
                .map(|found| value.slice(found.group(1).unwrap_or(found.whole())))
                .collect(),
            None => vec![value],
        };
        let Some(separator) = &self.split else { return extracted };
        extracted
            .iter()
            .flat_map(|whole| {
                gaps(Span::new(0, whole.text.len()), separator.matches(&whole.text)).map(|part| whole.slice(part))
            })
            .collect()
    }
}
