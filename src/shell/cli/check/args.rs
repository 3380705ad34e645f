//! The flags of `check`.

use std::path::PathBuf;

use super::output::OutputArgs;
use crate::finding::Safety;
use crate::settings::FailOn;
use crate::shell::cli::global::one_of;
use crate::shell::config::PullRequest;
use crate::shell::project::facts::Request;
use crate::shell::project::history::HistoryRequest;
use crate::shell::snapshot::BaseRevision;

#[derive(clap::Args)]
pub(in crate::shell::cli) struct CheckArgs {
    /// Files, folders to search, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Run only these rules or groups
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub select: Vec<String>,
    /// Do not run these rules or groups
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    pub ignore: Vec<String>,
    /// The least severity that makes the exit status 1 [default: warning, or `fail-on` in the configuration]
    #[arg(long, value_name = "SEVERITY", value_parser = one_of(&FailOn::NAMED))]
    pub fail_on: Option<FailOn>,
    /// Skip a named file too, if the configuration excludes it or it is a page such as release-process.md
    #[arg(long)]
    pub force_exclude: bool,
    /// In a hook: the paths are the changed changelogs, which may be none, and the changed fragments are added
    #[arg(long)]
    pub hook: bool,
    /// The path that standard input stands for, in findings and in finding its configuration
    #[arg(long, value_name = "PATH")]
    pub stdin_filename: Option<PathBuf>,
    /// Check the release note in a pull request's description; - is standard input
    #[arg(long, value_name = "FILE", group = "entries", conflicts_with_all = ["write_baseline", "release"])]
    pub pr_body: Option<PathBuf>,
    #[command(flatten)]
    pub change: ChangeArgs,
    #[command(flatten)]
    pub repository: RepositoryArgs,
    #[command(flatten)]
    pub fixes: FixArgs,
    #[command(flatten)]
    pub baseline: BaselineArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl CheckArgs {
    pub(super) fn request(&self) -> Request<'_> {
        let RepositoryArgs { history, release } = &self.repository;
        let ChangeArgs { require_entry, pr, author, labels, title, .. } = &self.change;
        let author = author.as_deref().map(|name| name.trim_start_matches('@')).filter(|name| !name.is_empty());
        Request {
            pull_request: PullRequest { number: *pr, author, labels, title: title.as_deref() },
            requires_entry: *require_entry,
            history: HistoryRequest {
                whole_history: *history,
                release: release.as_ref().map(Option::as_deref),
                paths: &self.paths,
            },
        }
    }

    /// The files and folders in which a deletion counts. A hook is handed no file that is gone.
    pub(super) fn scope(&self) -> Vec<PathBuf> {
        let is_everything =
            self.hook || self.covers_every_package() || (self.paths.is_empty() && self.stdin_filename.is_none());
        if is_everything { vec![".".into()] } else { self.paths.clone() }
    }

    /// Whether the paths are only what pre-commit handed over. Those are changed files, and a changelog that lacks its
    /// entry is just what has not changed.
    pub(super) fn covers_every_package(&self) -> bool {
        self.change.pre_commit && self.change.require_entry && self.force_exclude
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Only what is new", group = clap::ArgGroup::new("entries").multiple(true))]
pub(in crate::shell::cli) struct ChangeArgs {
    /// Report only the findings that the merge base of REV and HEAD did not have
    #[arg(long, value_name = "REV", groups = ["base", "entries"])]
    since: Option<String>,
    /// Check the index, and report only the findings that HEAD does not have
    #[arg(long, groups = ["base", "entries"])]
    staged: bool,
    /// In a hook of pre-commit: check the push or the range that it names, or else as --staged
    #[arg(long, groups = ["base", "entries"])]
    pre_commit: bool,
    /// Fail a change that adds no entry
    #[arg(long, requires = "entries")]
    pub require_entry: bool,
    /// The number of the pull request, which its new entries are to cite
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub pr: Option<u64>,
    /// The handle of its author, for --require-entry and --fix
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    author: Option<String>,
    /// One of its labels, for --require-entry; repeat it for each
    #[arg(long = "label", value_name = "NAME", allow_hyphen_values = true)]
    labels: Vec<String>,
    /// Its title, from which a missing entry is made. It may also excuse the entry, or show a revert
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The repository's tags as `git ls-remote --tags` lists them, for a clone that lacks them
    #[arg(long, value_name = "FILE", requires = "base")]
    pub tags: Option<PathBuf>,
}

impl ChangeArgs {
    pub(super) fn base(&self) -> Option<BaseRevision> {
        let since = self.since.clone().map(BaseRevision::Since);
        since
            .or(self.staged.then_some(BaseRevision::Staged))
            .or_else(|| self.pre_commit.then(BaseRevision::of_pre_commit))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Against the repository")]
pub(in crate::shell::cli) struct RepositoryArgs {
    /// Also compare the releases with git's tags, and find the pull requests that entries do not cite
    #[arg(long)]
    history: bool,
    /// Check only the release VERSION, and that it is ready to be tagged; it may be a tag's name [default: the manifest's version]
    #[arg(long, value_name = "VERSION", conflicts_with = "write_baseline")]
    release: Option<Option<String>>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Fixes", group = clap::ArgGroup::new("fixing").multiple(true))]
pub(in crate::shell::cli) struct FixArgs {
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
pub(in crate::shell::cli) struct BaselineArgs {
    /// Record today's findings in changelint-baseline.toml, so that later runs report only others
    #[arg(long, conflicts_with_all = ["base", "fixing", "no_baseline", "stdin_filename"])]
    pub write_baseline: bool,
    /// Report the findings in the baseline too
    #[arg(long)]
    pub no_baseline: bool,
}
