//! `changelint check`

mod args;
mod job;
mod output;
mod positions;
mod targets;
mod write_baseline;

pub(super) use args::CheckArgs;

use std::io::Write;
use std::path::Path;

use super::console::{Console, Status};
use super::global::Global;
use crate::facts::Facts;
use crate::finding::{Safety, Severity};
use crate::lint::missing_fragment;
use crate::settings::{CliOverrides, FailOn, Settings};
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, read_file};
use crate::shell::project::facts::{self, Gathered};
use crate::shell::project::fragments::Systems;
use crate::shell::project::gate::MissingFragment;
use crate::shell::project::{Baselines, Project, Target, settings_edits};
use crate::shell::report::{self, FileReport, NewFile, counted};
use crate::shell::snapshot::Snapshot;
use crate::text::{FxIndexSet, Source};
use job::{CheckedFile, Job, Task};
use positions::Positions;
use targets::Collected;

/// What the jobs came to.
#[derive(Default)]
struct Totals {
    files: Vec<FileReport>,
    fixed: usize,
    gone: usize,
    /// What was not checked, and what the change does to the checks themselves. No setting turns these off, and they fail nothing.
    notes: Vec<String>,
    /// Whether fixes are only in a patch, or not yet in the index, and so have mended nothing.
    are_fixes_pending: bool,
    fails: bool,
}

pub(super) fn run(global: &Global, args: &CheckArgs, console: &mut Console) -> Result<Status, RunError> {
    let flags = CliOverrides { select: args.select.clone(), ignore: args.ignore.clone(), ..global.flags() };
    let configs = ConfigCache::new(Snapshot::after(args.change.base().as_ref())?, global.config.as_deref(), flags)?;
    let mut project = Project::new(&configs);
    if let Some(path) = &args.change.tags {
        project.loader.listed_tags = read_file(path, &Bounds::Anywhere)?.text;
    }
    let (revisions, mut systems) = (project.revisions(), Systems::new(&project));
    let Collected { mut targets, mut failures, unchecked } = targets::collect(args, &project, &mut systems)?;
    refuse_contradictions(args, &targets)?;
    let request = args.request().history;
    let is_release_alone = request.release.is_some() && !request.whole_history && revisions.is_none();
    if is_release_alone {
        // What the search found broken may be another package's.
        systems = Systems::new(&project);
    }
    let Gathered { mut facts, missing, skipped } = facts::gather(args.request(), &targets, &project, &mut systems)?;
    failures.append(&mut systems.failures);
    skipped.iter().for_each(|skipped| console.note(&format!("note: {skipped}")));
    if args.baseline.write_baseline {
        return write_baseline::run(&targets, &facts, &project, failures, console);
    }
    let left_out = if request.whole_history { String::new() } else { release_remarks(&facts, revisions.is_some()) };
    if is_release_alone {
        let is_kept =
            |(target, facts): &(Target, Facts)| facts.history.plan.is_some() || target.subject.is_description();
        (targets, facts) = targets.into_iter().zip(facts).filter(is_kept).unzip();
    }
    let (mut baselines, mut tasks) = (Baselines::new(&configs), Vec::new());
    for (target, facts) in targets.iter().zip(facts) {
        let has_baseline = !args.baseline.no_baseline && target.is_project_file();
        tasks.push(Task { target, facts, baseline: if has_baseline { baselines.take(&target.path)? } else { None } });
    }
    let positions = args.output.positions_in.as_deref().map(Positions::open).transpose()?;
    let (fixes, corrections) = (args.fixes.allowed(), args.output.format.corrections());
    let results = Job { loader: &project.loader, positions: positions.as_ref(), fixes, corrections }.run_all(&tasks);
    let notes = [unchecked, settings_edits::notes(&project, &baselines)].concat();
    let is_staged = revisions.is_some_and(|revisions| revisions.is_staged);
    let mut totals = Totals { are_fixes_pending: args.fixes.diff || is_staged, notes, ..Totals::default() };
    for (target, result) in targets.iter().zip(results) {
        failures.extend(result.and_then(|checked| totals.add(args, target, checked, console)).err());
    }
    for fragment in missing {
        failures.extend(totals.add_missing(args, fragment, console).err());
    }
    totals.files.sort_by(|one, other| one.path.as_os_str().cmp(other.path.as_os_str()));
    let failed = failures.iter().map(|failure| console.report(failure)).max();
    let remarks = totals.remarks(args, is_staged) + &left_out;
    if args.fixes.diff || prints_fixed_text(args, &targets) {
        console.flush()?;
        let is_hidden = args.fixes.diff && totals.files.iter().any(|file| !file.findings.is_empty());
        let hint = if is_hidden { " To see the findings, run without --diff." } else { "" };
        totals.notes.iter().for_each(|note| console.note(&format!("note: {note}")));
        console.note(&(report::summary(&totals.files) + &remarks + hint));
    } else if failed.is_none() || !totals.files.is_empty() || args.output.is_document() {
        output::write(&args.output, &totals.files, &totals.notes, &remarks, &configs, console)?;
    } else {
        totals.notes.iter().for_each(|note| console.note(&format!("note: {note}")));
    }
    Ok(failed.unwrap_or(if totals.fails { Status::Findings } else { Status::Clean }))
}

