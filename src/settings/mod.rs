//! Turns a preset, a configuration and flags into the settings for one file. Does no I/O.

mod built_in;
mod convention;
mod flags;
mod globs;
mod layer;
mod registry;
mod resolved;
mod selection;
mod warnings;

pub(crate) use built_in::{built_in_systems, preset_names};
pub(crate) use flags::CliOverrides;
pub(crate) use globs::Globs;
pub(crate) use layer::{FailOn, Layer};
pub(crate) use registry::{CUSTOM_GROUP, RuleRegistry};
pub use resolved::Settings;
#[cfg(test)]
pub(crate) use selection::LEVELS;
pub(crate) use warnings::warnings;
