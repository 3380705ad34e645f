//! `consistent`: a field has the value that its neighbours have.

use super::common::{FIELD, Kind, KindType, main_field, names};
use crate::changelog::{PinnedConvention, Threshold};
use crate::rule::grouping::{GROUPING_KEYS, Grouping};
use crate::rule::key::{Shape, key, names_of};
use crate::rule::neighbours::samples;
use crate::rule::node::{Field, Node, NodeType, Nodes, Value};
use crate::rule::threshold::{THRESHOLD_KEYS, read_threshold};
use crate::rule::violation::Violation;
use crate::text::Span;
use crate::text::toml::{Result, TomlValue};

type Pin = fn(&PinnedConvention) -> Option<usize>;

struct Consistent {
    field: Field,
    grouping: Grouping,
    threshold: Threshold,
    /// More nodes in a row than this with one value are a convention of their own.
    max_run: usize,
    /// The part of the convention that, if pinned, takes the neighbours' place.
    pin: Option<Pin>,
    /// If values are forms, with the names of fields in braces: the field whose text they describe.
    form_of: Option<Field>,
}

const PINS: [(&str, Pin); 2] =
    [("release-level", |pins| pins.release_level), ("section-level", |pins| pins.section_level)];

pub(super) const KIND: KindType = KindType {
    name: "consistent",
    about: "The value must be the one that the node's neighbours agree on.",
    options: &[
        &[
            FIELD,
            key("max-run", Shape::Number, "More nodes in a row than this with one value pass."),
            key("pin", Shape::Choice(|| names_of(&PINS)), "The setting that, if it is set, is the expected value."),
            key(
                "form-of",
                Shape::Text,
                "If the values are forms with fields in braces, the field whose text they describe.",
            ),
        ],
        THRESHOLD_KEYS,
        GROUPING_KEYS,
    ],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(Consistent {
        field: main_field(options, on)?,
        grouping: Grouping::read(options, on)?,
        threshold: read_threshold(options)?,
        max_run: options.optional("max-run", |value| value.number(1..=1000))?.unwrap_or(1),
        form_of: options.optional("form-of", |name| Field::read(name, on))?,
        pin: options.optional("pin", |name| name.choice("pin", &PINS))?,
    }))
}

impl Kind for Consistent {
    fn variables(&self) -> Vec<String> {
        names(&["value", "expected", "passing", "neighbours", "departure", "correction"])
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let values = nodes.values(self.field);
        let text = |index: usize| values[index].as_ref().map(|value| value.text.as_ref());
        let violation = |index: usize| {
            Violation::new(index, values[index].as_ref().and_then(|it| it.span)).with("value", values[index].clone())
        };
        if let Some(pinned) = self.pin.and_then(|pin| pin(nodes.context.pins)).map(Value::number) {
            let differs = |&index: &usize| text(index).is_some_and(|text| text != pinned.text);
            return (0..nodes.len())
                .filter(differs)
                .map(|index| violation(index).with("expected", pinned.clone()))
                .collect();
        }
        let mut violations = Vec::new();
        // In most files all agree, which is seen sooner than the groups are made.
        let mut present = (0..nodes.len()).filter_map(text);
        if present.next().is_none_or(|first| present.all(|other| other == first)) {
            return violations;
        }
        for mut group in self.grouping.split(nodes) {
            group.retain(|&index| values[index].is_some());
            if group.iter().all(|&index| text(index) == text(group[0])) {
                continue;
            }
            let samples = samples(nodes, group.clone());
            for &index in &group {
                let [before, after] = self.threshold.neighbours(&samples, index).map(|side| &samples[side]);
                let is_alike = |other: &&usize| text(**other) == text(index);
                let in_a_row = before.iter().rev().take_while(is_alike).take(self.max_run).count()
                    + after.iter().take_while(is_alike).take(self.max_run).count();
                if in_a_row >= self.max_run {
                    continue;
                }
                let neighbours = before.iter().chain(after).copied();
                let majority = self.threshold.majority(neighbours.clone().map(text));
                let Some(usual) = majority.filter(|it| it.is_habit && Some(it.value) != text(index)) else { continue };
                let alike = neighbours.filter(|&other| text(other) == Some(usual.value));
                let Some(example) = alike.min_by_key(|other| other.abs_diff(index)) else { continue };
                let expected = values[example].clone();
                let evidence = expected.as_ref().and_then(|it| it.span).unwrap_or(nodes.at(example).span());
                let (departure, correction) = self.rewriting(nodes.at(index), usual.value).unzip();
                let counted = violation(index)
                    .with("passing", Value::number(usual.agreeing))
                    .with("neighbours", Value::number(usual.asked));
                let corrected = counted.with("departure", departure).with("correction", correction);
                violations.push(corrected.with("expected", expected).evidence(evidence).learned());
            }
        }
        violations
    }
}

impl Consistent {
    /// The least part of the node's text that must change for it to have `form`, and what that part becomes.
    fn rewriting<'s>(&self, node: Node<'s>, form: &str) -> Option<(Value<'s>, Value<'s>)> {
        let old = node.get(self.form_of?)?;
        let mut pieces = form.split('{');
        let start = pieces.next()?.to_owned();
        let new = pieces.try_fold(start, |new, piece| {
            let (name, rest) = piece.split_once('}')?;
            Some(new + &node.get(Field::find(node.node_type, name)?)?.text + rest)
        })?;
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
        };
        let head = shared(&mut old.text.chars().zip(new.chars()));
        let tail = shared(&mut old.text[head..].chars().rev().zip(new[head..].chars().rev()));
        Some((
            old.slice(Span::new(head, old.text.len() - tail)),
            Value::computed(new[head..new.len() - tail].to_owned()),
        ))
    }
}
