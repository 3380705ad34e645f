//! Turns the paths on the command line into the files to check.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::args::CheckArgs;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, NAMES, absolute};
use crate::shell::project::fragments::{Systems, description_target};
use crate::shell::project::{Project, Target, deleted};
use crate::shell::snapshot::{BaseRevision, Revisions, Snapshot};

struct Collector<'c, 'p> {
    args: &'c CheckArgs,
    project: &'p Project<'p>,
    systems: &'c mut Systems<'p>,
    targets: Vec<Target>,
    failures: Vec<RunError>,
    unchecked: Vec<String>,
}

pub(super) struct Collected {
    /// Sorted, and each once.
    pub targets: Vec<Target>,
    /// What went wrong in searching.
    pub failures: Vec<RunError>,
    /// A line for each changed file that is named like a changelog, and cannot be read as one.
    pub unchecked: Vec<String>,
}

/// A broken configuration ends the run.
pub(super) fn collect<'p>(
    args: &CheckArgs,
    project: &'p Project<'p>,
    systems: &mut Systems<'p>,
) -> Result<Collected, RunError> {
    let (targets, failures, unchecked) = Default::default();
    let mut collector = Collector { args, project, systems, targets, failures, unchecked };
    for path in collector.paths()? {
        if path == Path::new("-") {
            let target = collector.target(args.stdin_filename.clone().unwrap_or_else(|| "<stdin>".into()))?;
            collector.targets.extend(target.map(|target| Target { is_standard_input: true, ..target }));
        } else if project.snapshot.is_folder(&path) {
            collector.search(&path)?;
        } else if !collector.is_passed_over(&path)? {
            // A hook's paths are not the user's choice, and a change has no file outside the working tree.
            let is_named = !args.force_exclude && !args.hook;
            let bounds = if is_named && project.revisions().is_none() { Bounds::Anywhere } else { Bounds::OwnTree };
            let target = collector.target(path)?;
            collector.targets.extend(target.map(|target| Target { bounds, is_named, ..target }));
        }
    }
    let Collector { mut targets, failures, unchecked, .. } = collector;
    // A file and a link to it are one, which goes by its own name.
    let mut seen = FxHashSet::default();
    targets.sort_by_cached_key(|target| target.path.is_symlink());
    targets.retain(|target| seen.insert(dunce::canonicalize(&target.path).unwrap_or_else(|_| absolute(&target.path))));
    targets.extend(args.pr_body.as_ref().map(|path| description_target(path, project)).transpose()?);
    targets.extend(deleted::changelogs(project, &args.scope(), systems)?);
    targets.sort_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
    Ok(Collected { targets, failures, unchecked })
}

impl Collector<'_, '_> {
    fn paths(&mut self) -> Result<Vec<PathBuf>, RunError> {
        let args = self.args;
        let is_description_alone =
            args.pr_body.is_some() && self.project.revisions().is_none() && args.stdin_filename.is_none();
        if args.covers_every_package() || (args.paths.is_empty() && !args.hook && !is_description_alone) {
            return Ok(vec![if args.stdin_filename.is_some() { "-" } else { "." }.into()]);
        }
        let fragments = if args.hook { hook_fragments(self.project.revisions(), self.systems)? } else { Vec::new() };
        Ok([args.paths.clone(), fragments].concat())
    }

    fn add(&mut self, path: PathBuf, bounds: &Bounds) -> Result<(), RunError> {
        let target = self.target(path)?;
        self.targets.extend(target.map(|target| Target { bounds: bounds.clone(), ..target }));
        Ok(())
    }

    /// Nothing for a file that is excluded, and for a fragment that cannot be read as an entry.
    fn target(&mut self, path: PathBuf) -> Result<Option<Target>, RunError> {
        let config = self.project.configs.for_file(&path)?;
        if self.args.force_exclude && config.excludes(&path) {
            return Ok(None);
        }
        match self.systems.find(&path) {
            Some(found) => found.is_readable(&path).then(|| self.systems.target(path, found)).transpose(),
            None => self.project.target(&path).map(Some),
        }
    }

