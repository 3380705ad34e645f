//! `changelint schema`. A test generates the schemas from the code, so the binary needs no generator.

use std::io::Write;

use clap::ValueEnum;

use super::console::Console;
use super::status::Status;
use crate::shell::error::RunError;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum FileKind {
    /// changelint.toml
    Config,
    /// A file in a rule folder
    Rule,
}

pub(super) fn run(kind: FileKind, console: &mut Console) -> Result<Status, RunError> {
    console.write_all(match kind {
        FileKind::Config => include_bytes!("../../../schemas/config.json"),
        FileKind::Rule => include_bytes!("../../../schemas/rule.json"),
    })?;
    Ok(Status::Clean)
}
