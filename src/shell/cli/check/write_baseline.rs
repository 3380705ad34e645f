//! `changelint check --write-baseline`

use std::io::Write;

use rayon::prelude::*;

use crate::facts::Facts;
use crate::lint::baseline::Record;
use crate::shell::cli::console::{Console, Status};
use crate::shell::error::RunError;
use crate::shell::files::shown;
use crate::shell::project::{Baselines, Loader, Project, Target};
use crate::shell::report::counted;
use crate::text::printable;

/// A file that cannot be checked keeps what the baseline says of it.
pub(super) fn run(
    targets: &[Target],
    facts: &[Facts],
    project: &Project<'_>,
    mut failures: Vec<RunError>,
    console: &mut Console,
) -> Result<Status, RunError> {
    if targets.iter().any(|target| target.is_standard_input) {
        return Err(RunError::Other("--write-baseline needs files, and cannot read standard input".into()));
    }
    let loader = &project.loader;
    let records: Vec<_> = targets.par_iter().zip(facts).map(|(target, facts)| record(target, facts, loader)).collect();
    let mut baselines = Baselines::new(project.configs);
    for ((target, facts), record) in targets.iter().zip(facts).zip(records) {
        match record {
            Ok(record) => baselines.update(target, facts, record)?,
            Err(failure) => failures.push(failure),
        }
    }
    let status = failures.iter().map(|failure| console.report(failure)).max();
    for (path, count) in baselines.write()? {
        writeln!(console, "Recorded {} in {}.", counted(count, "finding"), printable(&shown(&path)))?;
    }
    Ok(status.unwrap_or(Status::Clean))
}

fn record(target: &Target, facts: &Facts, loader: &Loader<'_>) -> Result<Record, RunError> {
    let file = loader.take(target)?.head(target)?;
    let record =
        |facts| Record::of(&file, &target.subject, facts).map_err(|error| RunError::in_file(&target.path, error));
    let (mut own, plain) = (record(facts)?, Facts::default());
    // The history's findings take the place of some that a plain check has.
    if facts.history.is_consulted() {
        own.counts.append(&mut record(&plain)?.counts);
    }
    Ok(own)
}
