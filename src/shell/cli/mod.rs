//! The command line: a thin shell over the rest.

mod args;
mod check;
mod console;
mod extract;
mod global;
mod init;
mod inspect;
pub(super) mod manual;
mod rules;

use std::io::Write;
use std::process::ExitCode;

use clap::CommandFactory;

use super::error::RunError;
use super::server::{self, Exit};
use args::{Args, Command};
use console::{Console, Status};

/// Runs the `changelint` command with the arguments of this process.
pub fn run() -> ExitCode {
    let args = Args::read();
    let mut console = Console::new(args.global.color);
    let outcome =
        dispatch(args, &mut console).and_then(|status| console.flush().map(|()| status).map_err(RunError::from));
    ExitCode::from(outcome.unwrap_or_else(|failure| console.report(&failure)) as u8)
}

fn dispatch(Args { global, command, check }: Args, console: &mut Console) -> Result<Status, RunError> {
    match command.unwrap_or(Command::Check(Box::new(check))) {
        Command::Check(args) => check::run(&global, &args, console),
        Command::Rules => rules::list(&global, console),
        Command::Explain { rule } => rules::explain(&global, &rule, console),
        Command::Schema { kind } => rules::schema(kind, console),
        Command::TestRules => rules::test(&global, console),
        Command::Inspect { file, nodes } => inspect::run(&global, &file, nodes, console),
        Command::Init { file } => init::run(&global, file.as_deref(), console),
        Command::Extract(args) => extract::run(&global, &args, console),
        Command::Server { .. } => match server::run(global.config.as_deref(), global.flags())? {
            Exit::AfterShutdown => Ok(Status::Clean),
            // The protocol asks for status 1.
            Exit::WithoutShutdown => Ok(Status::Findings),
        },
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "changelint", &mut script);
            console.write_all(&script)?;
            Ok(Status::Clean)
        }
    }
}
