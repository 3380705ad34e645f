//! The work on one file: read it, lint it, and fix it in memory.

use std::cmp::Reverse;
use std::iter;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::positions::Positions;
use crate::changelog::Changelog;
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::{Finding, Safety};
use crate::lint::baseline::Record;
use crate::lint::{self, Applied, Fixed, Outcome, fix_until_stable};
use crate::shell::error::RunError;
use crate::shell::files::read_file;
use crate::shell::project::{Loader, Target};
use crate::shell::report::{Corrections, FileReport, counted};
use crate::shell::snapshot::Revisions;
use crate::text::{Lines, Sorted, Source, Span, Unit};

/// A file of more bytes may take most of the memory that a run is allowed, so it is checked alone.
const ALONE_FROM: u64 = 1 << 20;

/// What is the same for every file of a run.
#[derive(Clone, Copy)]
pub(super) struct Job<'j> {
    pub loader: &'j Loader<'j>,
    pub positions: Option<&'j Positions>,
    pub fixes: Option<Safety>,
    pub corrections: Corrections,
}

/// A target, with all that has been gathered for it.
pub(super) struct Task<'t> {
    pub target: &'t Target,
    pub facts: Facts,
    pub baseline: Option<Record>,
}

pub(super) struct CheckedFile {
    /// What is left after any fixes.
    pub report: FileReport,
    /// How many of the baseline's findings are no longer there.
    pub gone: usize,
    /// A line on the suppression comments that the change adds, or on a named file that is no changelog.
    pub note: Option<String>,
    /// Present whenever fixes were asked for and the file was read.
    pub fixed_file: Option<FixedFile>,
}

/// A file before and after its fixes.
pub(super) struct FixedFile {
    pub source: Source,
    pub text: String,
    pub applied: Vec<Applied>,
}

/// A text, what is to be reported in it, and the fixes that are to be written.
type Finished = (String, Outcome, Option<FixedFile>);

