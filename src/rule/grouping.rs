//! `within` and `group-by`: which nodes are compared with each other.

use super::key::{Key, Shape, TEXTS, key, names_of};
use crate::rule::node::{Container, Field, NodeType, Nodes};
use crate::text::FxIndexSet;
use crate::text::toml::{Result, TomlValue};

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
