//! Who is asked about a node, and how many of them pass the check that it fails.

use super::grouping::Grouping;
use crate::changelog::Threshold;
use crate::rule::node::Nodes;
use crate::text::Sorted;

/// The nodes of each group that have a say. Nodes are known by their positions.
pub(super) struct NeighbourIndex {
    threshold: Threshold,
    group_of: Vec<usize>,
    groups: Vec<Sample>,
}

struct Sample {
    samples: Vec<usize>,
    /// For each number of samples, how many of the first so many pass.
    passing: Vec<usize>,
}

impl NeighbourIndex {
    pub fn new(nodes: &Nodes<'_>, grouping: &Grouping, fails: &[bool], threshold: Threshold) -> Self {
        let sample = |members: Vec<usize>| {
            let samples = samples(nodes, members);
            let totals = samples.iter().scan(0, |total, &sample_node| {
                *total += usize::from(!fails[sample_node]);
                Some(*total)
            });
            Sample { passing: std::iter::once(0).chain(totals).collect(), samples }
        };
        let group_of = grouping.numbers(nodes);
        Self { threshold, groups: Grouping::members(&group_of).into_iter().map(sample).collect(), group_of }
    }

    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> {
        self.threshold.nearest(&self.groups[self.group_of[node]].samples, node)
    }

    /// How many of its neighbours pass, and how many there are.
    pub fn count(&self, node: usize) -> (usize, usize) {
        let Sample { samples, passing } = &self.groups[self.group_of[node]];
        let sides = self.threshold.neighbours(samples, node);
        (sides.iter().map(|side| passing[side.end] - passing[side.start]).sum(), sides[0].len() + sides[1].len())
    }
}

/// The members of `group` that have a say in its habits: those that a change left alone, if it left any.
pub(super) fn samples(nodes: &Nodes<'_>, mut group: Vec<usize>) -> Vec<usize> {
    let excluded = nodes.context.excluded_from_learning();
    let is_untouched = |&index: &usize| !excluded.any_overlaps(nodes.at(index).span());
    if !excluded.is_empty() && group.iter().any(is_untouched) {
        group.retain(is_untouched);
    }
    group
}