impl<'j> Job<'j> {
    /// The results are in the order of `tasks`.
    pub fn run_all(self, tasks: &[Task<'_>]) -> Vec<Result<CheckedFile, RunError>> {
        // Starting threads costs more than a small file takes.
        if let [only] = tasks {
            return vec![self.run(only)];
        }
        let size = |task: &Task<'_>| task.target.path.metadata().map_or(0, |file| file.len());
        let mut queue: Vec<_> = tasks.iter().enumerate().map(|(index, it)| (size(it), index, it)).collect();
        queue.sort_by_key(|&(size, ..)| Reverse(size));
        let (huge, others) = queue.split_at(queue.partition_point(|&(size, ..)| size > ALONE_FROM));
        let run = |&(_, index, task): &(u64, usize, &Task<'_>)| (index, self.run(task));
        let mut results: Vec<_> = huge.iter().map(run).collect();
        // One thread starts with the largest and the others with the smallest, so large files seldom share the memory.
        let others = Mutex::new(others.iter());
        let next = |thread: usize| {
            let mut others = others.lock().unwrap_or_else(PoisonError::into_inner);
            if thread == 0 { others.next() } else { others.next_back() }
        };
        let by_thread = rayon::broadcast(|thread| Vec::from_iter(iter::from_fn(|| next(thread.index())).map(run)));
        results.extend(by_thread.into_iter().flatten());
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    fn run(self, Task { target, facts, baseline }: &Task<'_>) -> Result<CheckedFile, RunError> {
        let (path, subject) = (target.path.clone(), &target.subject);
        let revisions =
            self.loader.snapshot.revisions.as_ref().filter(|_| target.is_project_file() && !target.is_standard_input);
        if !revisions.map_or(Ok(true), |revisions| can_have_new_findings(target, facts, revisions))? {
            let report = FileReport::new(path, Source::default(), Vec::new());
            return Ok(CheckedFile { report, gone: 0, note: None, fixed_file: None });
        }
        let file = self.loader.take(target)?;
        let (head, loaded) = (&file.source, self.loader.load(target, &file)?);
        let lint = |text: &str| {
            if text == head.text {
                return lint::run(text, &loaded, subject.input(facts, baseline.as_ref()));
            }
            subject.lint(text, loaded.base.as_ref(), facts, baseline.as_ref())
        };
        let correct = |text: &str, findings: &mut [Finding], is_shown: bool| {
            if is_shown || findings.iter().any(Finding::has_composed_fix) {
                lint::correct(text, findings, &subject.settings, lint);
            }
        };
        let with_tried_fixes = |text: &str| {
            let mut outcome = lint(text)?;
            correct(text, &mut outcome.findings, false);
            Ok(outcome)
        };
        // A sparse checkout has no working file for some.
        let is_staged = revisions.is_some_and(|it| it.is_staged || !path.exists());
        let (text, Outcome { mut findings, gone, new_comments }, fixed_file) =
            match self.fixes.filter(|_| target.deleted.is_none()) {
                Some(allowed) if is_staged => {
                    fix_working_file(head, read_file(&path, &target.bounds).ok(), allowed, with_tried_fixes)
                }
                Some(allowed) => fix(head.clone(), allowed, with_tried_fixes),
                None => lint(&head.text).map(|outcome| (head.text.clone(), outcome, None)),
            }
            .map_err(|error| RunError::in_file(&path, error))?;
        let is_shown = match self.corrections {
            Corrections::Composed => false,
            Corrections::New => loaded.base.is_some() || subject.is_description(),
            Corrections::All => true,
        };
        correct(&text, &mut findings, is_shown && target.deleted.is_none());
        let note = new_comments.first().map(|first| {
            let line = Lines::new(&text, Unit::Character).position(first.start()).line;
            format!(
                "{}:{line}: this change adds or changes {}",
                path.display(),
                counted(new_comments.len(), "suppression comment")
            )
        });
        let Changelog { releases, entries, .. } = &*loaded.head.changelog;
        let is_other_page = target.is_named && subject.is_changelog() && releases.is_empty() && entries.is_empty();
        let unchecked =
            || format!("{}: it has no release and no entry, so it was not checked as a changelog", path.display());
        let note = note.or_else(|| is_other_page.then(unchecked));
        let mut source = head.with_text(text);
        if let Some(positions) = self.positions.filter(|_| target.is_project_file()) {
            source = positions.relocate(&path, source, &mut findings)?;
        }
        Ok(CheckedFile { report: FileReport::new(path, source, findings), gone, note, fixed_file })
    }
}

fn can_have_new_findings(target: &Target, facts: &Facts, revisions: &Revisions) -> Result<bool, RunError> {
    let place = revisions.locate(&target.path)?;
    if !revisions.knows(&place) && revisions.is_staged && target.path.exists() {
        return Err(RunError::in_file(
            &target.path,
            "git does not track it, so it is no part of the change; `git add` it",
        ));
    }
    // That it has not changed may be the very fault.
    let is_due = revisions.changed.contains_key(&place)
        || (facts.requires_entry && facts.changed_path.is_some())
        || facts.half_bump.is_some()
        || facts.history.plan.is_some();
    Ok(!revisions.knows(&place) || (revisions.has(&place) && is_due))
}

fn fix(source: Source, allowed: Safety, lint: impl Fn(&str) -> Result<Outcome, Error>) -> Result<Finished, Error> {
    let Fixed { text, applied, remaining, .. } = fix_until_stable(&source.text, allowed, lint)?;
    Ok((text.clone(), remaining, Some(FixedFile { source, text, applied })))
}

/// The index is the user's to change, so the fixes go to the working file. They spare the lines that are not staged.
fn fix_working_file(
    staged: &Source,
    working: Option<Source>,
    allowed: Safety,
    lint: impl Fn(&str) -> Result<Outcome, Error>,
) -> Result<Finished, Error> {
    if let Some(working) = working {
        let staged_lines: FxHashSet<_> = lines(&staged.text).collect();
        let unstaged: FxHashSet<_> = lines(&working.text).filter(|line| !staged_lines.contains(line)).collect();
        let Fixed { text, applied, .. } = fix_until_stable(&working.text, allowed, |text| {
            let spared: Vec<_> =
                lines(text).filter(|it| unstaged.contains(it)).map(|it| Span::locate(text, it)).collect();
            let mut outcome = lint(text)?;
            outcome.findings.retain(|finding| finding.fix.as_ref().is_some_and(|fix| !spared.any_overlaps(fix.span)));
            Ok(outcome)
        })?;
        if !applied.is_empty() {
            let rest = fix_until_stable(&staged.text, allowed, lint)?;
            return Ok((rest.text, rest.remaining, Some(FixedFile { source: working, text, applied })));
        }
    }
    let outcome = lint(&staged.text)?;
    Ok((staged.text.clone(), outcome, None))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.is_empty())
}
