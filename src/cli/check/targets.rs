//! Turns the paths on the command line into the files to check.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::CheckArgs;
use crate::config::{Configs, absolute};
use crate::failure::Failure;
use crate::settings::Settings;
use crate::source::Source;
use crate::{discover, input};

pub(super) struct Target {
    pub path: PathBuf,
    pub is_standard_input: bool,
    pub settings: Arc<Settings>,
}

impl Target {
    pub fn read(&self) -> Result<Source, Failure> {
        let source =
            if self.is_standard_input { input::read_standard_input(&self.path) } else { input::read_file(&self.path) }?;
        input::expect_markdown(&self.path, &source.text)?;
        Ok(source)
    }
}

/// The files, sorted and each once, and what went wrong in searching. A broken configuration ends the run.
pub(super) fn collect(args: &CheckArgs, configs: &mut Configs) -> Result<(Vec<Target>, Vec<Failure>), Failure> {
    let default = [PathBuf::from(if args.stdin_filename.is_some() { "-" } else { "." })];
    let (mut targets, mut failures) = (Vec::new(), Vec::new());
    for path in if args.paths.is_empty() { &default } else { args.paths.as_slice() } {
        let is_standard_input = path == Path::new("-");
        let files = if is_standard_input {
            vec![args.stdin_filename.clone().unwrap_or_else(|| "<stdin>".into())]
        } else if path.is_dir() {
            search(path, configs, &mut failures)?
        } else {
            vec![path.clone()]
        };
        for path in files {
            let config = configs.for_file(&path)?;
            if !(args.force_exclude && config.excludes(&path)) {
                targets.push(Target { settings: config.settings_for(&path)?, path, is_standard_input });
            }
        }
    }
    let mut seen = FxHashSet::default();
    targets.retain(|target| seen.insert(absolute(&target.path)));
    targets.sort_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
    Ok((targets, failures))
}

fn search(folder: &Path, configs: &mut Configs, failures: &mut Vec<Failure>) -> Result<Vec<PathBuf>, Failure> {
    configs.for_folder(folder)?;
    let mut files = Vec::new();
    for found in discover::search(folder, configs) {
        match found {
            Ok(file) => files.push(file),
            Err(failure @ Failure::Settings(_)) => return Err(failure),
            Err(failure) => failures.push(failure),
        }
    }
    if files.is_empty() {
        failures.push(Failure::in_file(folder, format_args!("no changelog found; looked for {}", discover::NAMES)));
    }
    Ok(files)
}
