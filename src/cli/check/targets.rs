//! Turns the paths on the command line into the files to check.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::CheckArgs;
use super::revisions::Revisions;
use crate::config::{Configs, NAMES};
use crate::failure::Failure;
use crate::paths::absolute;
use crate::settings::Settings;
use crate::source::Source;
use crate::{discover, input};

pub(super) struct Target {
    pub path: PathBuf,
    pub is_standard_input: bool,
    /// Whether the user named it, and no search found it.
    pub is_named: bool,
    pub is_fragment: bool,
    pub settings: Arc<Settings>,
}

impl Target {
    pub fn read(&self) -> Result<Source, Failure> {
        input::read_changelog(&self.path, self.is_standard_input)
    }
}

/// The files, sorted and each once, and what went wrong in searching. A broken configuration ends the run.
pub(super) fn collect(
    args: &CheckArgs,
    revisions: Option<&Revisions>,
    configs: &mut Configs,
) -> Result<(Vec<Target>, Vec<Failure>), Failure> {
    let default = [PathBuf::from(if args.stdin_filename.is_some() { "-" } else { "." })];
    let (mut targets, mut failures) = (Vec::new(), Vec::new());
    for path in if args.paths.is_empty() { &default } else { args.paths.as_slice() } {
        let is_standard_input = path == Path::new("-");
        let is_named = is_standard_input || !path.is_dir();
        let files = if is_standard_input {
            vec![args.stdin_filename.clone().unwrap_or_else(|| "<stdin>".into())]
        } else if is_named {
            vec![path.clone()]
        } else {
            search(path, revisions, configs, &mut failures)?
        };
        for path in files {
            let config = configs.for_file(&path)?;
            let is_fragment = config.is_fragment(&path);
            // A fragment in another markup counts as an entry, but cannot be read as one.
            let is_unreadable = is_fragment && input::expect_markdown(&path, "").is_err();
            if !(is_unreadable || (args.force_exclude && config.excludes(&path))) {
                let settings = config.settings_for(&path)?;
                targets.push(Target { path, is_standard_input, is_named, is_fragment, settings });
            }
        }
    }
    // A file and a link to it must not be fixed, or asked for an entry, twice.
    let follows_links = revisions.is_some() || args.fixes.allowed().is_some();
    let real =
        |path: &Path| follows_links.then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| absolute(path));
    let mut seen = FxHashSet::default();
    targets.sort_by_cached_key(|target| follows_links && target.path.is_symlink());
    targets.retain(|target| seen.insert(real(&target.path)));
    targets.sort_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
    Ok((targets, failures))
}

fn search(
    folder: &Path,
    revisions: Option<&Revisions>,
    configs: &mut Configs,
    failures: &mut Vec<Failure>,
) -> Result<Vec<PathBuf>, Failure> {
    configs.for_folder(folder)?;
    let mut files = Vec::new();
    for found in discover::search(folder, configs) {
        match found {
            Ok(file) => files.push(file),
            Err(failure @ Failure::Settings(_)) => return Err(failure),
            Err(failure) => failures.push(failure),
        }
    }
    // The index may have files that the working tree has not, and only a change makes a fragment worth checking.
    for path in revisions.into_iter().flat_map(|revisions| revisions.changed_under(folder)) {
        let is_fragment =
            configs.for_file(&path).is_ok_and(|config| config.is_fragment(&path) && !config.excludes(&path));
        if is_fragment || discover::is_changelog(&path, configs).unwrap_or(false) {
            files.push(path);
        }
    }
    if files.is_empty() {
        failures.push(Failure::in_file(folder, format_args!("no changelog found; looked for {NAMES}")));
    }
    Ok(files)
}
