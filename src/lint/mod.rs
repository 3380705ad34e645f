//! From a text and settings to findings. Does no I/O.

mod filters;
mod ledger;
mod suppression;

pub(crate) use ledger::{Identity, Ledger};

use rayon::prelude::*;

use crate::changelog::Changelog;
use crate::error::Error;
use crate::finding::Finding;
use crate::markdown::{Document, TooDeep};
use crate::node::{Change, Subject};
use crate::rule::Rule;
use crate::settings::Settings;
use crate::source::{Clean, MAX_BYTES, line_end_at};
use crate::span::Span;

/// From this many bytes on, running the rules side by side saves more than starting threads costs.
const PARALLEL_FROM: usize = 64 << 10;

/// Checks a changelog. The findings are in the order of the text, and their ranges count its bytes.
///
/// # Errors
///
/// If the text passes a limit on size or nesting.
pub fn lint(text: &str, settings: &Settings) -> Result<Vec<Finding>, Error> {
    let parsed = Parsed::new(text, settings)?;
    Ok(parsed.restore(parsed.findings(settings, None)))
}

/// A changelog, parsed from a cleaned copy of its text.
pub(crate) struct Parsed<'t> {
    original: &'t str,
    pub changelog: Changelog,
    pub clean: Clean,
}

impl<'t> Parsed<'t> {
    pub fn new(original: &'t str, settings: &Settings) -> Result<Self, Error> {
        if original.len() > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        let (text, clean) = Clean::new(original);
        let document = Document::parse(text).map_err(|TooDeep| Error::TooDeep)?;
        Ok(Self { original, changelog: Changelog::new(document, &settings.pins.trackers), clean })
    }

    /// The findings, in order. Their spans count in the cleaned text until they are [restored](Self::restore).
    pub fn findings(&self, settings: &Settings, change: Option<&Change>) -> Vec<Finding> {
        let changelog = &self.changelog;
        let voteless = change.map_or(&[][..], Change::voteless);
        let mut subject = Subject::new(changelog, &settings.pins, &settings.lexicon, voteless);
        subject.change = change;
        let (last, first): (Vec<_>, Vec<_>) = settings.rules.iter().partition(|rule| rule.runs_last());
        let mut findings = filters::without_superseded(run_all(first, &subject));
        subject.suppressions = suppression::apply(changelog, settings, &mut findings);
        findings.extend(last.into_iter().flat_map(|rule| rule.run(&subject)));
        filters::drop_old_releases(changelog, settings, &mut findings);
        for finding in &mut findings {
            let release = changelog.release_of(finding.span.start());
            finding.release = release.map(|release| release.name(changelog.text())).unwrap_or_default();
        }
        findings.sort_by(|one, other| {
            (one.span.start(), &one.rule, one.span.end()).cmp(&(other.span.start(), &other.rule, other.span.end()))
        });
        findings
    }

    /// Moves the findings' spans from the cleaned text to the original, and gives their fixes its line ends.
    pub fn restore(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        let text = self.changelog.text();
        let restore = |span: &mut Span| *span = self.clean.to_original(span.widened(text)).widened(self.original);
        for finding in &mut findings {
            restore(&mut finding.span);
            restore(&mut finding.node);
            finding.evidence.iter_mut().for_each(|label| restore(&mut label.span));
            if let Some(fix) = &mut finding.fix {
                restore(&mut fix.span);
                if fix.replacement.contains('\n') {
                    fix.replacement = fix.replacement.replace('\n', line_end_at(self.original, fix.span.start()));
                }
            }
        }
        findings
    }
}

fn run_all<'r>(rules: Vec<&'r Rule>, subject: &Subject<'_>) -> Vec<(&'r Rule, Vec<Finding>)> {
    let run = |rule: &'r Rule| (rule, rule.run(subject));
    // A worker of the pool is among others that have files of their own.
    if subject.text().len() < PARALLEL_FROM || rayon::current_thread_index().is_some() {
        return rules.into_iter().map(run).collect();
    }
    // The rules that share the proofreading stay on one thread, or else one thread would wait for another.
    let (proofreading, others): (Vec<_>, Vec<_>) = rules.into_iter().partition(|rule| rule.proofreads());
    let (mut found, more): (Vec<_>, Vec<_>) = rayon::join(
        || proofreading.into_iter().map(run).collect(),
        || others.into_par_iter().with_max_len(1).map(run).collect(),
    );
    found.extend(more);
    found
}
