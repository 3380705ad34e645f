//! The commands.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::check::CheckArgs;
use super::extract::ExtractArgs;
use super::global::Global;
use super::rules::FileKind;

/// Checks changelogs for missing links, malformed authors, typos and bad headings
///
/// Without a command, it checks the current folder.
#[derive(Parser)]
#[command(name = "changelint", version, after_help = "Exit status: 0 clean, 1 findings, 2 the run itself failed.")]
pub(super) struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub check: CheckArgs,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Check changelogs
    Check(Box<CheckArgs>),
    /// List the rules
    Rules,
    /// Print a rule's documentation
    Explain {
        /// The rule's name, such as pr-link-missing
        rule: String,
    },
    /// Show the convention that a changelog follows
    Inspect {
        /// The changelog, or - for standard input
        file: PathBuf,
        /// Also show the nodes and fields that a rule can use
        #[arg(long)]
        nodes: bool,
    },
    /// Run the examples of the built-in rules and of your own
    TestRules,
    /// Write a changelint.toml that pins what the project's changelog does
    Init {
        /// The changelog to learn from [default: the one nearest the current folder]
        file: Option<PathBuf>,
    },
    /// Print the notes of one release
    Extract(ExtractArgs),
    /// Run the language server on standard input and output
    Server {
        /// Changes nothing; some editors pass it to every server
        #[arg(long)]
        stdio: bool,
    },
    /// Print a JSON Schema, with which an editor completes and checks your TOML
    Schema {
        /// The file that it describes
        #[arg(value_enum, default_value_t = FileKind::Config)]
        kind: FileKind,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Args {
    /// The arguments of this process. On a mistake in them, it says so and exits.
    pub fn read() -> Self {
        let mut command = Self::command();
        let matches = command.get_matches_mut();
        // clap's `args_conflicts_with_subcommands` would refuse the global flags too.
        let is_misplaced = |argument: &&Arg| {
            !argument.is_global_set()
                && matches.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let misplaced = command.get_arguments().find(is_misplaced).map(Arg::to_string);
        if let Some((name, argument)) = matches.subcommand_name().zip(misplaced) {
            let message = format!("`{argument}` cannot stand before `{name}`; write the command first");
            command.error(ErrorKind::ArgumentConflict, message).exit();
        }
        Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    }
}
