//! The flags of `check`.

use std::path::PathBuf;

use super::output::OutputArgs;
use crate::finding::{Safety, Severity};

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
    pub change: ChangeArgs,
    #[command(flatten)]
    pub fixes: FixArgs,
    #[command(flatten)]
    pub baseline: BaselineArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Only what is new")]
pub(in crate::cli) struct ChangeArgs {
    /// Report only the findings that the merge base of REV and HEAD did not have
    #[arg(long, value_name = "REV", group = "base")]
    since: Option<String>,
    /// Check the index, and report only the findings that HEAD does not have
    #[arg(long, group = "base")]
    staged: bool,
    /// As --since $PRE_COMMIT_FROM_REF if that is set, and otherwise as --staged
    #[arg(long, group = "base")]
    pre_commit: bool,
    /// Fail a change that adds no entry
    #[arg(long, requires = "base")]
    pub require_entry: bool,
    /// The number of the pull request, for --require-entry and --fix
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub pr: Option<u64>,
    /// The handle of its author, for --require-entry and --fix
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    author: Option<String>,
    /// One of its labels, for --require-entry; repeat it for each
    #[arg(long = "label", value_name = "NAME", allow_hyphen_values = true)]
    pub labels: Vec<String>,
}

/// What a changelog is compared with.
pub(super) enum Base {
    Since(String),
    Staged,
}

impl ChangeArgs {
    pub(super) fn base(&self) -> Option<Base> {
        let from_hook = self.pre_commit.then(|| std::env::var("PRE_COMMIT_FROM_REF").ok()).flatten();
        let since = self.since.clone().or(from_hook.filter(|revision| !revision.is_empty()));
        since.map(Base::Since).or((self.staged || self.pre_commit).then_some(Base::Staged))
    }

    pub fn author(&self) -> Option<&str> {
        self.author.as_deref().map(|name| name.trim_start_matches('@')).filter(|name| !name.is_empty())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Fixes", group = clap::ArgGroup::new("fixing").multiple(true))]
pub(in crate::cli) struct FixArgs {
    /// Apply the safe fixes
    #[arg(long, group = "fixing")]
    fix: bool,
    /// Print the fixes as a patch, and write nothing
    #[arg(long, group = "fixing")]
    pub diff: bool,
    /// With --fix or --diff, also apply the fixes that guess
    #[arg(long, requires = "fixing")]
    unsafe_fixes: bool,
}

impl FixArgs {
    /// The least safe fixes that are wanted, if any are.
    pub fn allowed(&self) -> Option<Safety> {
        (self.fix || self.diff).then_some(if self.unsafe_fixes { Safety::Unsafe } else { Safety::Safe })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Old findings")]
pub(in crate::cli) struct BaselineArgs {
    /// Record today's findings in changelint-baseline.toml, so that later runs report only others
    #[arg(long, conflicts_with_all = ["base", "fixing", "no_baseline", "stdin_filename"])]
    pub write_baseline: bool,
    /// Report the findings in the baseline too
    #[arg(long)]
    pub no_baseline: bool,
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
