//! `changelint extract`

use std::path::PathBuf;

use super::Status;
use super::args::Global;
use super::check::{note_encoding, write_document};
use super::console::Console;
use crate::failure::Failure;
use crate::lint::Parsed;
use crate::{discover, extract, input};

#[derive(clap::Args)]
pub(super) struct ExtractArgs {
    /// A version such as 1.2.0 or v1.2.0, or `latest`, or `unreleased`
    version: String,
    /// The changelog, or - for standard input [default: the one nearest the current folder]
    file: Option<PathBuf>,
}

pub(super) fn run(global: &Global, args: &ExtractArgs, console: &mut Console) -> Result<Status, Failure> {
    let mut configs = global.configs()?;
    let file = args.file.clone().or_else(|| discover::main_changelog(&mut configs)).ok_or_else(|| {
        Failure::Other(format!("no changelog found; looked for {}; name one after the version", discover::NAMES))
    })?;
    let settings = configs.for_file(&file)?.settings_for(&file)?;
    let source = input::read_changelog(&file)?;
    note_encoding(&file, source.encoding, console);
    let parsed = Parsed::new(&source.text, &settings).map_err(|error| Failure::in_file(&file, error))?;
    let notes = extract::notes(&source.text, &parsed, &args.version).map_err(|error| Failure::in_file(&file, error))?;
    write_document(&notes, console)?;
    Ok(Status::Clean)
}
