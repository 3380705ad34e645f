//! The output formats, one to a file. Knows no particular rule.

mod concise;
mod escape;
mod fingerprint;
mod github;
mod gitlab;
mod json;
mod json_stream;
mod junit;
mod markdown;
mod pretty;
mod sarif;
mod snippet;
mod summary;
mod window;

pub(crate) use escape::printable;
pub(crate) use pretty::write_settings_error;
pub(crate) use summary::{counted, statistics, summary};

use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::finding::Finding;
use crate::rule::Definition;
use crate::source::{Lines, Unit, next_line_end};

/// The findings in one file.
pub(crate) struct FileReport {
    /// As the user named it, or as a search found it.
    pub path: PathBuf,
    /// The text that the findings' spans count in, up to the last line that they need.
    lines: Lines<'static>,
    /// In the order of the text.
    pub findings: Vec<Finding>,
}

impl FileReport {
    pub fn new(path: PathBuf, mut text: String, findings: Vec<Finding>) -> Self {
        let ends =
            findings.iter().flat_map(|it| [Some(it.span), it.evidence().map(|it| it.span), it.fix().map(|it| it.span)]);
        let needed = ends.flatten().map(|span| span.end()).max().map_or(0, |end| next_line_end(text.as_bytes(), end));
        text.truncate(needed);
        text.shrink_to_fit();
        Self { path, lines: Lines::new(text, Unit::Character), findings }
    }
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
    /// Annotations in GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// GitLab's Code Quality report
    Gitlab,
    /// JUnit XML
    Junit,
    /// Markdown, for a step summary
    Markdown,
}

/// What a format may need besides the findings.
pub(crate) struct Context<'c> {
    pub is_colored: bool,
    /// Sentences for the end of the summary, each with a space before it.
    pub remarks: &'c str,
    /// The rules that can be described.
    pub rules: &'c [&'c Definition],
    /// Gives a file's path from the root of the repository, which is how CI services name it.
    pub locate: &'c dyn Fn(&Path) -> PathBuf,
}

impl Context<'_> {
    fn place_of(&self, file: &FileReport) -> String {
        String::from_utf8_lossy(&with_slashes(&(self.locate)(&file.path))).into_owned()
    }
}

/// `files` must be sorted by path.
pub(crate) fn write(
    format: Format,
    files: &[FileReport],
    context: &Context<'_>,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Pretty => pretty::write(files, context.is_colored, out),
        Format::Concise => concise::write(files, out),
        Format::Json => json::write(files, out),
        Format::Github => github::write(files, context, out),
        Format::Sarif => sarif::write(files, context, out),
        Format::Gitlab => gitlab::write(files, context, out),
        Format::Junit => junit::write(files, context, out),
        Format::Markdown => markdown::write(files, context, out),
    }
}

fn faulty(files: &[FileReport]) -> impl Iterator<Item = &FileReport> {
    files.iter().filter(|file| !file.findings.is_empty())
}

/// All that a finding has to say, in printable lines, for the formats that cannot show the source.
fn paragraphs(finding: &Finding, lines: &Lines<'_>) -> impl Iterator<Item = String> {
    let evidence = finding
        .evidence()
        .map(|label| format!("see line {}: {}", lines.position(label.span.start()).line, label.message));
    let help = finding.help().map(|help| format!("help: {help}"));
    [Some(finding.message.clone()), evidence, help].into_iter().flatten().map(|line| printable(&line))
}

/// The bytes of `path`, with the same separator on every platform.
fn with_slashes(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    bytes.map(|&byte| if char::from(byte) == MAIN_SEPARATOR { b'/' } else { byte }).collect()
}
