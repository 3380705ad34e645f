//! The kinds of check: what one is, their list, and what several of them share.

mod consistent;
mod near_miss;
mod ordered;
mod patterns;
mod prose;
mod repeats;
mod substitute;
mod unique;
mod values;

use super::condition::Filter;
use super::key::{Key, Shape, expect_keys, key};
use super::node::{Field, NodeType, Nodes, Value};
use super::template::Violation;
use crate::text::toml::{Result, TomlValue};

pub(crate) const KINDS: &[KindType] = &[
    patterns::FORBID,
    patterns::REQUIRE,
    values::HAS,
    values::EQUAL,
    values::RESOLVES,
    near_miss::KIND,
    patterns::ONE_OF,
    unique::KIND,
    consistent::KIND,
    ordered::KIND,
    values::DATE,
    repeats::KIND,
    substitute::KIND,
    prose::SPELLING,
    prose::ARTICLE,
    prose::GARBLED,
];

const FIELD: Key = key("field", Shape::Text, "The field that is checked.");

/// A kind as the language offers it.
pub(crate) struct KindType {
    pub name: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the schema, which a test generates, shows it"))]
    pub about: &'static str,
    pub options: &'static [&'static [Key]],
    read: fn(&TomlValue, &dyn NodeType) -> Result<Kind>,
}

/// A kind with its options.
pub(super) struct Kind {
    /// Those that its violations offer to templates.
    pub variables: Vec<String>,
    pub reach: Reach,
    pub violations: Box<Judge>,
}

/// What a kind compares a node with, which tells how much of the file a change can make it find fault with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// No other node, or only those of its release.
    Release,
    /// What the other nodes usually do. A change to that faults no old text.
    Habits,
    File,
}

/// The nodes are of one type, in the file's order, and never empty.
type Judge = dyn for<'s> Fn(&Nodes<'s>) -> Vec<Violation<'s>> + Send + Sync;

impl Kind {
    fn new(
        variables: &[&str],
        judge: impl for<'s> Fn(&Nodes<'s>) -> Vec<Violation<'s>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            variables: variables.iter().map(|&it| it.to_owned()).collect(),
            reach: Reach::Release,
            violations: Box::new(judge),
        }
    }

    fn reaching(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// The one kind that `check` names, if it names any.
    pub fn read(check: &TomlValue, on: &dyn NodeType) -> Result<Option<Self>> {
        let mut named = KINDS.iter().filter_map(|kind| Some((check.get(kind.name)?, kind)));
        match (named.next(), named.next()) {
            (Some((options, kind)), None) => (kind.read)(expect_keys(options, kind.options)?, on).map(Some),
            (_, Some((second, _))) => {
                Err(second.error("a check has only one kind").help("move this into a check of its own"))
            }
            (None, None) => Ok(None),
        }
    }

    /// That of a check that names none: a node fails if it meets the check's conditions.
    pub fn matching(conditions: Filter) -> Self {
        Self::new(&[], move |nodes| {
            let failing = conditions.select(nodes.clone());
            let positions = (0..nodes.len()).filter(|&position| failing.contains(nodes.at(position)));
            positions.map(|position| Violation::new(position, None)).collect()
        })
    }
}

pub(super) fn is_kind(name: &str) -> bool {
    KINDS.iter().any(|kind| kind.name == name)
}

fn main_field(options: &TomlValue, on: &dyn NodeType) -> Result<Field> {
    Field::read(options.require(FIELD.name)?, on)
}

/// The faults that `judge` finds in each node that has `field`. It is given the node's position and the value.
fn judge_each<'s>(
    nodes: &Nodes<'s>,
    field: Field,
    mut judge: impl FnMut(usize, Value<'s>) -> Option<Violation<'s>>,
) -> Vec<Violation<'s>> {
    let mut violations = Vec::new();
    nodes.for_each_value(field, |index, value| violations.extend(judge(index, value)));
    violations
}

/// For a kind that can fail any number of times in one node: adds `more`, as far as the limit on findings allows.
fn add_within_limit<'s>(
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
