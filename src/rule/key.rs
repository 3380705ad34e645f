//! The keys of the rule language's tables. One list of them checks a rule, and gives the JSON Schema.

use crate::text::toml::{Result, TomlValue};

#[derive(Clone, Copy)]
#[cfg_attr(not(test), expect(dead_code, reason = "only the schema, which a test generates, reads them all"))]
pub(crate) struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub about: &'static str,
}

/// What the value of a key looks like.
#[derive(Clone, Copy)]
#[cfg_attr(not(test), expect(dead_code, reason = "only the schema, which a test generates, reads them all"))]
pub(crate) enum Shape {
    Any,
    Bool,
    Number,
    Text,
    /// One of these strings.
    Choice(fn() -> Vec<&'static str>),
    List(&'static Shape),
    /// A list, or one element alone.
    OneOrMore(&'static Shape),
    /// A table with the keys of all these lists.
    Table(&'static [&'static [Key]]),
    /// A table with any keys.
    Map(&'static Shape),
    Either(&'static [Shape]),
    Node,
    Condition,
    Check,
    /// The keys that a preset, a configuration and an override share.
    Settings,
}

pub(crate) const TEXTS: Shape = Shape::List(&Shape::Text);

pub(crate) const fn key(name: &'static str, shape: Shape, about: &'static str) -> Key {
    Key { name, shape, about }
}

/// The names of a [`Shape::Choice`].
pub(crate) fn names_of<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|(name, _)| *name).collect()
}

/// Fails unless `table` has none but the keys in `lists`.
pub(crate) fn expect_keys<'t>(table: &'t TomlValue, lists: &[&[Key]]) -> Result<&'t TomlValue> {
    table.expect_keys(&lists.iter().copied().flatten().map(|key| key.name).collect::<Vec<_>>())
}
