//! What the commands share: the global flags, and the one changelog that `extract`, `inspect` and `init` work on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::ColorChoice;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::lint::Parsed;
use crate::settings::{CliOverrides, preset_names};
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, NAMES};
use crate::shell::project::{File, Project, Target, has_releases};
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

pub(super) struct LoadedFile {
    pub target: Target,
    pub file: Arc<File>,
    pub parsed: Arc<Parsed>,
}

impl LoadedFile {
    /// The file that the user has `named`, where `-` is standard input. Or else the one that a search has `found`, or
    /// else the project's main changelog.
    pub fn read(named: Option<&Path>, found: Option<PathBuf>, project: &Project<'_>) -> Result<Self, RunError> {
        let path =
            named.map(Path::to_owned).or(found).or_else(|| project.main_changelog(has_releases)).ok_or_else(|| {
                RunError::Other(format!("no changelog found; looked for {NAMES}; name one as the last argument"))
            })?;
        let bounds = if named.is_some() { Bounds::Anywhere } else { Bounds::OwnTree };
        let target =
            Target { bounds, is_standard_input: path == Path::new("-"), ..Target::changelog(&path, project.configs)? };
        let file = project.loader.take(&target)?;
        Ok(Self { parsed: file.head(&target)?, target, file })
    }
}
