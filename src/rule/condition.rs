//! Conditions on fields: `when`, `unless`, `only` and `except`.

use std::borrow::Cow;
use std::sync::Arc;

use super::pattern::Pattern;
use crate::data::{Data, Result, Shape};
use crate::node::{Field, Node, NodeType, Nodes, Search};

/// Holds if all the tests of any one alternative do.
struct Condition(Vec<Vec<(Field, Test)>>);

enum Test {
    Present(bool),
    /// Equal to one of these, whatever the letter case.
    Among(Vec<String>),
    Matches(Arc<Pattern>),
}

impl Condition {
    /// Reads a table of tests, or a list of such tables.
    fn read(data: &Data, on: &dyn NodeType) -> Result<Self> {
        let alternative = |table: &Data| {
            let mut tests = Vec::new();
            read_tests(table, "", on, &mut tests)?;
            // Patterns come last, so that most are never compiled.
            tests.sort_by_key(|(_, test)| matches!(test, Test::Matches(_)));
            Ok(tests)
        };
        data.one_or_more().iter().map(alternative).collect::<Result<_>>().map(Self)
    }

    fn holds(&self, node: Node<'_>) -> bool {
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
fn read_tests(table: &Data, prefix: &str, on: &dyn NodeType, tests: &mut Vec<(Field, Test)>) -> Result<()> {
    for (key, value) in table.pairs()? {
        let name = format!("{prefix}{}", key.text()?);
        let test = match &value.shape {
            Shape::Table(_) => {
                read_tests(value, &format!("{name}."), on, tests)?;
                continue;
            }
            Shape::Flag(present) => Test::Present(*present),
            Shape::Integer(number) => Test::Among(vec![number.to_string()]),
            Shape::List(values) => Test::Among(values.iter().map(literal).collect::<Result<_>>()?),
            Shape::Text(_) => Test::Matches(Pattern::read(value)?),
            Shape::Other(_) => return Err(value.mistyped("a pattern, a list of values, true or false")),
        };
        tests.push((Field::resolve(on, &name, key)?, test));
    }
    Ok(())
}

fn literal(value: &Data) -> Result<String> {
    if let Shape::Integer(number) = value.shape { Ok(number.to_string()) } else { value.string() }
}

impl Test {
    fn holds(&self, node: Node<'_>, field: Field) -> bool {
        self.as_search(|search| search.finds(node.get(field)))
    }

    fn passing<'s>(&self, nodes: &Nodes<'s>, field: Field) -> Nodes<'s> {
        nodes.picked(self.as_search(|search| nodes.find(field, search)))
    }

    fn as_search<T>(&self, run: impl FnOnce(Search<'_>) -> T) -> T {
        match self {
            Self::Present(true) => run(Search::Present),
            Self::Present(false) => run(Search::Absent),
            Self::Among(values) => run(Search::Passing(&|value| is_among(value, values))),
            Self::Matches(pattern) => run(Search::Passing(&|value| pattern.is_match(value))),
        }
    }
}

#[inline]
fn is_among(value: &str, values: &[String]) -> bool {
    values.iter().any(|known| known.len() == value.len() && (known == value || known.eq_ignore_ascii_case(value)))
}

/// A pair of conditions: one that must hold, and one that must not.
pub(super) struct Filter {
    wanted: Option<Condition>,
    unwanted: Option<Condition>,
}

impl Filter {
    pub fn read(table: &Data, [wanted, unwanted]: [&str; 2], on: &dyn NodeType) -> Result<Self> {
        let read = |key| table.optional(key, |data| Condition::read(data, on));
        Ok(Self { wanted: read(wanted)?, unwanted: read(unwanted)? })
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
