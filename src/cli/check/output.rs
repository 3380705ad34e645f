//! Where the report of `check` goes, and in which format.

use std::io::Write;

use crate::cli::console::Console;
use crate::failure::Failure;
use crate::report::{self, FileReport, Format};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(in crate::cli) struct OutputArgs {
    /// How to print the findings
    #[arg(long, value_name = "FORMAT", default_value = "pretty")]
    format: Format,
    /// Count the findings of each rule
    #[arg(long)]
    statistics: bool,
}

impl OutputArgs {
    /// Whether a program will parse the whole output, and so needs some even when nothing could be checked.
    pub fn is_document(&self) -> bool {
        !matches!(self.format, Format::Pretty | Format::Concise)
    }
}

/// `remarks` are sentences for the end of the summary, each with a space before it.
pub(super) fn write(
    args: &OutputArgs,
    files: &[FileReport],
    remarks: &str,
    console: &mut Console,
) -> Result<(), Failure> {
    report::write(args.format, files, console.is_colored, console)?;
    let statistics = if args.statistics { report::statistics(files) } else { String::new() };
    let summary = report::summary(files) + remarks;
    if args.format == Format::Pretty {
        writeln!(console, "{statistics}{summary}")?;
    } else {
        // Standard output holds nothing but what programs read.
        console.flush()?;
        statistics.lines().chain((!remarks.is_empty()).then_some(summary.as_str())).for_each(|line| console.note(line));
    }
    Ok(())
}
