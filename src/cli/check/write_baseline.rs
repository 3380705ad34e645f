//! `changelint check --write-baseline`

use std::io::Write;

use rayon::prelude::*;

use super::targets::Target;
use crate::baseline::{Baselines, Record};
use crate::cli::Status;
use crate::cli::console::Console;
use crate::failure::Failure;
use crate::lint::Parsed;
use crate::paths::shown;
use crate::report::{counted, printable};

/// A file that cannot be checked keeps what the baseline says of it.
pub(super) fn run(targets: &[Target], mut failures: Vec<Failure>, console: &mut Console) -> Result<Status, Failure> {
    if targets.iter().any(|target| target.is_standard_input) {
        return Err(Failure::Other("--write-baseline needs files, and cannot read standard input".into()));
    }
    let changelogs: Vec<_> = targets.iter().filter(|target| !target.is_fragment).collect();
    let records: Vec<_> = changelogs.par_iter().map(|target| record(target)).collect();
    let mut baselines = Baselines::default();
    for (target, record) in changelogs.into_iter().zip(records) {
        match record {
            Ok(record) => baselines.update(&target.path, record, &target.settings)?,
            Err(failure) => failures.push(failure),
        }
    }
    let status = failures.iter().map(|failure| console.report(failure)).max();
    for (path, count) in baselines.write()? {
        writeln!(console, "Recorded {} in {}.", counted(count, "finding"), printable(&shown(&path)))?;
    }
    Ok(status.unwrap_or(Status::Clean))
}

fn record(target: &Target) -> Result<Record, Failure> {
    let source = target.read()?;
    let parsed = Parsed::new(&source.text, &target.settings).map_err(|error| Failure::in_file(&target.path, error))?;
    Ok(Record::new(&parsed.changelog, &parsed.findings(&target.settings, None)))
}
