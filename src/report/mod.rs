//! The output formats, one to a file. Knows no particular rule.

mod concise;
mod escape;
mod json;
mod pretty;
mod snippet;
mod summary;

pub(crate) use escape::printable;
pub(crate) use pretty::write_settings_error;
pub(crate) use summary::{statistics, summary};

use std::io::{self, Write};
use std::path::PathBuf;

use crate::finding::Finding;

/// The findings in one file.
pub(crate) struct FileReport {
    /// As the user named it, or as a search found it.
    pub path: PathBuf,
    /// What the findings' spans count in. It may be empty if there are none.
    pub text: String,
    /// In the order of the text.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// The source line, with the fault underlined
    #[default]
    Pretty,
    /// One line for each finding
    Concise,
    /// A versioned document with full spans
    Json,
}

/// `files` must be sorted by path.
pub(crate) fn write(format: Format, files: &[FileReport], is_colored: bool, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Pretty => pretty::write(files, is_colored, out),
        Format::Concise => concise::write(files, out),
        Format::Json => json::write(files, out),
    }
}

/// The files that have findings. Indexing the lines of the others would be wasted.
fn faulty(files: &[FileReport]) -> impl Iterator<Item = &FileReport> {
    files.iter().filter(|file| !file.findings.is_empty())
}
