//! Loads, validates and runs rules written in TOML. Knows no files and no terminals.

mod algorithm;
mod automaton;
mod check;
mod compiled;
mod condition;
mod definition;
mod habit;
mod key;
mod kind;
mod named;
pub(crate) mod node;
mod pattern;
mod poll;
mod source;
mod template;
mod verdict;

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
