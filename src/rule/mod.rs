//! Loads, validates and runs rules written in TOML. Knows no files and no terminals.

mod algorithm;
mod check;
mod compiled;
mod condition;
mod defaults;
mod definition;
mod example_history;
mod grouping;
mod habit;
mod key;
mod kind;
mod merge;
mod named;
pub(crate) mod node;
mod parameters;
mod pattern;
mod poll;
mod source;
mod template;
mod verdict;
mod violation;

pub(crate) use compiled::Rule;
pub(crate) use definition::{Example, RuleDefinition};
pub(crate) use named::{CONDITION_KEYS, NamedConditions};
pub(crate) use source::RuleSource;
#[cfg(test)]
pub(crate) use {
    check::CHECK_KEYS,
    condition::COMPARISON_KEYS,
    definition::RULE_KEYS,
    key::{Key, Shape},
    kind::KINDS,
};
