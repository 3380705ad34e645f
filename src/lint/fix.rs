//! Applies fixes, and lints again until nothing changes. Knows no particular rule.

use super::pipeline::{Outcome, lint};
use super::rewrite::Rewrite;
use crate::error::Error;
use crate::finding::{Finding, Fix, Safety, Severity};
use crate::settings::Settings;
use crate::text::{Lines, Unit, most_common};

/// One fix can uncover another, but only rules that undo each other need this many rounds.
const MOST_ROUNDS: usize = 20;
/// Later rounds may double what the first one took, and add this much.
const SLACK: Effort = Effort { fixes: 1000, bytes: 64 << 10 };

/// What one round does. A fix that writes its own match again multiplies this in each round, until memory runs out.
#[derive(Clone, Copy)]
struct Effort {
    fixes: usize,
    bytes: usize,
}

impl Effort {
    fn of(fixes: &[(&Finding, &Fix)]) -> Self {
        Self { fixes: fixes.len(), bytes: fixes.iter().map(|(_, fix)| fix.replacement.len()).sum() }
    }

    fn has_outgrown(self, first: Self) -> bool {
        self.fixes > 2 * first.fixes + SLACK.fixes || self.bytes > 2 * first.bytes + SLACK.bytes
    }
}

/// Applies every fix that is at least as safe as `allowed`, and gives the mended text.
///
/// # Errors
///
/// If the text passes a limit, or if the fixes of two rules undo each other.
pub fn fix(text: &str, settings: &Settings, allowed: Safety) -> Result<String, Error> {
    let outcome = |text: &str| Ok(Outcome { findings: lint(text, settings)?, ..Outcome::default() });
    fix_until_stable(text, allowed, outcome).map(|fixed| fixed.text)
}

#[derive(Default)]
pub(crate) struct Fixed {
    pub text: String,
    pub applied: Vec<Applied>,
    /// In the order of the text.
    pub(super) rewrites: Vec<Rewrite>,
    /// The findings in `text`.
    pub remaining: Outcome,
}

/// A fix that was made.
pub(crate) struct Applied {
    pub rule: String,
    pub severity: Severity,
    pub line: usize,
    pub removed: String,
    pub inserted: String,
}

/// Fixes what `lint` reports, until it reports nothing more that can be fixed.
pub(crate) fn fix_until_stable(
    text: &str,
    allowed: Safety,
    lint: impl Fn(&str) -> Result<Outcome, Error>,
) -> Result<Fixed, Error> {
    let mut fixed = Fixed { text: text.to_owned(), ..Fixed::default() };
    let mut first_effort = None;
    for _ in 0..MOST_ROUNDS {
        let outcome = lint(&fixed.text)?;
        let fixes = disjoint_fixes(&outcome.findings, allowed);
        if fixes.is_empty() {
            return Ok(Fixed { remaining: outcome, ..fixed });
        }
        let effort = Effort::of(&fixes);
        if effort.has_outgrown(*first_effort.get_or_insert(effort)) {
            let busiest = most_common(fixes.iter().map(|(finding, _)| &finding.rule));
            return Err(Error::Unsettled(busiest.map(|(rule, _)| rule.clone()).unwrap_or_default()));
        }
        let lines = Lines::new(&fixed.text, Unit::Character);
        fixed.applied.extend(fixes.iter().map(|(finding, fix)| Applied {
            rule: finding.rule.clone(),
            severity: finding.severity,
            line: lines.position(finding.span.start()).line,
            removed: fix.span.of(&fixed.text).to_owned(),
            inserted: fix.replacement.clone(),
        }));
        fixed.rewrites = Rewrite::after(&fixed.rewrites, &lines, &fixes);
        fixed.text = apply(&fixed.text, fixes.iter().map(|&(_, fix)| fix));
    }
    Err(Error::Unsettled(fixed.applied.pop().map(|last| last.rule).unwrap_or_default()))
}

/// Of fixes that overlap, the first; the others wait for the next round. An insertion also overlaps what it touches,
/// since that fix may write the same mark.
fn disjoint_fixes(findings: &[Finding], allowed: Safety) -> Vec<(&Finding, &Fix)> {
    let mut fixes: Vec<_> = findings
        .iter()
        .filter_map(|finding| Some((finding, finding.fix.as_ref().filter(|fix| fix.safety <= allowed)?)))
        .collect();
    fixes.sort_by_key(|(_, fix)| fix.span);
    fixes.dedup_by(|(_, next), (_, kept)| {
        next.span.start() < kept.span.end() + usize::from(next.span.is_empty() || kept.span.is_empty())
    });
    fixes
}

pub(crate) fn apply<'f>(text: &str, fixes: impl Iterator<Item = &'f Fix>) -> String {
    let mut mended = String::with_capacity(text.len());
    let mut copied = 0;
    for fix in fixes {
        mended.push_str(text.get(copied..fix.span.start()).unwrap_or_default());
        mended.push_str(&fix.replacement);
        copied = fix.span.end();
    }
    mended + text.get(copied..).unwrap_or_default()
}
