//! `consistent`: a field has the value that its neighbours have.

use super::{Grouping, Kind, QUORUM_KEYS, main_field, names, read_quorum};
use crate::convention::{Pins, Quorum};
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes, Value};
use crate::rule::electorate::voters;
use crate::rule::fault::Fault;
use crate::tally::most_common;

type Pin = fn(&Pins) -> Option<usize>;

struct Consistent {
    field: Field,
    grouping: Grouping,
    quorum: Quorum,
    /// More nodes in a row than this with one value are an era of their own.
    run: usize,
    /// The part of the convention that, if pinned, takes the neighbours' place.
    pin: Option<Pin>,
}

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    const PINS: [(&str, Pin); 2] =
        [("release-level", |pins| pins.release_level), ("section-level", |pins| pins.section_level)];
    Ok(Box::new(Consistent {
        field: main_field(options, on, &[&QUORUM_KEYS[..], &["within", "among", "run", "pin"]].concat())?,
        grouping: Grouping::read(options, on)?,
        quorum: read_quorum(options)?,
        run: options.optional("run", |value| value.number(1..=1000))?.unwrap_or(1),
        pin: options.optional("pin", |name| name.choice("pin", &PINS))?,
    }))
}

impl Kind for Consistent {
    fn variables(&self) -> Vec<String> {
        names(&["value", "expected", "passing", "neighbours"])
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        let values = nodes.values(self.field);
        let text = |index: usize| values[index].as_ref().map(|value| value.text.as_ref());
        let fault = |index: usize| {
            Fault::new(index, values[index].as_ref().and_then(|it| it.span)).with("value", values[index].clone())
        };
        if let Some(pinned) = self.pin.and_then(|pin| pin(nodes.subject.pins)).map(Value::number) {
            let differs = |&index: &usize| text(index).is_some_and(|text| text != pinned.text);
            return (0..nodes.len())
                .filter(differs)
                .map(|index| fault(index).with("expected", pinned.clone()))
                .collect();
        }
        let mut faults = Vec::new();
        for mut group in self.grouping.split(nodes) {
            group.retain(|&index| values[index].is_some());
            if group.iter().all(|&index| text(index) == text(group[0])) {
                continue;
            }
            let voters = voters(nodes, group.clone());
            for &index in &group {
                let [before, after] = self.quorum.neighbours(&voters, index).map(|side| &voters[side]);
                let is_alike = |other: &&usize| text(**other) == text(index);
                let in_a_row = before.iter().rev().take_while(is_alike).take(self.run).count()
                    + after.iter().take_while(is_alike).take(self.run).count();
                if in_a_row >= self.run {
                    continue;
                }
                let neighbours = before.iter().chain(after).copied();
                let asked = before.len() + after.len();
                let Some((usual, count)) = most_common(neighbours.clone().map(text)) else { continue };
                let example =
                    neighbours.filter(|&other| text(other) == usual).min_by_key(|other| other.abs_diff(index));
                if let Some(example) = example.filter(|_| usual != text(index) && self.quorum.is_met(count, asked)) {
                    let expected = values[example].clone();
                    let evidence = expected.as_ref().and_then(|it| it.span).unwrap_or(nodes.at(example).span());
                    let counted =
                        fault(index).with("passing", Value::number(count)).with("neighbours", Value::number(asked));
                    faults.push(counted.with("expected", expected).evidence(evidence).learned());
                }
            }
        }
        faults
    }
}