    /// Whether a named file is not there after the change, or a hook named it and it is no changelog. One that git
    /// does not track is an error, unless a hook named it.
    fn is_passed_over(&mut self, path: &Path) -> Result<bool, RunError> {
        let is_from_hook = self.args.force_exclude;
        // A broken configuration ends the run, even if the file is gone.
        self.project.configs.for_file(path)?;
        let is_absent = self.project.revisions().is_some_and(|revisions| {
            let is_absent = |place: PathBuf| {
                revisions.is_gone(&place) || (is_from_hook && revisions.is_staged && !revisions.has(&place))
            };
            revisions.repository.locate(path).is_some_and(is_absent)
        });
        let here = Path::new(".");
        if is_absent || !is_from_hook || self.systems.find_own(path, here).is_some() {
            return Ok(is_absent);
        }
        if self.project.is_foreign(path, here) {
            return Ok(true);
        }
        let is_other = self.project.is_other_page(path, None);
        self.unchecked.extend(is_other.then(|| self.project.unchecked(path)).flatten());
        Ok(is_other)
    }

    fn search(&mut self, folder: &Path) -> Result<(), RunError> {
        let before = (self.targets.len(), self.failures.len());
        let bounds = Bounds::of_search(folder);
        let listed = self.project.list(folder).into_iter();
        let files: Vec<_> = listed.filter_map(|file| file.map_err(|it| self.failures.push(it)).ok()).collect();
        self.systems.learn_listing(folder, &files)?;
        // Also reports a tool's broken configuration where no file would ask for it.
        self.systems.above(folder)?;
        // In a change, only the fragments that it touches are worth checking.
        let changed: Option<FxHashSet<_>> =
            self.project.revisions().map(|it| it.written_under(folder).into_iter().collect());
        for path in files {
            let is_wanted = |path: &Path| changed.as_ref().map_or_else(|| path.is_file(), |it| it.contains(path));
            if self.systems.find_own(&path, folder).is_some() {
                if is_wanted(&path) && !self.project.configs.for_file(&path)?.excludes(&path) {
                    self.add(path, &bounds)?;
                }
                continue;
            }
            if self.project.is_foreign(&path, folder) {
                continue;
            }
            match self.project.selects(&path) {
                Ok(true) => self.add(path, &bounds)?,
                Ok(false) if changed.is_some() && is_wanted(&path) => {
                    self.unchecked.extend(self.project.unchecked(&path))
                }
                Ok(false) => {}
                Err(failure @ RunError::Settings(_)) => return Err(failure),
                Err(failure) => self.failures.push(failure),
            }
        }
        if before == (self.targets.len(), self.failures.len()) && !self.has_entries_anyway(folder) {
            self.failures.push(RunError::in_file(folder, format_args!("no changelog found; looked for {NAMES}")));
        }
        Ok(())
    }

    /// Whether the project in `folder` has a place for entries, although a search found nothing to check.
    fn has_entries_anyway(&mut self, folder: &Path) -> bool {
        let has_changelog = |revisions: &Revisions| {
            let is_changelog = |path: &Path| {
                !self.project.is_foreign(path, folder) && self.project.is_changelog(path).unwrap_or(false)
            };
            // The change has deleted it, or it is not yet staged.
            revisions.deleted_under(folder).iter().any(|it| is_changelog(it))
                || Snapshot::default()
                    .list(folder, None, |it| it.ends_with(".git"))
                    .into_iter()
                    .flatten()
                    .any(|it| is_changelog(&it))
        };
        self.args.pr_body.is_some()
            || self.systems.has_any()
            || !self.systems.failures.is_empty()
            || self.project.revisions().is_some_and(has_changelog)
    }
}

/// The fragments of the commit or range that pre-commit is checking. It picks files by a fixed pattern, but only the
/// project says where its fragments are. `revisions` are absent in a check of whole files.
fn hook_fragments(revisions: Option<&Revisions>, systems: &mut Systems<'_>) -> Result<Vec<PathBuf>, RunError> {
    let here = Path::new(".");
    let mut files = match revisions {
        Some(revisions) => revisions.written_under(here),
        None => {
            let change = Revisions::open(&BaseRevision::of_pre_commit())?;
            // No change is the only sign of `pre-commit run --all-files`.
            let files = if change.changed.is_empty() { change.files_under(here)? } else { change.written_under(here) };
            if change.changed.is_empty() {
                systems.learn_listing(here, &files)?;
            }
            files.into_iter().filter(|path| path.is_file()).collect()
        }
    };
    files.retain(|path| systems.find_own(path, here).is_some());
    Ok(files)
}
