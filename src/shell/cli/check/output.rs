//! Where the report of `check` goes, and where its fixes do: into the file, to standard output, or into a patch.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::job::FixedFile;
use crate::lint::Applied;
use crate::shell::cli::console::{Console, write_document};
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, create, link_in_working_tree, replace, repository_root, slashed};
use crate::shell::project::Target;
use crate::shell::report::{self, FileReport, NewFile, OutputFormat, ReportContext, unified_diff};
use crate::text::{abridged, difference, printable};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(in crate::shell::cli) struct OutputArgs {
    /// How to print the findings
    #[arg(long, value_name = "FORMAT", default_value = "pretty")]
    pub format: OutputFormat,
    /// Write the findings to this file, and print only the summary
    #[arg(long, value_name = "FILE", conflicts_with_all = ["diff", "write_baseline"])]
    output: Option<PathBuf>,
    /// Give each finding's place as it is in REV, such as the head of a pull request whose trial merge is checked out
    #[arg(long, value_name = "REV", conflicts_with_all = ["fixing", "write_baseline"])]
    pub positions_in: Option<String>,
    /// Count the findings of each rule
    #[arg(long)]
    statistics: bool,
}

impl OutputArgs {
    /// Whether a program will parse the whole output, and so needs some even when nothing could be checked.
    pub fn is_document(&self) -> bool {
        matches!(self.format, OutputFormat::Json | OutputFormat::Sarif | OutputFormat::Gitlab | OutputFormat::Junit)
    }

    pub fn is_redirected(&self) -> bool {
        self.output.is_some()
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }
}

/// `remarks` are sentences for the end of the summary, each with a space before it.
pub(super) fn write(
    args: &OutputArgs,
    files: &[FileReport],
    notes: &[String],
    remarks: &str,
    configs: &ConfigCache,
    console: &mut Console,
) -> Result<(), RunError> {
    let mut projects = files.iter().map(|file| configs.for_file(&file.path)).collect::<Result<Vec<_>, _>>()?;
    projects.dedup_by(|one, other| Arc::ptr_eq(one, other));
    let root = repository_root();
    let context = ReportContext {
        is_colored: console.is_colored && args.file().is_none(),
        width: console.width().filter(|_| args.file().is_none()),
        notes,
        remarks,
        rules: &projects.iter().flat_map(|project| project.registry.rules()).map(Arc::as_ref).collect::<Vec<_>>(),
        locate: &|path| {
            let path = absolute(path);
            path.strip_prefix(&root).unwrap_or(&path).to_owned()
        },
    };
    let write_report = |out: &mut dyn Write| report::write(args.format, files, &context, out);
    match args.file() {
        Some(path) => write_file(path, files, write_report)?,
        None => write_report(console)?,
    }
    let statistics = if args.statistics { report::statistics(files) } else { String::new() };
    let summary = report::summary(files) + &printable(remarks);
    let notes: String = notes.iter().map(|note| format!("note: {}\n", printable(note))).collect();
    if args.format == OutputFormat::Pretty || args.file().is_some() {
        writeln!(console, "{statistics}{notes}{summary}")?;
    } else {
        // Standard output holds nothing but what programs read.
        console.flush()?;
        statistics
            .lines()
            .chain(notes.lines())
            .chain((!remarks.is_empty()).then_some(summary.as_str()))
            .for_each(|line| console.note(line));
    }
    Ok(())
}

fn write_file(
    path: &Path,
    checked: &[FileReport],
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), RunError> {
    if let Some(link) = link_in_working_tree(path) {
        let cause = "a pull request could point this link anywhere, so --output does not write through it";
        return Err(RunError::in_file(link, cause));
    }
    if let Ok(real) = fs::canonicalize(path)
        && checked.iter().any(|file| fs::canonicalize(&file.path).is_ok_and(|changelog| changelog == real))
    {
        return Err(RunError::in_file(path, "--output would overwrite this changelog"));
    }
    let attempt = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut out = BufWriter::new(File::create(path)?);
        write(&mut out)?;
        out.flush()
    };
    attempt().map_err(|error| RunError::in_file(path, format_args!("cannot write the report: {error}")))
}

/// The most characters of an edit that are listed.
const LONGEST_QUOTE: usize = 60;

/// Replaces the file and lists the fixes. The text of standard input goes to standard output, fixed or not.
pub(super) fn save(target: &Target, fixed_file: &FixedFile, console: &mut Console) -> Result<(), RunError> {
    let FixedFile { source, text, applied } = fixed_file;
    if target.is_standard_input {
        console.write_all(&source.encode(text))?;
    } else if !applied.is_empty() {
        replace(&target.path, &target.bounds, &source.encode(&source.text), &source.encode(text))?;
    }
    for Applied { rule, line, removed, inserted, .. } in applied {
        console.note(&format!("{}:{line}: fixed {rule}: {}", target.path.display(), edit(removed, inserted)));
    }
    Ok(())
}

pub(super) fn write_patch(path: &Path, fixed_file: &FixedFile, console: &mut Console) -> Result<(), RunError> {
    if fixed_file.applied.is_empty() {
        return Ok(());
    }
    // With its byte order mark, so that the patch applies.
    let stored = |text: &str| String::from_utf8(fixed_file.source.encode(text)).unwrap_or_else(|_| text.to_owned());
    let (before, after) = (stored(&fixed_file.source.text), stored(&fixed_file.text));
    write_document(&unified_diff(&name_in_patch(path), Some(&before), &after), console)
}

pub(super) fn create_file(file: &NewFile, is_patch: bool, console: &mut Console) -> Result<(), RunError> {
    if is_patch {
        return write_document(&unified_diff(&name_in_patch(&file.path), None, &file.text), console);
    }
    create(&file.path, file.text.as_bytes())?;
    console.note(&format!("created {}", file.path.display()));
    Ok(())
}

fn name_in_patch(path: &Path) -> String {
    slashed(path.strip_prefix(".").unwrap_or(path))
}

fn edit(removed: &str, inserted: &str) -> String {
    // A fix that makes two edits has all the lines between them on both sides.
    let is_long = removed.contains('\n') && inserted.contains('\n');
    let (removed, inserted) = if is_long { difference(removed, inserted) } else { (removed, inserted) };
    match (quoted(removed), quoted(inserted)) {
        (removed, inserted) if inserted == "``" => format!("removed {removed}"),
        (removed, inserted) if removed == "``" => format!("added {inserted}"),
        (removed, inserted) => format!("{removed} -> {inserted}"),
    }
}

fn quoted(text: &str) -> String {
    format!("`{}`", abridged(text.trim_matches(['\n', '\r']), LONGEST_QUOTE))
}
