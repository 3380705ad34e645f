//! `habit`: a check that applies only where a node's neighbours pass it.

use rustc_hash::FxHashMap;

use super::electorate::{Electorates, voters};
use super::fault::Fault;
use super::grouping::Grouping;
use super::kind::{QUORUM_KEYS, read_quorum};
use crate::convention::{Pins, Quorum};
use crate::data::{Data, Result, Shape};
use crate::node::{Field, NodeType, Nodes, Value};

pub(super) const VARIABLES: [&str; 2] = ["passing", "neighbours"];

type Pin = fn(&Pins) -> Option<bool>;

pub(super) struct Habit {
    quorum: Quorum,
    grouping: Grouping,
    /// The neighbours that share this field are a node's company, in which passing must lead by `lead`.
    company: Option<Field>,
    lead: usize,
    /// The nodes that share this field, anywhere in the file, are a node's kin. Where they mostly fail, it may too.
    kin: Option<Field>,
    /// The part of the convention that, if pinned, takes the neighbours' place.
    pin: Option<Pin>,
}

impl Habit {
    /// Reads `true`, `false` or a table.
    pub fn read(data: &Data, on: &dyn NodeType) -> Result<Option<Self>> {
        const PINS: [(&str, Pin); 2] =
            [("links", |pins| pins.requires_links), ("authors", |pins| pins.requires_authors)];
        match data.shape {
            Shape::Flag(false) => return Ok(None),
            Shape::Flag(true) => {}
            _ => {
                _ = data
                    .expect_keys(&[&QUORUM_KEYS[..], &["among", "within", "company", "lead", "kin", "pin"]].concat())?
            }
        }
        Ok(Some(Self {
            quorum: read_quorum(data)?,
            grouping: Grouping::read(data, on)?,
            company: data.optional("company", |name| Field::read(name, on))?,
            lead: data.optional("lead", |value| value.number(0..=1000))?.unwrap_or(0),
            kin: data.optional("kin", |name| Field::read(name, on))?,
            pin: data.optional("pin", |name| name.choice("pin", &PINS))?,
        }))
    }

    /// The `wanted` faults that break a habit. Every node that `fails` counts against it, wanted or not.
    pub fn filter<'s>(
        &self,
        nodes: &Nodes<'s>,
        fails: &[bool],
        mut faults: Vec<Fault<'s>>,
        wanted: impl Fn(&Fault<'s>) -> bool,
    ) -> Vec<Fault<'s>> {
        match self.pin.and_then(|pin| pin(nodes.subject.pins)) {
            Some(true) => return faults.into_iter().filter(wanted).collect(),
            Some(false) => return Vec::new(),
            None if faults.is_empty()
                || nodes.len() - fails.iter().filter(|&&fails| fails).count() < self.quorum.minimum =>
            {
                return Vec::new();
            }
            None => {}
        }
        let electorates = Electorates::new(nodes, &self.grouping, fails, self.quorum);
        faults.retain(|fault| {
            let (passing, asked) = electorates.tally(fault.node);
            self.quorum.is_met(passing, asked)
                && wanted(fault)
                && self.stands_out(nodes, fails, fault.node, electorates.neighbours(fault.node))
        });
        if let Some(kin) = self.kin.filter(|_| !faults.is_empty()) {
            drop_habits_of_kin(kin, nodes, fails, &mut faults);
        }
        let explain = |fault: Fault<'s>| {
            let (passing, asked) = electorates.tally(fault.node);
            let example = electorates
                .neighbours(fault.node)
                .filter(|&other| !fails[other])
                .min_by_key(|other| other.abs_diff(fault.node));
            let evidence = fault.evidence.or(example.map(|example| nodes.at(example).span()));
            fault
                .learned()
                .evidence(evidence)
                .with("passing", Value::number(passing))
                .with("neighbours", Value::number(asked))
        };
        faults.into_iter().map(explain).collect()
    }

    /// Whether `node` fails in a company that passes.
    fn stands_out(
        &self,
        nodes: &Nodes<'_>,
        fails: &[bool],
        node: usize,
        neighbours: impl Iterator<Item = usize>,
    ) -> bool {
        let Some(field) = self.company else { return true };
        let value = |node: usize| nodes.at(node).get(field).map(|value| value.text);
        let own = value(node);
        let (failing, passing): (Vec<_>, Vec<_>) =
            neighbours.filter(|&other| value(other) == own).partition(|&other| fails[other]);
        passing.len() >= failing.len() + self.lead
    }
}

fn drop_habits_of_kin(kin: Field, nodes: &Nodes<'_>, fails: &[bool], faults: &mut Vec<Fault<'_>>) {
    let value = |node: usize| nodes.at(node).get(kin).map(|value| value.text);
    // By how many the failing outnumber the passing, apart from the node that is being judged.
    let mut excess: FxHashMap<_, isize> = faults.iter().filter_map(|fault| Some((value(fault.node)?, -1))).collect();
    let voters = voters(nodes, (0..nodes.len()).collect());
    nodes.picked(voters.iter().copied()).for_each_value(kin, |voter, value| {
        if let Some(excess) = excess.get_mut(&value.text) {
            *excess += if fails[voters[voter]] { 1 } else { -1 };
        }
    });
    faults.retain(|fault| {
        value(fault.node).and_then(|value| excess.get(&value).copied()).is_none_or(|excess| excess <= 0)
    });
}
