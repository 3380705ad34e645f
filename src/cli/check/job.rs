//! The work on one file: read it, find what is to be reported, and fix it in memory.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::revisions::{Revisions, Versions};
use super::targets::Target;
use crate::baseline::Record;
use crate::error::Error;
use crate::failure::Failure;
use crate::finding::{Finding, Safety};
use crate::fix::{Applied, Fixed, settle};
use crate::gate::{Fragment, Gate, Judged};
use crate::lint::Parsed;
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

/// Finds what is to be reported in any version of one file.
struct Finder<'f> {
    job: &'f Job<'f>,
    gate: Option<Gate<'f>>,
    gone: Cell<usize>,
}

impl Job<'_> {
    pub fn run(&self) -> Result<Outcome, Failure> {
        let path = self.target.path.clone();
        let Some((base, head)) = self.read()? else {
            let report = FileReport { path, text: String::new(), findings: Vec::new() };
            return Ok(Outcome { report, encoding: Encoding::Utf8, gone: 0, mended: None });
        };
        let failure = |error| Failure::in_file(&path, error);
        let base = base.map(|base| if self.target.is_fragment { Fragment::new(&base).as_changelog() } else { base });
        let gate = base.as_ref().map(|base| Gate::new(base, &self.target.settings, &self.request));
        let finder = Finder { job: self, gate: gate.transpose().map_err(failure)?, gone: Cell::new(0) };
        let encoding = head.encoding;
        let is_staged = self.revisions.is_some_and(|it| it.is_staged) && !self.target.is_standard_input;
        let (text, findings, mended) = match self.fixes {
            Some(allowed) if is_staged => finder.fix_working_file(head, allowed),
            Some(allowed) => finder.fix(head, allowed),
            None => finder.find(&head.text).map(|findings| (head.text, findings, None)),
        }
        .map_err(failure)?;
        let text = if findings.is_empty() { String::new() } else { text };
        Ok(Outcome { report: FileReport { path, text, findings }, encoding, gone: finder.gone.get(), mended })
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
type Checked = (String, Vec<Finding>, Option<Mended>);

impl Finder<'_> {
    fn find(&self, text: &str) -> Result<Vec<Finding>, Error> {
        if self.job.target.is_fragment {
            return Fragment::new(text).findings(|changelog| self.find_in_changelog(changelog));
        }
        self.find_in_changelog(text)
    }

    fn find_in_changelog(&self, text: &str) -> Result<Vec<Finding>, Error> {
        let settings = &self.job.target.settings;
        let parsed = Parsed::new(text, settings)?;
        let Judged { mut new, old } = match &self.gate {
            Some(gate) => gate.judge(&parsed),
            None => Judged { new: parsed.findings(settings, None), old: Vec::new() },
        };
        if let Some(baseline) = &self.job.baseline {
            self.gone.set(baseline.sift(&parsed, settings, &old, &mut new));
        }
        Ok(parsed.restore(new))
    }

    fn fix(&self, source: Source, allowed: Safety) -> Result<Checked, Error> {
        let Fixed { text, applied, remaining } = settle(&source.text, allowed, |text| self.find(text))?;
        Ok((text.clone(), remaining, Some(Mended { source, text, applied })))
    }

    /// The index is the user's to change, so the fixes go to the working file. They spare the lines that are not staged.
    fn fix_working_file(&self, staged: Source, allowed: Safety) -> Result<Checked, Error> {
        if let Ok(working) = self.job.target.read() {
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
