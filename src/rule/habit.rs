//! `habit`: a check that applies only where a node's neighbours pass it.

use rustc_hash::FxHashMap;

use super::key::{Key, Shape, expect_keys, key, names_of};
use super::node::{Field, NodeType, Nodes};
use super::poll::{Breach, GROUPING_KEYS, Grouping, Poll, THRESHOLD_KEYS, read_threshold, voters};
use super::template::{Violation, retain_among};
use crate::changelog::{Part, Threshold};
use crate::text::toml::{Result, TomlValue, ValueKind};

pub(super) const VARIABLES: [&str; 2] = ["passing", "neighbours"];

const PINS: [(&str, Part); 2] = [("links", Part::Link), ("authors", Part::Author)];

pub(super) const KEYS: &[&[Key]] = &[
    THRESHOLD_KEYS,
    GROUPING_KEYS,
    &[
        key("note-below", Shape::Number, "If a lower percentage of the neighbours pass, the finding is only a note."),
        key("confirm-by", Shape::Text, "The neighbours with the node's value of this field must mostly pass too."),
        key("confirm-margin", Shape::Number, "How many more of those must pass than fail."),
        key("excuse-by", Shape::Text, "A node may fail if most others with its value of this field do."),
        key("pin", Shape::Choice(|| names_of(&PINS)), "The setting that, if it is set, decides for the neighbours."),
    ],
];

pub(super) struct Habit {
    threshold: Threshold,
    /// The percentage of passing neighbours that more than a note takes.
    note_below: usize,
    grouping: Grouping,
    /// Of the neighbours that share a node's value of this field, `confirm_margin` more must pass than fail.
    confirm_by: Option<Field>,
    confirm_margin: usize,
    /// A node may fail if most others with its value of this field, anywhere in the file, do.
    excuse_by: Option<Field>,
    /// The part of the convention that, if pinned, takes the neighbours' place.
    pin: Option<Part>,
}

impl Habit {
    /// Reads `true`, `false` or a table.
    pub fn read(data: &TomlValue, on: &dyn NodeType) -> Result<Option<Self>> {
        match data.kind {
            ValueKind::Bool(false) => return Ok(None),
            ValueKind::Bool(true) => {}
            _ => _ = expect_keys(data, KEYS)?,
        }
        Ok(Some(Self {
            threshold: read_threshold(data)?,
            note_below: data.optional("note-below", |value| value.number(0..=100))?.unwrap_or(0),
            grouping: Grouping::read(data, on)?,
            confirm_by: data.optional("confirm-by", |name| Field::read(name, on))?,
            confirm_margin: data.optional("confirm-margin", |value| value.number(0..=1000))?.unwrap_or(0),
            excuse_by: data.optional("excuse-by", |name| Field::read(name, on))?,
            pin: data.optional("pin", |name| name.choice("pin", &PINS))?,
        }))
    }

    /// Its threshold, if it is the habit of giving every entry this part.
    pub fn threshold_of(&self, part: Part) -> Option<Threshold> {
        (self.pin == Some(part)).then_some(self.threshold)
    }

    /// The `violations` of the `suspects` that break a habit. Those of all the `nodes` count against it.
    pub fn filter<'s>(
        &self,
        nodes: &Nodes<'s>,
        suspects: &Nodes<'s>,
        mut violations: Vec<Violation<'s>>,
    ) -> Vec<Violation<'s>> {
        let mut fails = vec![false; nodes.len()];
        violations.iter().for_each(|violation| fails[violation.node] = true);
        retain_among(&mut violations, nodes, suspects);
        let pins = nodes.context.pins;
        match self.pin.and_then(|part| if part == Part::Link { pins.requires_links } else { pins.requires_authors }) {
            Some(true) => return violations,
            Some(false) => return Vec::new(),
            None if violations.is_empty()
                || nodes.len() - fails.iter().filter(|&&fails| fails).count() < self.threshold.min_count =>
            {
                return Vec::new();
            }
            None => {}
        }
        let answers = self.grouping.numbers(nodes).into_iter().zip(&fails).map(|(group, fails)| Some((group, !fails)));
        let poll = Poll::new(nodes.context, answers.collect(), self.threshold, |node| nodes.at(node).span());
        violations.retain(|violation| {
            poll.breach(violation.node).is_some()
                && self.is_confirmed(nodes, &fails, violation.node, poll.neighbours(violation.node))
        });
        if let Some(field) = self.excuse_by.filter(|_| !violations.is_empty()) {
            drop_excused(field, nodes, &fails, &mut violations);
        }
        let explain = |mut violation: Violation<'s>| {
            let Breach { agreeing, asked, example } = poll.breach(violation.node)?;
            violation.is_doubtful = agreeing * 100 < asked * self.note_below;
            let evidence = violation.evidence.or(example.map(|example| nodes.at(example).span()));
            Some(violation.evidence(evidence).counted(agreeing, asked))
        };
        violations.into_iter().filter_map(explain).collect()
    }

    /// Whether the neighbours that are most like `node` keep the habit too.
    fn is_confirmed(
        &self,
        nodes: &Nodes<'_>,
        fails: &[bool],
        node: usize,
        neighbours: impl Iterator<Item = usize>,
    ) -> bool {
        let Some(field) = self.confirm_by else { return true };
        let value = |node: usize| nodes.at(node).get(field).map(|value| value.text);
        let own = value(node);
        let (failing, passing): (Vec<_>, Vec<_>) =
            neighbours.filter(|&other| value(other) == own).partition(|&other| fails[other]);
        passing.len() >= failing.len() + self.confirm_margin
    }
}

fn drop_excused(field: Field, nodes: &Nodes<'_>, fails: &[bool], violations: &mut Vec<Violation<'_>>) {
    let value = |node: usize| nodes.at(node).get(field).map(|value| value.text);
    // By how many the failing outnumber the passing, apart from the node that is being judged.
    let mut excess: FxHashMap<_, isize> =
        violations.iter().filter_map(|violation| Some((value(violation.node)?, -1))).collect();
    let samples = voters(nodes.context, (0..nodes.len()).collect(), |node| nodes.at(node).span());
    nodes.picked(samples.iter().copied()).for_each_value(field, |sample_node, value| {
        if let Some(excess) = excess.get_mut(&value.text) {
            *excess += if fails[samples[sample_node]] { 1 } else { -1 };
        }
    });
    violations.retain(|violation| {
        value(violation.node).and_then(|value| excess.get(&value).copied()).is_none_or(|excess| excess <= 0)
    });
}
