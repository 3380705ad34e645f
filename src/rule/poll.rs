//! Asks a node's neighbours how they are written. Habits, `consistent` and the algorithms all learn this way.

use std::hash::Hash;

use super::key::{Key, Shape, key};
use super::node::LintContext;
use crate::changelog::Threshold;
use crate::text::toml::{Result, TomlValue};
use crate::text::{FxIndexSet, Located, Sorted, Span};

pub(super) const THRESHOLD_KEYS: &[Key] = &[
    key("window", Shape::Number, "How many neighbours a node has."),
    key("min-percent", Shape::Number, "The percentage of them that must agree."),
    key("min-count", Shape::Number, "The number of them that must agree."),
];

pub(super) fn read_threshold(options: &TomlValue) -> Result<Threshold> {
    let default = Threshold::default();
    let number = |key, allowed| options.optional(key, |value| value.number(allowed));
    Ok(Threshold {
        window: number("window", 1..=1000)?.unwrap_or(default.window),
        min_percent: number("min-percent", 0..=100)?.unwrap_or(default.min_percent),
        min_count: number("min-count", 0..=1000)?.unwrap_or(default.min_count),
    })
}

/// Nodes are known by their positions.
pub(super) struct Poll<V> {
    threshold: Threshold,
    /// The number of each node's group, and its answer. A node without them takes no part.
    answers: Vec<Option<(usize, V)>>,
    /// The nodes of each group that have a say.
    voters: Vec<Vec<usize>>,
}

/// How many of a node's neighbours agree against it.
#[derive(Clone, Copy)]
pub(super) struct Breach {
    pub agreeing: usize,
    pub asked: usize,
    /// The nearest of them.
    pub example: Option<usize>,
}

impl<V: Eq + Hash> Poll<V> {
    /// `ask` gives the group and the answer of each node that takes part.
    pub fn of<'n, T: Located, G: Eq + Hash>(
        context: &LintContext<'_>,
        nodes: &'n [T],
        threshold: Threshold,
        ask: impl Fn(&'n T) -> Option<(G, V)>,
    ) -> Self {
        let mut groups = FxIndexSet::default();
        let answers = nodes.iter().map(|node| ask(node).map(|(group, answer)| (groups.insert_full(group).0, answer)));
        Self::new(context, answers.collect(), threshold, |node| nodes[node].span())
    }

    pub fn new(
        context: &LintContext<'_>,
        answers: Vec<Option<(usize, V)>>,
        threshold: Threshold,
        span_of: impl Fn(usize) -> Span,
    ) -> Self {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (node, (group, _)) in answers.iter().enumerate().filter_map(|(node, it)| Some((node, it.as_ref()?))) {
            groups.resize(groups.len().max(group + 1), Vec::new());
            groups[*group].push(node);
        }
        Self { threshold, answers, voters: groups.into_iter().map(|it| voters(context, it, &span_of)).collect() }
    }

    pub fn answer(&self, node: usize) -> Option<&V> {
        self.answers[node].as_ref().map(|(_, answer)| answer)
    }

    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.sides(node).into_iter().flatten().copied()
    }

    /// If its neighbours agree on another answer. More than `max_run` nodes in a row are a convention of their own.
    pub fn departure(&self, node: usize, max_run: usize) -> Option<Breach> {
        let (own, [before, after]) = (self.answer(node)?, self.sides(node));
        let is_alike = |other: &&usize| self.answer(**other) == Some(own);
        let in_a_row = before.iter().rev().take_while(is_alike).take(max_run).count()
            + after.iter().take_while(is_alike).take(max_run).count();
        if in_a_row >= max_run {
            return None;
        }
        let usual = self.threshold.majority(self.neighbours(node).map(|other| self.answer(other)))?;
        self.breach_of(node, usual.value)
    }

    /// If enough of its neighbours give the answer `usual`, and it does not.
    pub fn breach_of(&self, node: usize, usual: &V) -> Option<Breach> {
        self.answer(node).filter(|own| *own != usual)?;
        let (neighbours, agrees) = (self.neighbours(node), |other: &usize| self.answer(*other) == Some(usual));
        let asked = self.sides(node).iter().map(|side| side.len()).sum();
        // Where most nodes fail, this is known after a few.
        let most_dissent = asked * 100_usize.saturating_sub(self.threshold.min_percent) / 100;
        let agreeing = asked - neighbours.clone().filter(|other| !agrees(other)).take(most_dissent + 1).count();
        let example = || neighbours.filter(agrees).min_by_key(|other| other.abs_diff(node));
        self.threshold.is_met(agreeing, asked).then(|| Breach { agreeing, asked, example: example() })
    }

    fn sides(&self, node: usize) -> [&[usize]; 2] {
        let voters = self.answers[node].as_ref().map_or(&[][..], |(group, _)| &self.voters[*group]);
        self.threshold.neighbours(voters, node).map(|side| &voters[side])
    }
}

impl Poll<bool> {
    /// If it fails, and its neighbours pass.
    pub fn breach(&self, node: usize) -> Option<Breach> {
        self.breach_of(node, &true)
    }
}

/// The members of `group` that have a say in its habits: those that a change left alone, if it left any.
pub(super) fn voters(context: &LintContext<'_>, mut group: Vec<usize>, span_of: impl Fn(usize) -> Span) -> Vec<usize> {
    let excluded = context.excluded_from_learning();
    let is_untouched = |&node: &usize| !excluded.any_overlaps(span_of(node));
    if !excluded.is_empty() && group.iter().any(is_untouched) {
        group.retain(is_untouched);
    }
    group
}
