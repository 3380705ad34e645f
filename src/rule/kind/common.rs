//! What a kind of check is, and what several of them share.

use crate::rule::key::{Key, Shape, key};
use crate::rule::node::{Field, NodeType, Nodes, Value};
use crate::rule::violation::Violation;
use crate::text::toml::{Result, TomlValue};

pub(in crate::rule) trait Kind: Send + Sync {
    /// The variables that its faults offer to templates.
    fn variables(&self) -> Vec<String>;
    /// `nodes` are of one type, in the file's order, and never empty.
    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>>;
    /// Whether it compares a node with no other, or only with those of its release.
    fn is_local(&self) -> bool {
        true
    }
}

/// A kind as the language offers it.
pub(crate) struct KindType {
    pub name: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the schema, which a test generates, shows it"))]
    pub about: &'static str,
    pub options: &'static [&'static [Key]],
    pub(super) read: Reader,
}

type Reader = fn(&TomlValue, &dyn NodeType) -> Result<Box<dyn Kind>>;

pub(super) const FIELD: Key = key("field", Shape::Text, "The field that is checked.");

pub(super) fn main_field(options: &TomlValue, on: &dyn NodeType) -> Result<Field> {
    Field::read(options.require(FIELD.name)?, on)
}

/// The faults that `judge` finds in each node that has `field`. It is given the node's position and the value.
pub(super) fn judge_each<'s>(
    nodes: &Nodes<'s>,
    field: Field,
    mut judge: impl FnMut(usize, Value<'s>) -> Option<Violation<'s>>,
) -> Vec<Violation<'s>> {
    let mut violations = Vec::new();
    nodes.for_each_value(field, |index, value| {
        if let Some(violation) = judge(index, value) {
            violations.push(violation);
        }
    });
    violations
}

/// For a kind that can fail any number of times in one node: adds `more`, as far as the limit on findings allows.
pub(super) fn add_within_limit<'s>(
    nodes: &Nodes<'s>,
    violations: &mut Vec<Violation<'s>>,
    more: impl IntoIterator<Item = Violation<'s>>,
) {
    let mut more = more.into_iter();
    while nodes.context.has_room_for(violations.len())
        && let Some(violation) = more.next()
    {
        violations.push(violation);
    }
}

pub(super) fn names(variables: &[&str]) -> Vec<String> {
    variables.iter().map(|&name| name.to_owned()).collect()
}
