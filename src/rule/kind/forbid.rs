//! `forbid`: a field is absent, or a pattern does not match it.

use std::sync::Arc;

use super::{Kind, judge_each, main_field};
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes, Search, Value};
use crate::rule::fault::Fault;
use crate::rule::pattern::Pattern;

struct Forbid {
    field: Field,
    pattern: Option<Arc<Pattern>>,
    groups: Vec<String>,
}

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let field = main_field(options, on, &["pattern"])?;
    let pattern = options.optional("pattern", Pattern::read)?;
    Ok(Box::new(Forbid { field, groups: pattern.iter().flat_map(|pattern| pattern.names()).collect(), pattern }))
}

impl Kind for Forbid {
    fn variables(&self) -> Vec<String> {
        self.groups.iter().cloned().chain(["match".to_owned()]).collect()
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        let fault = |index, found: Value<'s>| Fault::new(index, found.span).with("match", found);
        let Some(pattern) = &self.pattern else {
            return judge_each(nodes, self.field, |index, value| Some(fault(index, value)));
        };
        let mut faults = Vec::new();
        for index in nodes.find(self.field, Search::Passing(&|value| pattern.is_match(value))) {
            let Some(value) = nodes.at(index).get(self.field) else { continue };
            for captures in pattern.captures(&value.text) {
                let whole = fault(index, value.slice(captures.get_match().range().into()));
                faults.push(self.groups.iter().fold(whole, |fault, name| {
                    fault.with(name.clone(), captures.name(name).map(|group| value.slice(group.range().into())))
                }));
            }
        }
        faults
    }
}
