//! `forbid`: a field is absent, or a pattern does not match it.

use std::sync::Arc;

use super::common::{FIELD, Kind, KindType, add_within_limit, judge_each, main_field};
use crate::rule::key::{Shape, key};
use crate::rule::node::{Field, NodeType, Nodes, Search, Value};
use crate::rule::pattern::Pattern;
use crate::rule::violation::Violation;
use crate::text::toml::{Result, TomlValue};

struct Forbid {
    field: Field,
    pattern: Option<Arc<Pattern>>,
    groups: Vec<String>,
}

pub(super) const KIND: KindType = KindType {
    name: "forbid",
    about: "A pattern must not match the field. Without a pattern, the field must be absent.",
    options: &[&[FIELD, key("pattern", Shape::Text, "Each match is a finding.")]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let field = main_field(options, on)?;
    let pattern = options.optional("pattern", Pattern::read)?;
    Ok(Box::new(Forbid { field, groups: pattern.iter().flat_map(|pattern| pattern.names()).collect(), pattern }))
}

impl Kind for Forbid {
    fn variables(&self) -> Vec<String> {
        self.groups.iter().cloned().chain(["match".to_owned()]).collect()
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let violation = |index, found: Value<'s>| Violation::new(index, found.span).with("match", found);
        let Some(pattern) = &self.pattern else {
            return judge_each(nodes, self.field, |index, value| Some(violation(index, value)));
        };
        let mut violations = Vec::new();
        for index in nodes.find(self.field, Search::Passing(&|value| pattern.is_match(value))) {
            let Some(value) = nodes.at(index).get(self.field) else { continue };
            let matches = pattern.captures(&value.text).map(|captures| {
                let whole = violation(index, value.slice(captures.whole()));
                self.groups.iter().fold(whole, |violation, name| {
                    violation.with(name.clone(), captures.named(name).map(|group| value.slice(group)))
                })
            });
            add_within_limit(nodes, &mut violations, matches);
        }
        violations
    }
}
