//! Turns the paths on the command line into the files to check.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::args::CheckArgs;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, NAMES, absolute};
use crate::shell::project::fragments::{Systems, description_target};
use crate::shell::project::{Project, Target, deleted, discover};
use crate::shell::snapshot::{BaseRevision, Revisions, Snapshot};

struct Collector<'c, 'p> {
    args: &'c CheckArgs,
    project: &'p Project<'p>,
    systems: &'c mut Systems<'p>,
    targets: Vec<Target>,
    failures: Vec<RunError>,
}

/// The files, sorted and each once, and what went wrong in searching. A broken configuration ends the run.
pub(super) fn collect<'p>(
    args: &CheckArgs,
    project: &'p Project<'p>,
    systems: &mut Systems<'p>,
) -> Result<(Vec<Target>, Vec<RunError>), RunError> {
    let (revisions, mut collector) =
        (project.revisions(), Collector { args, project, systems, targets: Vec::new(), failures: Vec::new() });
    for path in collector.paths()? {
        if path == Path::new("-") {
            let target = collector.target(args.stdin_filename.clone().unwrap_or_else(|| "<stdin>".into()))?;
            collector.targets.extend(target.map(|target| Target { is_standard_input: true, ..target }));
        } else if project.snapshot.is_folder(&path) {
            collector.search(&path)?;
        } else if !collector.is_passed_over(&path)? {
            // A hook's paths are not the user's choice, and a change has no file outside the working tree.
            let is_chosen = !args.force_exclude && !args.hook && revisions.is_none();
            collector.add(path, if is_chosen { &Bounds::Anywhere } else { &Bounds::OwnTree })?;
        }
    }
    let Collector { mut targets, failures, .. } = collector;
    // A file and a link to it must not be fixed, or asked for an entry, twice.
    let follows_links = revisions.is_some() || args.fixes.allowed().is_some();
    let real =
        |path: &Path| follows_links.then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| absolute(path));
    let mut seen = FxHashSet::default();
    targets.sort_by_cached_key(|target| follows_links && target.path.is_symlink());
    targets.retain(|target| seen.insert(real(&target.path)));
    targets.extend(args.pr_body.as_ref().map(|path| description_target(path, project)).transpose()?);
    targets.extend(deleted::changelogs(project, &args.scope(), systems)?);
    targets.sort_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
    Ok((targets, failures))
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
            None => Target::changelog(&path, self.project.configs).map(Some),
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
        Ok(is_absent || (is_from_hook && self.systems.find(path).is_none() && self.project.is_other_page(path, None)))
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
            if self.systems.find(&path).is_some() {
                if is_wanted(&path) && !self.project.configs.for_file(&path)?.excludes(&path) {
                    self.add(path, &bounds)?;
                }
                continue;
            }
            match self.project.select(path) {
                Some(Ok(path)) => self.add(path, &bounds)?,
                Some(Err(failure @ RunError::Settings(_))) => return Err(failure),
                Some(Err(failure)) => self.failures.push(failure),
                None => {}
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
            let is_changelog =
                |path: &Path| !discover::is_foreign(path, folder) && self.project.is_changelog(path).unwrap_or(false);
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
    files.retain(|path| !discover::is_foreign(path, here) && systems.find(path).is_some());
    Ok(files)
}