fn refuse_contradictions(args: &CheckArgs, targets: &[Target]) -> Result<(), RunError> {
    if args.fixes.allowed().is_some()
        && args.change.pr.is_some()
        && args.change.base().is_none()
        && args.pr_body.is_none()
    {
        return Err(RunError::Other("to fill in --pr, add --since or --staged, which tell the new entries".into()));
    }
    if args.pr_body.as_deref() == Some(Path::new("-")) && targets.iter().filter(|it| it.is_standard_input).count() > 1 {
        return Err(RunError::Other("standard input cannot be both the description and a changelog".into()));
    }
    if prints_fixed_text(args, targets) && targets.len() > 1 {
        return Err(RunError::Other(
            "--fix prints the text of standard input, so it can take no other file with it".into(),
        ));
    }
    if prints_fixed_text(args, targets) && args.output.is_redirected() {
        return Err(RunError::Other("--fix prints the text of standard input, and no report for --output".into()));
    }
    Ok(())
}

/// What the summary says of a check of a release. `has_base` if a change was checked too.
fn release_remarks(facts: &[Facts], has_base: bool) -> String {
    let names: FxIndexSet<_> = facts.iter().filter_map(|it| Some(it.history.plan.as_ref()?.name.as_str())).collect();
    let also = if has_base { " and what the change brings" } else { "" };
    match Vec::from_iter(names).join(", ") {
        names if names.is_empty() => names,
        names => format!(" That is for the release {names}{also}; older releases and other packages were left out."),
    }
}

fn prints_fixed_text(args: &CheckArgs, targets: &[Target]) -> bool {
    args.fixes.allowed().is_some() && !args.fixes.diff && targets.iter().any(|target| target.is_standard_input)
}

impl Totals {
    /// Delivers the fixes too, one file after another.
    fn add(
        &mut self,
        args: &CheckArgs,
        target: &Target,
        checked: CheckedFile,
        console: &mut Console,
    ) -> Result<(), RunError> {
        if let Some(fixed_file) = &checked.fixed_file {
            if args.fixes.diff {
                output::write_patch(&target.path, fixed_file, console)
            } else {
                output::save(target, fixed_file, console)
            }?;
            self.fixed += fixed_file.applied.len();
        }
        let are_pending = self.are_fixes_pending;
        let pending = checked.fixed_file.iter().filter(|_| are_pending).flat_map(|file| &file.applied);
        let pending = pending.map(|fix| if fix.severity == Severity::Note { Severity::Note } else { Severity::Error });
        let severities = checked.report.findings.iter().map(|finding| finding.severity).chain(pending);
        self.count(args, &target.subject.settings, severities);
        self.gone = self.gone.saturating_add(checked.gone);
        self.notes.extend(checked.note);
        self.files.push(checked.report);
        Ok(())
    }

    /// Creates the fragment, if it has a draft and guesses are allowed.
    fn add_missing(
        &mut self,
        args: &CheckArgs,
        missing: MissingFragment,
        console: &mut Console,
    ) -> Result<(), RunError> {
        let MissingFragment { path, settings, entry } = missing;
        let findings = missing_fragment(&entry, &settings).map_err(|error| RunError::in_file(&path, error))?;
        let new_file = entry.new_file.zip(entry.draft).filter(|_| !findings.is_empty());
        let new_file = new_file.map(|(path, text)| NewFile { path: path.into(), text });
        let fix = new_file.as_ref().filter(|_| args.fixes.allowed() == Some(Safety::Unsafe));
        if fix.is_none() || self.are_fixes_pending {
            self.count(args, &settings, findings.iter().map(|finding| finding.severity));
        }
        match fix {
            Some(file) => {
                output::create_file(file, args.fixes.diff, console)?;
                self.fixed += findings.len();
            }
            None => self.files.push(FileReport::new(path, Source::default(), findings).with_new_file(new_file)),
        }
        Ok(())
    }

    fn count(&mut self, args: &CheckArgs, settings: &Settings, mut severities: impl Iterator<Item = Severity>) {
        let least = args.fail_on.map_or(settings.fail_on, FailOn::severity);
        self.fails |= least.is_some_and(|least| severities.any(|severity| severity >= least));
    }

    fn remarks(&self, args: &CheckArgs, is_staged: bool) -> String {
        let fixed = counted(self.fixed, "finding");
        let fixes = match self.fixed {
            0 => String::new(),
            _ if args.fixes.diff => format!(" That is after the patch, which fixes {fixed}."),
            _ if is_staged => format!(" Fixed {fixed} in the working tree; stage the fixes with `git add`."),
            _ => format!(" Fixed {fixed}."),
        };
        match self.gone {
            0 => fixes,
            1 => fixes + " 1 finding in the baseline is gone; --write-baseline drops it.",
            gone => format!("{fixes} {gone} findings in the baseline are gone; --write-baseline drops them."),
        }
    }
}
