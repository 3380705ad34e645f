//! Applies fixes, and lints again until nothing changes. Knows no particular rule.

use crate::error::Error;
use crate::finding::{Finding, Fix, Safety};
use crate::lint::lint;
use crate::settings::Settings;
use crate::source::{Lines, Unit};

/// One fix can uncover another, but only rules that undo each other need this many rounds.
const MOST_ROUNDS: usize = 20;

/// Applies every fix that is at least as safe as `allowed`, and gives the mended text.
///
/// # Errors
///
/// If the text passes a limit, or if the fixes of two rules undo each other.
pub fn fix(text: &str, settings: &Settings, allowed: Safety) -> Result<String, Error> {
    settle(text, allowed, |text| lint(text, settings)).map(|fixed| fixed.text)
}

pub(crate) struct Fixed {
    pub text: String,
    pub applied: Vec<Applied>,
    /// The findings in `text`.
    pub remaining: Vec<Finding>,
}

/// A fix that was made.
pub(crate) struct Applied {
    pub rule: String,
    pub line: usize,
    pub removed: String,
    pub inserted: String,
}

/// Fixes what `find` reports, until it reports nothing more that can be fixed.
pub(crate) fn settle(
    text: &str,
    allowed: Safety,
    mut find: impl FnMut(&str) -> Result<Vec<Finding>, Error>,
) -> Result<Fixed, Error> {
    let mut fixed = Fixed { text: text.to_owned(), applied: Vec::new(), remaining: Vec::new() };
    for _ in 0..MOST_ROUNDS {
        let findings = find(&fixed.text)?;
        let fixes = disjoint_fixes(&findings, allowed);
        if fixes.is_empty() {
            return Ok(Fixed { remaining: findings, ..fixed });
        }
        let lines = Lines::new(&fixed.text, Unit::Character);
        fixed.applied.extend(fixes.iter().map(|(finding, fix)| Applied {
            rule: finding.rule.clone(),
            line: lines.position(finding.span.start()).line,
            removed: fix.span.of(&fixed.text).to_owned(),
            inserted: fix.replacement.clone(),
        }));
        fixed.text = apply(&fixed.text, fixes.iter().map(|&(_, fix)| fix));
    }
    Err(Error::Unsettled(fixed.applied.pop().map(|last| last.rule).unwrap_or_default()))
}

/// Of fixes that overlap, the first; the others wait for the next round.
fn disjoint_fixes(findings: &[Finding], allowed: Safety) -> Vec<(&Finding, &Fix)> {
    let mut fixes: Vec<_> = findings
        .iter()
        .filter_map(|finding| Some((finding, finding.fix.as_ref().filter(|fix| fix.safety <= allowed)?)))
        .collect();
    fixes.sort_by_key(|(_, fix)| fix.span);
    fixes.dedup_by(|(_, next), (_, kept)| next.span.start() < kept.span.end() || next.span == kept.span);
    fixes
}

fn apply<'f>(text: &str, fixes: impl Iterator<Item = &'f Fix>) -> String {
    let mut mended = String::with_capacity(text.len());
    let mut copied = 0;
    for fix in fixes {
        mended.push_str(text.get(copied..fix.span.start()).unwrap_or_default());
        mended.push_str(&fix.replacement);
        copied = fix.span.end();
    }
    mended + text.get(copied..).unwrap_or_default()
}
