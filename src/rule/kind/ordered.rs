//! `ordered`: a field descends or ascends.

use std::cmp::Ordering;

use super::{FIELD, Kind, KindType, Reach, main_field};
use crate::changelog::{Date, Version};
use crate::rule::key::{Shape, TEXTS, key, names_of};
use crate::rule::node::{Field, NodeType, Nodes, Value};
use crate::rule::poll::{GROUPING_KEYS, Grouping};
use crate::rule::template::Violation;
use crate::text::toml::{Result, TomlValue};

struct Ordered {
    field: Field,
    scale: Scale,
    grouping: Grouping,
    /// Absent: newest first, or oldest first if the file's releases are.
    is_ascending: Option<bool>,
    /// A version by which the nodes are sorted first, in place of the file's order.
    by_version: Option<Field>,
    /// A date whose order also will do. Nodes without one are in order.
    or_date: Option<Field>,
}

#[derive(Clone)]
enum Scale {
    Version,
    Date,
    Number,
    Text,
    List(Vec<String>),
}

#[derive(PartialEq, PartialOrd)]
enum Key<'v> {
    Version(Version<'v>),
    Date(jiff::civil::Date),
    Number(usize),
    Text(String),
}

const DIRECTIONS: [(&str, bool); 2] = [("ascending", true), ("descending", false)];

const SCALES: [(&str, &Scale); 4] =
    [("version", &Scale::Version), ("date", &Scale::Date), ("number", &Scale::Number), ("text", &Scale::Text)];

pub(super) const KIND: KindType = KindType {
    name: "ordered",
    about: "The values must be in order.",
    options: &[
        &[
            FIELD,
            key(
                "as",
                Shape::Either(&[Shape::Choice(|| names_of(&SCALES)), TEXTS]),
                "How values are read, or a list of them in their order.",
            ),
            key("direction", Shape::Choice(|| names_of(&DIRECTIONS)), "Which way they must go."),
            key("by-version", Shape::Text, "A field with a version, by which the nodes are sorted first."),
            key("or-date", Shape::Text, "A field with a date. A node fails only if that is out of order too."),
        ],
        GROUPING_KEYS,
    ],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Kind> {
    let own = main_field(options, on)?;
    let named = options.require("as")?;
    let scale =
        if named.list().is_ok() { Scale::List(named.strings()?) } else { named.choice("scale", &SCALES)?.clone() };
    let direction = options.optional("direction", |name| name.choice("direction", &DIRECTIONS))?;
    let options = Ordered {
        field: own,
        grouping: Grouping::read(options, on)?,
        is_ascending: direction.or(matches!(scale, Scale::List(_) | Scale::Text).then_some(true)),
        scale,
        by_version: options.optional("by-version", |name| Field::read(name, on))?,
        or_date: options.optional("or-date", |name| Field::read(name, on))?,
    };
    let reach = if options.grouping.is_within_release() { Reach::Release } else { Reach::File };
    Ok(Kind::new(&["value", "other"], move |nodes| options.violations(nodes)).reaching(reach))
}

impl Scale {
    fn key<'v>(&self, text: &'v str) -> Option<Key<'v>> {
        match self {
            Self::Version => Version::find(text).map(|(_, version)| Key::Version(version)),
            Self::Date => Date::find(text)?.certain().map(Key::Date),
            Self::Number => text.parse().ok().map(Key::Number),
            Self::Text => Some(Key::Text(text.to_lowercase())),
            Self::List(order) => order.iter().position(|known| known.eq_ignore_ascii_case(text)).map(Key::Number),
        }
    }
}

impl Ordered {
    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let read = |field: Option<Field>| field.map_or_else(|| vec![None; nodes.len()], |field| nodes.values(field));
        let (values, versions, dates) = (read(Some(self.field)), read(self.by_version), read(self.or_date));
        let (keys, dates) = (keys(&values, &self.scale), keys(&dates, &Scale::Date));
        let versions: Vec<_> = versions.iter().map(|value| Some(Version::find(&value.as_ref()?.text)?.1)).collect();
        let rises = |keys: &[Option<Key<'_>>], upper: usize, lower: usize| match (&keys[upper], &keys[lower]) {
            (Some(upper), Some(lower)) => upper.partial_cmp(lower) == Some(Ordering::Less),
            _ => false,
        };
        let is_inverted = |upper: usize, lower: usize| {
            rises(&keys, upper, lower)
                && (self.or_date.is_none() || rises(&dates, upper, lower))
                && (self.by_version.is_none() || versions[upper] > versions[lower])
        };
        let mut violations = Vec::new();
        for mut group in self.grouping.split(nodes) {
            group.retain(|&index| keys[index].is_some() && (self.by_version.is_none() || versions[index].is_some()));
            if self.by_version.is_some() {
                group.sort_by_cached_key(|&index| std::cmp::Reverse(versions[index].map(|version| version.sort_key())));
            } else if self.is_ascending.unwrap_or(nodes.context.changelog.is_oldest_first) {
                group.reverse();
            }
            for (blamed, other) in misplaced(&group, is_inverted) {
                let place = |index: usize| values[index].as_ref().and_then(|value| value.span);
                let violation =
                    Violation::new(blamed, place(blamed)).evidence(place(other).unwrap_or(nodes.at(other).span()));
                violations.push(violation.with("value", values[blamed].clone()).with("other", values[other].clone()));
            }
        }
        violations
    }
}

fn keys<'v>(values: &'v [Option<Value<'_>>], scale: &Scale) -> Vec<Option<Key<'v>>> {
    values.iter().map(|value| scale.key(&value.as_ref()?.text)).collect()
}

/// For each inverted pair in a sequence that should descend, the one whose removal restores the order, and the other.
fn misplaced(sequence: &[usize], is_inverted: impl Fn(usize, usize) -> bool) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    for (position, pair) in sequence.windows(2).enumerate().filter(|(_, pair)| is_inverted(pair[0], pair[1])) {
        let (upper, lower) = (pair[0], pair[1]);
        let lower_outranks_previous =
            position.checked_sub(1).is_some_and(|previous| is_inverted(sequence[previous], lower));
        let next_outranks_upper = sequence.get(position + 2).is_some_and(|&next| is_inverted(upper, next));
        found.push(if lower_outranks_previous && !next_outranks_upper { (lower, upper) } else { (upper, lower) });
    }
    found.dedup_by_key(|(blamed, _)| *blamed);
    found
}
