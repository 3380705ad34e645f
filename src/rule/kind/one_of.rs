//! `one-of`: a field, or each part of it, is in a list.

use std::sync::Arc;

use super::{Kind, main_field, names};
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes, Value};
use crate::rule::fault::Fault;
use crate::rule::pattern::Pattern;
use crate::span::{Span, gaps};
use crate::spelling::nearest;

struct OneOf {
    field: Field,
    allowed: Vec<String>,
    ignores_case: bool,
    /// Its first group picks out what is checked.
    extract: Option<Arc<Pattern>>,
    split: Option<Arc<Pattern>>,
}

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(OneOf {
        field: main_field(options, on, &["values", "ignore-case", "extract", "split"])?,
        allowed: options.require("values")?.strings()?,
        ignores_case: options.optional("ignore-case", Data::flag)?.unwrap_or(false),
        extract: options.optional("extract", Pattern::read)?,
        split: options.optional("split", Pattern::read)?,
    }))
}

impl Kind for OneOf {
    fn variables(&self) -> Vec<String> {
        names(&["value", "nearest", "allowed"])
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        let values = nodes.values(self.field).into_iter().enumerate();
        let parts = values
            .flat_map(|(index, value)| value.into_iter().flat_map(|it| self.parts(it)).map(move |part| (index, part)));
        let fault = |(index, part): (usize, Value<'s>)| {
            let nearest =
                nearest(&part.text, self.allowed.iter().map(String::as_str)).map(|it| Value::computed(it.to_owned()));
            Fault::new(index, part.span)
                .with("value", part)
                .with("nearest", nearest)
                .with("allowed", Value::computed(self.allowed.join(", ")))
        };
        parts.filter(|(_, part)| !self.allows(&part.text)).map(fault).collect()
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
                .map(|found| value.slice(found.get(1).unwrap_or(found.get_match()).range().into()))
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
