//! Conditions on fields: `when`, `unless`, and the pairs that start with `report-` and `note-`.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::key::{Key, Shape, expect_keys, key};
use super::pattern::Pattern;
use crate::rule::node::{Container, Field, Node, NodeType, Nodes, Search};
use crate::text::toml::{Result, TomlValue, ValueKind};

pub(crate) const COMPARISON_KEYS: &[Key] = &[
    key("min", Shape::Number, "The field is a number, and at least this."),
    key("max", Shape::Number, "The field is a number, and at most this."),
    key("same-as", Shape::Text, "Another field, which this one equals."),
    key("differs-from", Shape::Text, "Another field, which is present and which this one does not equal."),
];

/// Holds if all the tests of any one alternative do.
pub(super) struct Condition(Vec<Vec<(Field, Test)>>);

enum Test {
    Present(bool),
    /// Equal to one of these, whatever the letter case.
    Among(Vec<String>),
    Matches(Arc<Pattern>),
    InRange(RangeInclusive<usize>),
    /// Both fields are present, and are equal or not, whatever the letter case.
    Compared {
        other: Field,
        is_same: bool,
    },
}

impl Condition {
    /// Reads a table of tests, or a list of such tables.
    pub fn read(data: &TomlValue, on: &dyn NodeType) -> Result<Self> {
        let alternative = |table: &TomlValue| {
            let mut tests = Vec::new();
            read_tests(table, "", on, &mut tests)?;
            // Patterns come last, so that most are never compiled.
            tests.sort_by_key(|(_, test)| matches!(test, Test::Matches(_)));
            Ok(tests)
        };
        data.one_or_more().iter().map(alternative).collect::<Result<_>>().map(Self)
    }

    pub fn holds(&self, node: Node<'_>) -> bool {
        self.0.iter().any(|tests| tests.iter().all(|(field, test)| test.holds(node, *field)))
    }

    /// Those of `nodes` for which it holds, if only the tests that it `counts` are made.
    fn matching<'s>(&self, nodes: &Nodes<'s>, counts: impl Fn(&Test) -> bool) -> Nodes<'s> {
        let passing = |tests: &[(Field, Test)], nodes: &Nodes<'s>| {
            let narrow =
                |nodes: Cow<'_, Nodes<'s>>, (field, test): &(Field, Test)| Cow::Owned(test.passing(&nodes, *field));
            tests.iter().filter(|(_, test)| counts(test)).fold(Cow::Borrowed(nodes), narrow).into_owned()
        };
        if let [only] = self.0.as_slice() {
            return passing(only, nodes);
        }
        let (mut failing, mut matching) = (nodes.clone(), nodes.clone());
        self.0.iter().for_each(|tests| failing.remove(&passing(tests, &failing)));
        matching.remove(&failing);
        matching
    }
}

/// TOML reads `section.name = ...` as a table in a table, so such names are joined again.
fn read_tests(table: &TomlValue, prefix: &str, on: &dyn NodeType, tests: &mut Vec<(Field, Test)>) -> Result<()> {
    for (key, value) in table.pairs()? {
        let name = [prefix, key.text()?].concat();
        if let "inside" | "outside" = name.as_str() {
            let container = value.choice("node", &Container::SCOPES)?;
            tests.push((Field::text_of(container), Test::Present(name == "inside")));
            continue;
        }
        let test = match &value.kind {
            ValueKind::Table(_) if Container::named(&name).is_some() => {
                read_tests(value, &(name + "."), on, tests)?;
                continue;
            }
            ValueKind::Table(_) => {
                let field = Field::resolve(on, &name, key)?;
                tests.extend(read_comparisons(value, on)?.into_iter().map(|test| (field, test)));
                continue;
            }
            ValueKind::Bool(present) => Test::Present(*present),
            ValueKind::Integer(number) => Test::Among(vec![number.to_string()]),
            ValueKind::List(values) => Test::Among(values.iter().map(literal).collect::<Result<_>>()?),
            ValueKind::String(_) => Test::Matches(Pattern::read(value)?),
            ValueKind::Other(_) => return Err(value.mistyped("a pattern, a list of values, true or false")),
        };
        tests.push((Field::resolve(on, &name, key)?, test));
    }
    Ok(())
}

