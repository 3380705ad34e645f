//! The work on one file: read it, find what is to be reported, and fix it in memory.

use std::cell::Cell;
use std::cmp::Reverse;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::revisions::{Revisions, Versions};
use super::targets::Target;
use crate::baseline::Record;
use crate::checker::{Checked, Checker};
use crate::error::Error;
use crate::failure::Failure;
use crate::finding::{Finding, Safety};
use crate::fix::{Applied, Fixed, settle};
use crate::gate::{Fragment, Gate};
use crate::node::Request;
use crate::report::FileReport;
use crate::source::{Encoding, Source};
use crate::span::{Sorted, Span};

pub(super) struct Job<'j> {
    pub target: &'j Target,
    pub revisions: Option<&'j Revisions>,
    pub request: Request,
    pub baseline: Option<Record>,
    pub fixes: Option<Safety>,
}

pub(super) struct Outcome {
    /// What is left after any fixes.
    pub report: FileReport,
    pub encoding: Encoding,
    /// How many of the baseline's findings are no longer there.
    pub gone: usize,
    /// Present whenever fixes were asked for and the file was read.
    pub mended: Option<Mended>,
}

/// A file before and after its fixes.
pub(super) struct Mended {
    pub source: Source,
    pub text: String,
    pub applied: Vec<Applied>,
}

/// Checks and fixes one file, and remembers what the last check said of the baseline.
struct Finder<'f> {
    target: &'f Target,
    checker: Checker<'f>,
    gone: Cell<usize>,
}

/// The outcomes are in the order of the jobs.
pub(super) fn run_all(jobs: &[Job<'_>]) -> Vec<Result<Outcome, Failure>> {
    // Starting threads costs more than a small file takes.
    if let [only] = jobs {
        return vec![only.run()];
    }
    // The largest go first, so that no thread is left alone with one at the end.
    let mut queue: Vec<_> = jobs.iter().enumerate().collect();
    queue.sort_by_cached_key(|(_, job)| Reverse(job.target.path.metadata().map_or(0, |file| file.len())));
    let mut outcomes: Vec<_> = queue.into_iter().par_bridge().map(|(index, job)| (index, job.run())).collect();
    outcomes.sort_by_key(|&(index, _)| index);
    outcomes.into_iter().map(|(_, outcome)| outcome).collect()
}

impl Job<'_> {
    fn run(&self) -> Result<Outcome, Failure> {
        let path = self.target.path.clone();
        let Some((base, head)) = self.read()? else {
            let report = FileReport::new(path, String::new(), Vec::new());
            return Ok(Outcome { report, encoding: Encoding::Utf8, gone: 0, mended: None });
        };
        let failure = |error| Failure::in_file(&path, error);
        let base = base.map(|base| if self.target.is_fragment { Fragment::new(&base).as_changelog() } else { base });
        let gate = base.as_ref().map(|base| Gate::new(base, &self.target.settings, &self.request));
        let checker = Checker {
            settings: &self.target.settings,
            is_fragment: self.target.is_fragment,
            gate: gate.transpose().map_err(failure)?,
            baseline: self.baseline.as_ref(),
        };
        let finder = Finder { target: self.target, checker, gone: Cell::new(0) };
        let encoding = head.encoding;
        let is_staged = self.revisions.is_some_and(|it| it.is_staged) && !self.target.is_standard_input;
        let (text, findings, mended) = match self.fixes {
            Some(allowed) if is_staged => finder.fix_working_file(head, allowed),
            Some(allowed) => finder.fix(head, allowed),
            None => finder.find(&head.text).map(|findings| (head.text, findings, None)),
        }
        .map_err(failure)?;

        Ok(Outcome { report: FileReport::new(path, text, findings), encoding, gone: finder.gone.get(), mended })
    }

    /// The base, if there is a revision, and the text to check. Nothing if nothing in it can be new.
    fn read(&self) -> Result<Option<(Option<String>, Source)>, Failure> {
        let Some(revisions) = self.revisions else { return Ok(Some((None, self.target.read()?))) };
        Ok(match revisions.of_target(self.target)? {
            Some(Versions { base, head }) => Some((Some(base), head)),
            // That it has not changed may be the very fault.
            None if self.request.requires_entry => {
                self.target.read().map(|head| Some((Some(head.text.clone()), head)))?
            }
            None => None,
        })
    }
}

/// A text, the findings in it, and the fixes that are to be written.
type Finished = (String, Vec<Finding>, Option<Mended>);

impl Finder<'_> {
    fn find(&self, text: &str) -> Result<Vec<Finding>, Error> {
        let Checked { findings, gone } = self.checker.check(text)?;
        self.gone.set(gone);
        Ok(findings)
    }

    fn fix(&self, source: Source, allowed: Safety) -> Result<Finished, Error> {
        let Fixed { text, applied, remaining } = settle(&source.text, allowed, |text| self.find(text))?;
        Ok((text.clone(), remaining, Some(Mended { source, text, applied })))
    }

    /// The index is the user's to change, so the fixes go to the working file. They spare the lines that are not staged.
    fn fix_working_file(&self, staged: Source, allowed: Safety) -> Result<Finished, Error> {
        if let Ok(working) = self.target.read() {
            let staged_lines: FxHashSet<_> = lines(&staged.text).collect();
            let unstaged: FxHashSet<_> = lines(&working.text).filter(|line| !staged_lines.contains(line)).collect();
            let Fixed { text, applied, .. } = settle(&working.text, allowed, |text| {
                let spared: Vec<_> =
                    lines(text).filter(|it| unstaged.contains(it)).map(|it| Span::locate(text, it)).collect();
                let mut findings = self.find(text)?;
                findings.retain(|finding| finding.fix.as_ref().is_some_and(|fix| !spared.any_overlaps(fix.span)));
                Ok(findings)
            })?;
            if !applied.is_empty() {
                let rest = settle(&staged.text, allowed, |text| self.find(text))?;
                return Ok((rest.text, rest.remaining, Some(Mended { source: working, text, applied })));
            }
        }
        let findings = self.find(&staged.text)?;
        Ok((staged.text, findings, None))
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.is_empty())
}
