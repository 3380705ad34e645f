//! The flags that every command takes.

use std::path::PathBuf;

use clap::ColorChoice;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::settings::{CliOverrides, preset_names};
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::snapshot::Snapshot;
use crate::syntax::Format;

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub(super) struct Global {
    /// Use this configuration for every file
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Hold the changelog to a well-known style
    #[arg(long, global = true, value_name = "NAME", value_parser = PossibleValuesParser::new(preset_names()))]
    pub preset: Option<String>,
    /// Read every changelog in this format, whatever its name
    #[arg(long, global = true, value_name = "FORMAT", value_parser = one_of(&Format::NAMED))]
    pub input_format: Option<Format>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

impl Global {
    pub fn flags(&self) -> CliOverrides {
        CliOverrides { preset: self.preset.clone(), format: self.input_format, ..CliOverrides::default() }
    }

    pub fn configs(&self) -> Result<ConfigCache, RunError> {
        ConfigCache::new(Snapshot::default(), self.config.as_deref(), self.flags())
    }
}

/// For a type of the core, which knows nothing of clap.
pub(super) fn one_of<T: Copy + Send + Sync>(choices: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    let named = |name: String| choices.iter().find(|(known, _)| *known == name).map(|&(_, it)| it).ok_or("unknown");
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).try_map(named)
}
