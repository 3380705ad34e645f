//! `habit`: a check that applies only where a node's neighbours pass it.

use rustc_hash::FxHashMap;

use super::fault::Fault;
use super::kind::{Grouping, QUORUM_KEYS, read_quorum, voters};
use crate::convention::{Pins, Quorum};
use crate::data::{Data, Result, Shape};
use crate::node::{Field, Node, NodeType, Value};

pub(super) const VARIABLES: [&str; 2] = ["passing", "neighbours"];

type Pin = fn(&Pins) -> Option<bool>;

/// So many other nodes of one kin must fail before that is their habit.
const FEWEST_KIN: isize = 2;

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
            company: data.optional("company", |name| Field::resolve(on, name.text()?, name))?,
            lead: data.optional("lead", |value| value.number(0..=1000))?.unwrap_or(0),
            kin: data.optional("kin", |name| Field::resolve(on, name.text()?, name))?,
            pin: data.optional("pin", |name| name.choice("pin", &PINS))?,
        }))
    }

    /// The faults that break a habit. Only those that are `wanted` are looked at.
    pub fn filter<'s>(
        &self,
        nodes: &[Node<'s>],
        mut faults: Vec<Fault<'s>>,
        wanted: impl Fn(&Fault<'s>) -> bool,
    ) -> Vec<Fault<'s>> {
        let mut fails = vec![false; nodes.len()];
        faults.iter().for_each(|fault| fails[fault.node] = true);
        let pinned = nodes.first().and_then(|node| self.pin?(node.subject.pins));
        faults.retain(|fault| pinned != Some(false) && wanted(fault));
        if pinned.is_some() || faults.is_empty() {
            return faults;
        }
        let mut is_suspect = vec![false; nodes.len()];
        faults.iter().for_each(|fault| is_suspect[fault.node] = true);
        let mut votes = vec![None; nodes.len()];
        for group in self.grouping.split(nodes) {
            let voters = voters(nodes, &group);
            for &node in group.iter().filter(|&&node| is_suspect[node]) {
                votes[node] = self.vote(nodes, &voters, &fails, node);
            }
        }
        faults.retain(|fault| votes[fault.node].is_some());
        if let Some(kin) = self.kin.filter(|_| !faults.is_empty()) {
            drop_habits_of_kin(kin, nodes, &fails, &mut faults);
        }
        let explain = |fault: Fault<'s>| {
            let Vote { passing, asked, example } = votes[fault.node]?;
            let evidence = fault.evidence.or(example.map(|example| nodes[example].span()));
            Some(
                fault
                    .learned()
                    .evidence(evidence)
                    .with("passing", Value::number(passing))
                    .with("neighbours", Value::number(asked)),
            )
        };
        faults.into_iter().filter_map(explain).collect()
    }

    fn vote(&self, nodes: &[Node<'_>], voters: &[usize], fails: &[bool], node: usize) -> Option<Vote> {
        let (before, after) = self.quorum.neighbours(voters, node);
        let neighbours = || before.iter().chain(after).copied();
        let passing = neighbours().filter(|&other| !fails[other]);
        let (asked, count) = (before.len() + after.len(), passing.clone().count());
        let is_alone_in_failing = |field: Field| {
            let value = |node: usize| nodes[node].get(field).map(|value| value.text);
            let own = value(node);
            let (failing, passing): (Vec<_>, Vec<_>) =
                neighbours().filter(|&other| value(other) == own).partition(|&other| fails[other]);
            passing.len() >= failing.len() + self.lead
        };
        (self.quorum.is_met(count, asked) && self.company.is_none_or(is_alone_in_failing)).then(|| Vote {
            passing: count,
            asked,
            example: passing.min_by_key(|other| other.abs_diff(node)),
        })
    }
}

#[derive(Clone, Copy)]
struct Vote {
    passing: usize,
    asked: usize,
    /// The nearest neighbour that passes.
    example: Option<usize>,
}

fn drop_habits_of_kin(kin: Field, nodes: &[Node<'_>], fails: &[bool], faults: &mut Vec<Fault<'_>>) {
    let value = |node: usize| nodes[node].get(kin).map(|value| value.text);
    // By how many the failing outnumber the passing, apart from the node that is being judged.
    let mut excess: FxHashMap<_, isize> = faults.iter().filter_map(|fault| Some((value(fault.node)?, -1))).collect();
    for node in voters(nodes, &(0..nodes.len()).collect::<Vec<_>>()) {
        if let Some(excess) = value(node).and_then(|value| excess.get_mut(&value)) {
            *excess += if fails[node] { 1 } else { -1 };
        }
    }
    faults.retain(|fault| {
        value(fault.node).and_then(|value| excess.get(&value).copied()).is_none_or(|excess| excess < FEWEST_KIN)
    });
}
