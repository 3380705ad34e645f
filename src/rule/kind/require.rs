//! `require`: a field is present, and a pattern matches it.

use std::sync::Arc;

use super::{Kind, main_field, names};
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes, Search, Value};
use crate::rule::fault::Fault;
use crate::rule::pattern::Pattern;

struct Require {
    field: Field,
    pattern: Option<Arc<Pattern>>,
}

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(Require {
        field: main_field(options, on, &["pattern"])?,
        pattern: options.optional("pattern", Pattern::read)?,
    }))
}

impl Kind for Require {
    fn variables(&self) -> Vec<String> {
        names(&["value", "pattern"])
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        let failing = match &self.pattern {
            Some(pattern) => nodes.find(self.field, Search::Failing(&|value| pattern.is_match(value))),
            None => nodes.find(self.field, Search::Absent),
        };
        let fault = |index: usize| {
            let Some(pattern) = &self.pattern else { return Fault::new(index, None) };
            let value = nodes.at(index).get(self.field);
            let span = value.as_ref().and_then(|value| value.span).map(|span| span.first_line(nodes.subject.text()));
            Fault::new(index, span).with("value", value).with("pattern", Value::computed(pattern.source().to_owned()))
        };
        failing.into_iter().map(fault).collect()
    }
}
