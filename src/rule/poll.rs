//! Which nodes are a node's neighbours, and how they are written. Habits, `consistent` and the algorithms all learn this way.

use std::hash::Hash;

use super::key::{Key, Shape, TEXTS, key, names_of};
use super::node::{Container, Field, LintContext, NodeType, Nodes};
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

pub(super) const GROUPING_KEYS: &[Key] = &[
    key("within", Shape::Choice(|| names_of(&Container::SCOPES)), "Compares only the nodes in the same one of these."),
    key("group-by", TEXTS, "Compares only the nodes that agree in these fields."),
];

pub(super) struct Grouping {
    within: Option<Container>,
    group_by: Vec<Field>,
}

impl Grouping {
    pub fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Self> {
        Ok(Self {
            within: options.optional("within", |scope| scope.choice("scope", &Container::SCOPES))?,
            group_by: options.each("group-by", |name| Field::read(name, on))?,
        })
    }

    pub fn is_within_release(&self) -> bool {
        !self.containers().is_empty()
    }

    /// The positions of `nodes`, in groups that share a scope and the `group-by` fields.
    pub fn split(&self, nodes: &Nodes<'_>) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for (position, number) in self.numbers(nodes).into_iter().enumerate() {
            if number == groups.len() {
                groups.push(Vec::new());
            }
            groups[number].push(position);
        }
        groups
    }

    /// The number of each node's group. Groups are numbered from 0, in the order of their first nodes.
    pub fn numbers(&self, nodes: &Nodes<'_>) -> Vec<usize> {
        let mut labels = Labels { of_node: vec![0; nodes.len()], count: 1 };
        for &container in self.containers() {
            labels.enter(&nodes.scopes(container));
        }
        for &field in &self.group_by {
            labels.split(nodes, field);
        }
        labels.into_numbers()
    }

    /// Outside every section, a section's scope is the rest of the release; and so on outwards.
    fn containers(&self) -> &'static [Container] {
        match self.within {
            Some(Container::Entry) => &[Container::Release, Container::Section, Container::Entry],
            Some(Container::Section) => &[Container::Release, Container::Section],
            Some(Container::Release) => &[Container::Release],
            Some(Container::Document | Container::Change) | None => &[],
        }
    }
}

/// Nodes of one group have the same label.
struct Labels {
    of_node: Vec<usize>,
    /// All labels are below this.
    count: usize,
}

impl Labels {
    /// Makes a group of each scope. Each must lie within one of the groups so far.
    fn enter(&mut self, scopes: &[Option<usize>]) {
        let first = self.count;
        for (label, scope) in self.of_node.iter_mut().zip(scopes) {
            *label = scope.map_or(*label, |scope| first + scope);
            self.count = self.count.max(*label + 1);
        }
    }

    /// Splits each group into the nodes that share a value of `field`, and those that have none.
    fn split(&mut self, nodes: &Nodes<'_>, field: Field) {
        let mut keys = FxIndexSet::default();
        let mut index = 0;
        nodes.for_each_value(field, |position, value| {
            let key = (self.of_node[position], value.text);
            if keys.is_empty() {
                keys.reserve(nodes.len() - position);
            }
            // Neighbours mostly share a group, which saves hashing the key.
            if keys.get_index(index) != Some(&key) {
                (index, _) = keys.insert_full(key);
            }
            self.of_node[position] = self.count + index;
        });
        self.count += keys.len();
    }

    fn into_numbers(self) -> Vec<usize> {
        let (mut numbers, mut groups) = (vec![None; self.count], 0);
        let number = |label: usize| {
            let number = *numbers[label].get_or_insert(groups);
            groups = groups.max(number + 1);
            number
        };
        self.of_node.into_iter().map(number).collect()
    }
}
