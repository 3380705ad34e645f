//! The options that say how many neighbours must agree.

use super::key::{Key, Shape, key};
use crate::changelog::Threshold;
use crate::text::toml::{Result, TomlValue};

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
