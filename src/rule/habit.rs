//! `habit`: a check that applies only where a node's neighbours pass it.

use super::fault::Fault;
use super::kind::{Grouping, QUORUM_KEYS, read_quorum, voters};
use crate::convention::{Pins, Quorum};
use crate::data::{Data, Result, Shape};
use crate::node::{Field, Node, NodeType, Value};

pub(super) const VARIABLES: [&str; 2] = ["passing", "neighbours"];

type Pin = fn(&Pins) -> Option<bool>;

pub(super) struct Habit {
    quorum: Quorum,
    grouping: Grouping,
    /// Nodes that share this field are company. Where most of a company fails, that is its own habit.
    company: Option<Field>,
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
            _ => _ = data.expect_keys(&[&QUORUM_KEYS[..], &["among", "within", "company", "pin"]].concat())?,
        }
        Ok(Some(Self {
            quorum: read_quorum(data)?,
            grouping: Grouping::read(data, on)?,
            company: data.optional("company", |name| Field::resolve(on, name.text()?, name))?,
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
        match nodes.first().and_then(|node| self.pin?(node.subject.pins)) {
            Some(true) => return faults.into_iter().filter(wanted).collect(),
            Some(false) => return Vec::new(),
            None if faults.is_empty() => return faults,
            None => {}
        }
        let mut votes = vec![None; nodes.len()];
        for group in self.grouping.split(nodes) {
            let voters = voters(nodes, &group);
            for &node in group.iter().filter(|&&node| fails[node]) {
                votes[node] = self.vote(nodes, &voters, &fails, node);
            }
        }
        faults.retain(|fault| votes[fault.node].is_some() && wanted(fault));
        let explain = |fault: Fault<'s>| {
            let Vote { passing, asked, example } = votes[fault.node]?;
            let evidence = fault.evidence.unwrap_or_else(|| nodes[example].span());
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
        if !self.quorum.is_met(count, asked) {
            return None;
        }
        if let Some(field) = self.company {
            let value = |node: usize| nodes[node].get(field).map(|value| value.text);
            let own = value(node);
            let balance: isize =
                neighbours().filter(|&other| value(other) == own).map(|other| if fails[other] { -1 } else { 1 }).sum();
            if balance < 0 {
                return None;
            }
        }
        Some(Vote { passing: count, asked, example: passing.min_by_key(|other| other.abs_diff(node))? })
    }
}

#[derive(Clone, Copy)]
struct Vote {
    passing: usize,
    asked: usize,
    /// The nearest neighbour that passes.
    example: usize,
}
