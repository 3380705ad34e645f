//! `changelint check`

mod args;
mod output;
mod targets;

pub(super) use args::CheckArgs;

use rayon::prelude::*;

use super::Status;
use super::args::Global;
use super::console::Console;
use crate::config::Configs;
use crate::failure::Failure;
use crate::lint::lint;
use crate::report::FileReport;
use crate::settings::Flags;
use crate::source::Encoding;
use targets::Target;

pub(super) fn run(global: &Global, args: &CheckArgs, console: &mut Console) -> Result<Status, Failure> {
    let flags = Flags { select: args.select.clone(), ignore: args.ignore.clone(), ..global.flags() };
    let mut configs = Configs::new(global.config.as_deref(), flags)?;
    let (targets, mut failures) = targets::collect(args, &mut configs)?;
    // Starting threads costs more than a small file takes.
    let outcomes: Vec<_> =
        if targets.len() > 1 { targets.par_iter().map(check).collect() } else { targets.iter().map(check).collect() };
    let mut files = Vec::new();
    for outcome in outcomes {
        match outcome {
            Ok((file, encoding)) => {
                if encoding == Encoding::Windows1252 {
                    console.note(&format!(
                        "note: {}: not valid UTF-8, so it was read as Windows-1252",
                        file.path.display()
                    ));
                }
                files.push(file);
            }
            Err(failure) => failures.push(failure),
        }
    }
    let failed = failures.iter().map(|failure| console.report(failure)).max();
    if failed.is_none() || !files.is_empty() || args.output.is_document() {
        output::write(&args.output, &files, "", console)?;
    }
    let fails = files.iter().flat_map(|file| &file.findings).any(|finding| args.fail_on.covers(finding.severity));
    Ok(failed.unwrap_or(if fails { Status::Findings } else { Status::Clean }))
}

fn check(target: &Target) -> Result<(FileReport, Encoding), Failure> {
    let source = target.read()?;
    let findings = lint(&source.text, &target.settings).map_err(|error| Failure::in_file(&target.path, error))?;
    let text = if findings.is_empty() { String::new() } else { source.text };
    Ok((FileReport { path: target.path.clone(), text, findings }, source.encoding))
}
