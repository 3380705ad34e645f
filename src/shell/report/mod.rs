//! The output formats, one to a file. Knows no particular rule.

mod concise;
mod excerpt;
mod fingerprint;
mod github;
mod gitlab;
mod json;
mod json_stream;
mod junit;
mod markdown;
mod patch;
mod pretty;
mod rdjsonl;
mod sarif;
mod snippet;
mod summary;

pub(crate) use patch::unified_diff;
pub(crate) use pretty::write_settings_error;
pub(crate) use summary::{counted, statistics, summary};

use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use self::excerpt::Passages;
use crate::finding::Finding;
use crate::rule::RuleDefinition;
use crate::text::{Lines, Source, Unit, printable};

/// The findings in one file.
pub(crate) struct FileReport {
    /// As the user named it, or as a search found it.
    pub path: PathBuf,
    /// The text that the findings' spans count in. Only the lines near them are as in the file.
    lines: Lines<'static>,
    passages: Passages,
    /// In the order of the text.
    pub findings: Vec<Finding>,
    /// What precedes the text in the file. Absent if that cannot be patched.
    mark: Option<&'static str>,
    /// One that would mend the findings.
    new_file: Option<NewFile>,
}

pub(crate) struct NewFile {
    pub path: PathBuf,
    pub text: String,
}

impl FileReport {
    pub fn new(path: PathBuf, source: Source, mut findings: Vec<Finding>) -> Self {
        let (mark, (text, passages)) = (source.utf8_mark(), Passages::keep(source.text, &mut findings));
        Self { path, lines: Lines::new(text, Unit::Character), passages, findings, mark, new_file: None }
    }

    pub fn with_new_file(self, new_file: Option<NewFile>) -> Self {
        Self { new_file, ..self }
    }

    /// Each finding, with its corrected lines unless the next one that has any repeats them.
    fn with_corrections(&self) -> impl Iterator<Item = (&Finding, Option<&str>)> {
        self.findings.iter().enumerate().map(|(index, finding)| {
            let next = || self.findings[index + 1..].iter().find_map(|it| it.corrected.as_deref());
            (finding, finding.corrected.as_deref().filter(|&lines| Some(lines) != next()))
        })
    }

    fn has_path(&self) -> bool {
        is_path(&self.path)
    }
}

/// Standard input has only a label, such as `<description>`, and lies in no folder.
fn is_path(name: &Path) -> bool {
    !matches!(name.as_os_str().as_encoded_bytes(), [b'<', .., b'>'])
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum OutputFormat {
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
    /// reviewdog's diagnostics, with suggestions
    Rdjsonl,
}

/// The findings whose corrected lines a format shows. Working those out takes further checks of the whole file.
#[derive(Clone, Copy)]
pub(crate) enum Corrections {
    /// Those whose fix composes an entry or a heading, which is always tried.
    Composed,
    /// Also all that a change or a description brings.
    New,
    All,
}

impl OutputFormat {
    pub fn corrections(self) -> Corrections {
        match self {
            Self::Concise | Self::Sarif | Self::Gitlab => Corrections::Composed,
            Self::Pretty | Self::Json | Self::Github | Self::Junit => Corrections::New,
            Self::Markdown | Self::Rdjsonl => Corrections::All,
        }
    }
}

/// What a format may need besides the findings.
pub(crate) struct ReportContext<'c> {
    pub is_colored: bool,
    /// That of the terminal, in columns.
    pub width: Option<usize>,
    /// What the change does to the checks themselves.
    pub notes: &'c [String],
    /// Sentences for the end of the summary, each with a space before it.
    pub remarks: &'c str,
    /// The rules that can be described.
    pub rules: &'c [&'c RuleDefinition],
    /// Gives a file's path from the root of the repository, which is how CI services name it.
    pub locate: &'c dyn Fn(&Path) -> PathBuf,
}

impl ReportContext<'_> {
    fn path_of(&self, file: &FileReport) -> PathBuf {
        if file.has_path() { (self.locate)(&file.path) } else { file.path.clone() }
    }

    fn place_of(&self, file: &FileReport) -> String {
        String::from_utf8_lossy(&with_slashes(&self.path_of(file))).into_owned()
    }

    /// Its place, unless it is standard input or lies outside the repository.
    fn place_in_repository(&self, path: &Path) -> Option<String> {
        let place = Some((self.locate)(path)).filter(|place| is_path(path) && place.is_relative())?;
        Some(String::from_utf8_lossy(&with_slashes(&place)).into_owned())
    }
}

/// `files` must be sorted by path.
pub(crate) fn write(
    format: OutputFormat,
    files: &[FileReport],
    context: &ReportContext<'_>,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        OutputFormat::Pretty => pretty::write(files, context, out),
        OutputFormat::Concise => concise::write(files, out),
        OutputFormat::Json => json::write(files, out),
        OutputFormat::Github => github::write(files, context, out),
        OutputFormat::Sarif => sarif::write(files, context, out),
        OutputFormat::Gitlab => gitlab::write(files, context, out),
        OutputFormat::Junit => junit::write(files, context, out),
        OutputFormat::Markdown => markdown::write(files, context, out),
        OutputFormat::Rdjsonl => rdjsonl::write(files, context, out),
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
    [Some(finding.message.clone()), evidence, help]
        .into_iter()
        .flatten()
        .chain(correction(finding.corrected.as_deref()))
        .map(|line| printable(&line))
}

/// The lines to write in place of those at fault, after one that says so.
fn correction(corrected: Option<&str>) -> impl Iterator<Item = String> {
    let lines = corrected.into_iter().flat_map(str::lines).map(|line| format!("  {line}").trim_end().to_owned());
    corrected.map(|_| "write:".to_owned()).into_iter().chain(lines)
}

/// The bytes of `path`, with the same separator on every platform.
fn with_slashes(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_encoded_bytes().iter();
    bytes.map(|&byte| if char::from(byte) == MAIN_SEPARATOR { b'/' } else { byte }).collect()
}
