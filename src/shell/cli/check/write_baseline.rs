//! `changelint check --write-baseline`

use std::io::Write;

use rayon::prelude::*;

use crate::facts::Facts;
use crate::lint::Subject;
use crate::lint::baseline::Record;
use crate::shell::cli::console::Console;
use crate::shell::cli::status::Status;
use crate::shell::error::RunError;
use crate::shell::files::shown;
use crate::shell::project::{Baselines, Target};
use crate::shell::report::counted;
use crate::text::printable;

/// A file that cannot be checked keeps what the baseline says of it.
pub(super) fn run(targets: &[Target], mut failures: Vec<RunError>, console: &mut Console) -> Result<Status, RunError> {
    if targets.iter().any(|target| target.is_standard_input) {
        return Err(RunError::Other("--write-baseline needs files, and cannot read standard input".into()));
    }
    let records: Vec<_> = targets.par_iter().map(record).collect();
    let mut baselines = Baselines::default();
    for (target, record) in targets.iter().zip(records) {
        match record {
            Ok(record) => baselines.update(target, record)?,
            Err(failure) => failures.push(failure),
        }
    }
    let status = failures.iter().map(|failure| console.report(failure)).max();
    for (path, count) in baselines.write()? {
        writeln!(console, "Recorded {} in {}.", counted(count, "finding"), printable(&shown(&path)))?;
    }
    Ok(status.unwrap_or(Status::Clean))
}

fn record(target: &Target) -> Result<Record, RunError> {
    let source = target.read()?;
    let record = |facts| {
        Record::of(&source.text, Subject { facts, ..target.subject() })
            .map_err(|error| RunError::in_file(&target.path, error))
    };
    let (mut own, plain) = (record(&target.facts)?, Facts::default());
    // The history's findings take the place of some that a plain check has.
    if target.facts.history.is_consulted() {
        own.counts.append(&mut record(&plain)?.counts);
    }
    Ok(own)
}
