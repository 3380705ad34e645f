//! `changelint extract`

use std::path::PathBuf;

use super::console::{Console, Status, write_document};
use super::global::{Global, LoadedFile};
use crate::lint::release_notes as extract;
use crate::shell::error::RunError;
use crate::shell::files::version_in_name;
use crate::shell::project::Project;
use crate::shell::project::history::changelog_of_tag;

#[derive(clap::Args)]
pub(super) struct ExtractArgs {
    /// A version such as 1.2.0, a tag such as v1.2.0 or kettle-v1.2.0, `latest`, or `unreleased`
    version: String,
    /// The changelog, or - for standard input [default: that of the tag's package, or the one nearest the current folder]
    file: Option<PathBuf>,
}

pub(super) fn run(global: &Global, args: &ExtractArgs, console: &mut Console) -> Result<Status, RunError> {
    let configs = global.configs()?;
    let project = Project::new(&configs);
    let found = match args.file {
        Some(_) => None,
        None if args.version.eq_ignore_ascii_case("latest") => {
            project.main_changelog(|it| it.latest_release().is_some())
        }
        None => changelog_of_tag(&args.version, &project)?,
    };
    let LoadedFile { target, file, parsed } = LoadedFile::read(args.file.as_deref(), found, &project)?;
    let notes = extract::notes(&file.source.text, &parsed, version_in_name(&target.path), &args.version)
        .map_err(|error| RunError::in_file(&target.path, error))?;
    write_document(&notes, console)?;
    Ok(Status::Clean)
}
