//! Turns a preset, a configuration and flags into the settings for one file. Does no I/O.

mod globs;
mod layer;
mod pattern;
mod registry;
mod resolved;
mod selection;
mod shape;
mod warnings;

pub(crate) use globs::Globs;
pub(crate) use layer::{FailOn, Layer};
pub(crate) use pattern::Pattern;
pub(crate) use registry::{CUSTOM_GROUP, RuleRegistry, built_in_systems, preset_names};
pub use resolved::Settings;
pub(crate) use selection::CliOverrides;
#[cfg(test)]
pub(crate) use selection::LEVELS;
pub(crate) use warnings::warnings;
