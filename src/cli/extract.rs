//! `changelint extract`

use std::path::PathBuf;

use super::Status;
use super::args::Global;
use super::console::Console;
use super::document::write_document;
use super::opened::Opened;
use crate::extract;
use crate::failure::Failure;

#[derive(clap::Args)]
pub(super) struct ExtractArgs {
    /// A version such as 1.2.0 or v1.2.0, or `latest`, or `unreleased`
    version: String,
    /// The changelog, or - for standard input [default: the one nearest the current folder]
    file: Option<PathBuf>,
}

pub(super) fn run(global: &Global, args: &ExtractArgs, console: &mut Console) -> Result<Status, Failure> {
    let opened = Opened::read(args.file.as_deref(), &mut global.configs()?, console)?;
    let notes = extract::notes(&opened.text, &opened.parse()?, &args.version)
        .map_err(|error| Failure::in_file(&opened.path, error))?;
    write_document(&notes, console)?;
    Ok(Status::Clean)
}
