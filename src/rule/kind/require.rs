//! `require`: a field is present, and a pattern matches it.

use std::sync::Arc;

use super::common::{FIELD, Kind, KindType, main_field, names};
use crate::rule::key::{Shape, key};
use crate::rule::node::{Field, NodeType, Nodes, Search, Value};
use crate::rule::pattern::Pattern;
use crate::rule::violation::Violation;
use crate::text::toml::{Result, TomlValue};

struct Require {
    field: Field,
    pattern: Option<Arc<Pattern>>,
}

pub(super) const KIND: KindType = KindType {
    name: "require",
    about: "The field must be present, and a pattern must match it.",
    options: &[&[FIELD, key("pattern", Shape::Text, "What must match, anywhere in the field.")]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(Require { field: main_field(options, on)?, pattern: options.optional("pattern", Pattern::read)? }))
}

impl Kind for Require {
    fn variables(&self) -> Vec<String> {
        names(&["value", "pattern"])
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let failing = match &self.pattern {
            Some(pattern) => nodes.find(self.field, Search::Failing(&|value| pattern.is_match(value))),
            None => nodes.find(self.field, Search::Absent),
        };
        let violation = |index: usize| {
            let Some(pattern) = &self.pattern else { return Violation::new(index, None) };
            let value = nodes.at(index).get(self.field);
            let span = value.as_ref().and_then(|value| value.span).map(|span| span.first_line(nodes.context.text()));
            Violation::new(index, span)
                .with("value", value)
                .with("pattern", Value::computed(pattern.source().to_owned()))
        };
        failing.into_iter().map(violation).collect()
    }
}
