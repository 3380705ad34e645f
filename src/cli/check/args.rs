//! The flags of `check`.

use std::path::PathBuf;

use super::output::OutputArgs;
use crate::finding::Severity;

#[derive(clap::Args)]
pub(in crate::cli) struct CheckArgs {
    /// Files, folders to search, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Run only these rules or groups
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub select: Vec<String>,
    /// Do not run these rules or groups
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub ignore: Vec<String>,
    /// The least severity that makes the exit status 1
    #[arg(long, value_name = "SEVERITY", default_value = "warning")]
    pub fail_on: FailOn,
    /// Skip a named file too, if the configuration excludes it
    #[arg(long)]
    pub force_exclude: bool,
    /// The path that standard input stands for, in findings and in finding its configuration
    #[arg(long, value_name = "PATH")]
    pub stdin_filename: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(in crate::cli) enum FailOn {
    Warning,
    Error,
    Never,
}

impl FailOn {
    pub fn covers(self, severity: Severity) -> bool {
        match self {
            Self::Warning => true,
            Self::Error => severity == Severity::Error,
            Self::Never => false,
        }
    }
}