fn read_comparisons(table: &TomlValue, on: &dyn NodeType) -> Result<Vec<Test>> {
    expect_keys(table, &[COMPARISON_KEYS])?;
    let mut tests = Vec::new();
    let bound = |key, least| table.optional(key, |value| value.number(least..=u32::MAX as usize));
    let min = bound("min", 0)?;
    let max = bound("max", min.unwrap_or(0))?;
    if min.or(max).is_some() {
        tests.push(Test::InRange(min.unwrap_or(0)..=max.unwrap_or(usize::MAX)));
    }
    for (key, is_same) in [("same-as", true), ("differs-from", false)] {
        let other = table.optional(key, |name| Field::read(name, on))?;
        tests.extend(other.map(|other| Test::Compared { other, is_same }));
    }
    Ok(tests)
}

fn literal(value: &TomlValue) -> Result<String> {
    if let ValueKind::Integer(number) = value.kind { Ok(number.to_string()) } else { value.string() }
}

impl Test {
    fn holds(&self, node: Node<'_>, field: Field) -> bool {
        let other = if let Self::Compared { other, .. } = self { node.get(*other) } else { None };
        self.as_search(other.as_ref().map(|other| other.text.as_ref()), |search| search.finds(node.get(field)))
    }

    fn passing<'s>(&self, nodes: &Nodes<'s>, field: Field) -> Nodes<'s> {
        match self {
            Self::Compared { other, is_same } => {
                let (others, mut positions) = (nodes.values(*other), Vec::new());
                nodes.for_each_value(field, |at, value| {
                    let passes = others[at].as_ref().is_some_and(|it| is_equal(&it.text, &value.text) == *is_same);
                    positions.extend(passes.then_some(at));
                });
                nodes.picked(positions)
            }
            _ => nodes.picked(self.as_search(None, |search| nodes.find(field, search))),
        }
    }

    /// `other` is the value of the field that a comparison names.
    fn as_search<T>(&self, other: Option<&str>, run: impl FnOnce(Search<'_>) -> T) -> T {
        match self {
            Self::Present(true) => run(Search::Present),
            Self::Present(false) => run(Search::Absent),
            Self::Among(values) => run(Search::Passing(&|value| values.iter().any(|known| is_equal(known, value)))),
            Self::Matches(pattern) => run(Search::Passing(&|value| pattern.is_match(value))),
            Self::InRange(range) => run(Search::Passing(&|value| value.parse().is_ok_and(|it| range.contains(&it)))),
            Self::Compared { is_same, .. } => {
                run(Search::Passing(&|value| other.is_some_and(|it| is_equal(it, value) == *is_same)))
            }
        }
    }
}

/// Whatever the letter case. Most values differ in length or are the very same, which is seen sooner.
#[inline]
fn is_equal(one: &str, other: &str) -> bool {
    one.len() == other.len() && (one == other || one.eq_ignore_ascii_case(other))
}

/// A pair of conditions: one that must hold, and one that must not.
#[derive(Default)]
pub(super) struct Filter {
    wanted: Option<Condition>,
    unwanted: Option<Condition>,
}

impl Filter {
    pub fn read(table: &TomlValue, [wanted, unwanted]: [&str; 2], on: &dyn NodeType) -> Result<Self> {
        let read = |key| table.optional(key, |data| Condition::read(data, on));
        Ok(Self { wanted: read(wanted)?, unwanted: read(unwanted)? })
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_none() && self.unwanted.is_none()
    }

    pub fn select<'s>(&self, all: Nodes<'s>) -> Nodes<'s> {
        let mut nodes = self.wanted.as_ref().map(|wanted| wanted.matching(&all, |_| true)).unwrap_or(all);
        self.unwanted.iter().for_each(|unwanted| nodes.remove(&unwanted.matching(&nodes, |_| true)));
        nodes
    }

    /// The nodes to which the tests that need no pattern leave a chance.
    pub fn preselect<'s>(&self, all: Nodes<'s>) -> Nodes<'s> {
        let is_cheap = |test: &Test| !matches!(test, Test::Matches(_));
        self.wanted.as_ref().map(|wanted| wanted.matching(&all, is_cheap)).unwrap_or(all)
    }

    pub fn admits(&self, node: Node<'_>) -> bool {
        self.wanted.as_ref().is_none_or(|it| it.holds(node)) && !self.unwanted.as_ref().is_some_and(|it| it.holds(node))
    }
}
