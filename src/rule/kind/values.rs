//! The kinds that hold a node against the calendar, another of its fields, or nodes of another type.

use rustc_hash::FxHashSet;

use super::{FIELD, Kind, KindType, Reach, judge_each, main_field};
use crate::changelog::Date;
use crate::rule::condition::Filter;
use crate::rule::key::{Shape, TEXTS, key, names_of};
use crate::rule::node::{Field, Nodes, Value, nests_in, node_type};
use crate::rule::template::Violation;
use crate::text::{Cursor, Span};

type Agreement = fn(&str, &str) -> bool;

const COMPARISONS: [(&str, Agreement); 3] = [
    ("exact", |one, other| one == other),
    ("ignore-case", str::eq_ignore_ascii_case),
    ("prefix", |one, other| one.bytes().zip(other.bytes()).all(|(one, other)| one.eq_ignore_ascii_case(&other))),
];

pub(super) const DATE: KindType = KindType {
    name: "date",
    about: "The date in the field must exist.",
    options: &[&[FIELD]],
    read: |options, on| {
        let field = main_field(options, on)?;
        Ok(Kind::new(&["value", "swapped"], move |nodes| {
            judge_each(nodes, field, |index, value| {
                let date = Date::find(&value.text).filter(Date::is_impossible)?;
                let written = value.slice(Span::locate(&value.text, date.text));
                let swapped = date.swapped().map(|date| Value::computed(date.to_string()));
                Some(Violation::new(index, written.span).with("value", written).with("swapped", swapped))
            })
        }))
    },
};

pub(super) const EQUAL: KindType = KindType {
    name: "equal",
    about: "Two fields must agree, where a node has both.",
    options: &[&[
        key("fields", TEXTS, "The two fields."),
        key("compare", Shape::Choice(|| names_of(&COMPARISONS)), "How they are compared."),
    ]],
    read: |options, on| {
        let list = options.require("fields")?;
        let [first, second] = list.list()? else { return Err(list.error("expected two fields")) };
        let agree =
            options.optional("compare", |it| it.choice("comparison", &COMPARISONS))?.unwrap_or(COMPARISONS[0].1);
        let (first, second) = (Field::read(first, on)?, Field::read(second, on)?);
        Ok(Kind::new(&[], move |nodes| {
            judge_each(nodes, first, |index, one| {
                let other = nodes.at(index).get(second)?;
                (!agree(&one.text, &other.text)).then(|| Violation::new(index, one.span).evidence(other.span))
            })
        }))
    },
};

pub(super) const RESOLVES: KindType = KindType {
    name: "resolves",
    about: "Some node of another type must have the same value.",
    options: &[&[FIELD, key("node", Shape::Node, "The type of the other node."), key("to", Shape::Text, "Its field.")]],
    read: |options, on| {
        let (field, target) = (main_field(options, on)?, node_type(options.require("node")?)?);
        let target_field = Field::read(options.require("to")?, target)?;
        let kind = Kind::new(&["value"], move |nodes| {
            let targets = Nodes::all(nodes.context, target).values(target_field);
            let known: FxHashSet<_> = targets.into_iter().flatten().map(|value| value.text).collect();
            judge_each(nodes, field, |index, value| {
                (!known.contains(&value.text)).then(|| Violation::new(index, value.span).with("value", value))
            })
        });
        Ok(kind.reaching(Reach::File))
    },
};

pub(super) const HAS: KindType = KindType {
    name: "has",
    about: "The node must hold a node of another type.",
    options: &[&[
        key("node", Shape::Node, "The type of the inner node."),
        key("when", Shape::Condition, "What the inner node must meet."),
        key("unless", Shape::Condition, "What it must not meet."),
    ]],
    read: |options, on| {
        let inner = node_type(options.require("node")?)?;
        // A node does not hold itself.
        let (filter, skipped) = (Filter::read(options, ["when", "unless"], inner)?, usize::from(nests_in(inner, on)));
        Ok(Kind::new(&[], move |nodes| {
            let inner = filter.select(Nodes::all(nodes.context, inner)).extents();
            let mut inner = Cursor::new(&inner);
            let mut holds_one =
                |outer: Span| inner.from(outer.start() + skipped).first().is_some_and(|it| it.start() < outer.end());
            let lacking = nodes.extents().into_iter().enumerate().filter(|&(_, outer)| !holds_one(outer));
            lacking.map(|(index, _)| Violation::new(index, None)).collect()
        }))
    },
};
