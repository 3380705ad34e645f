//! Who is asked about a node, and how many of them pass the check that it fails.

use super::grouping::Grouping;
use crate::convention::Quorum;
use crate::node::Nodes;

/// The voters of each group. Nodes are known by their positions.
pub(super) struct Electorates {
    quorum: Quorum,
    group_of: Vec<usize>,
    groups: Vec<Electorate>,
}

struct Electorate {
    voters: Vec<usize>,
    /// For each number of voters, how many of the first so many pass.
    passing: Vec<usize>,
}

impl Electorates {
    pub fn new(nodes: &Nodes<'_>, grouping: &Grouping, fails: &[bool], quorum: Quorum) -> Self {
        let electorate = |members: Vec<usize>| {
            let voters = voters(nodes, members);
            let totals = voters.iter().scan(0, |total, &voter| {
                *total += usize::from(!fails[voter]);
                Some(*total)
            });
            Electorate { passing: std::iter::once(0).chain(totals).collect(), voters }
        };
        let group_of = grouping.numbers(nodes);
        Self { quorum, groups: Grouping::members(&group_of).into_iter().map(electorate).collect(), group_of }
    }

    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> {
        let voters = &self.groups[self.group_of[node]].voters;
        self.quorum.neighbours(voters, node).into_iter().flat_map(|side| voters[side].iter().copied())
    }

    /// How many of its neighbours pass, and how many there are.
    pub fn tally(&self, node: usize) -> (usize, usize) {
        let Electorate { voters, passing } = &self.groups[self.group_of[node]];
        let sides = self.quorum.neighbours(voters, node);
        (sides.iter().map(|side| passing[side.end] - passing[side.start]).sum(), sides[0].len() + sides[1].len())
    }
}

/// The members of `group` that have a say in its habits: those that a change left alone, if it left any.
pub(super) fn voters(nodes: &Nodes<'_>, mut group: Vec<usize>) -> Vec<usize> {
    let is_untouched = |&index: &usize| !nodes.subject.is_touched(nodes.at(index).span());
    if nodes.subject.is_touched_anywhere() && group.iter().any(is_untouched) {
        group.retain(is_untouched);
    }
    group
}
