//! Tries the fixes before anyone sees them. A line that is shown or written then draws no finding itself.

use std::ops::Range;

use rustc_hash::FxHashSet;
use similar::DiffTag;

use super::fix::{Fixed, fix_until_stable};
use super::pipeline::Outcome;
use super::rewrite::Rewrite;
use crate::error::Error;
use crate::finding::{Finding, Fix, Safety, Severity};
use crate::settings::Settings;
use crate::text::{Sorted, Span, line_differ};

/// The most bytes of corrected lines that a finding shows.
const LONGEST_CORRECTION: usize = 2000;
/// Stands between corrected lines that are not neighbours.
const GAP: &str = "\n…\n";

/// Makes every fix in a copy of `text`. Where the lines then pass, their findings get them as their correction. Where a
/// composed line has a fault that its author's had not, its fix is withdrawn.
pub(crate) fn correct(
    text: &str,
    findings: &mut [Finding],
    settings: &Settings,
    lint: impl Fn(&str) -> Result<Outcome, Error>,
) {
    if findings.iter().all(|finding| finding.fix.is_none()) {
        return;
    }
    let known = || Outcome { findings: findings.to_vec(), ..Outcome::default() };
    let Ok(fixed) =
        fix_until_stable(text, Safety::Unsafe, |other| if other == text { Ok(known()) } else { lint(other) })
    else {
        return withdraw_composed(findings);
    };
    // A new heading or link can also make a fault of lines that no fix touched.
    let rules: FxHashSet<_> = findings.iter().map(Finding::rule).collect();
    let rewritten: Vec<_> = fixed.rewrites.iter().map(|rewrite| rewrite.new).collect();
    let mut elsewhere = fixed.remaining.findings.iter().filter(|it| !rewritten.any_overlaps(it.span));
    let spoils_others = elsewhere.any(|it| it.severity > Severity::Note && !rules.contains(it.rule()));
    for &rewrite in &fixed.rewrites {
        let own = within(findings, rewrite.old);
        let own = &mut findings[own];
        let (edits, written) = line_edits(text, &fixed, rewrite);
        let left = fixed.remaining.findings[within(&fixed.remaining.findings, rewrite.new)].iter();
        let left: Vec<_> = left.filter(|it| written.any_overlaps(it.node) || written.any_overlaps(it.span)).collect();
        if !were_there(&left, own, settings) || (spoils_others && own.iter().any(Finding::has_composed_fix)) {
            withdraw_composed(own);
        } else if left.iter().all(|left| left.severity == Severity::Note) {
            let shown = edits.iter().map(|edit| edit.replacement.lines().collect::<Vec<_>>().join("\n"));
            let shown: Vec<_> = shown.map(|it| it.trim_matches('\n').to_owned()).filter(|it| !it.is_empty()).collect();
            let corrected = Some(shown.join(GAP)).filter(|it| (1..LONGEST_CORRECTION).contains(&it.len()));
            let mut mended: Vec<_> = own.iter_mut().filter(|finding| finding.fix.is_some()).collect();
            mended.iter_mut().for_each(|finding| finding.corrected.clone_from(&corrected));
            if let Some(last) = mended.pop() {
                last.line_edits = edits;
            }
        }
    }
}

/// The indices of the `findings` that start in `lines`, or at their very end.
fn within(findings: &[Finding], lines: Span) -> Range<usize> {
    let before = |offset| findings.partition_point(|finding| finding.span.start() < offset);
    before(lines.start())..before(lines.end() + 1)
}

/// Whether all the faults that are `left` were there `before`, if only hidden, and no composed fix was meant to mend one.
fn were_there(left: &[&Finding], before: &[Finding], settings: &Settings) -> bool {
    let all: FxHashSet<_> = before.iter().map(Finding::rule).collect();
    let unmended: FxHashSet<_> = before.iter().filter(|it| !it.has_composed_fix()).map(Finding::rule).collect();
    let named = |name: &str| settings.rules.iter().find(|rule| rule.name == name);
    let is_hidden = |name: &str| {
        named(name).is_some_and(|weaker| all.iter().filter_map(|it| named(it)).any(|it| it.supersedes(weaker)))
    };
    let left: FxHashSet<_> = left.iter().map(|finding| finding.rule()).collect();
    left.into_iter().all(|name| unmended.contains(name) || (!all.contains(name) && is_hidden(name)))
}

fn withdraw_composed(findings: &mut [Finding]) {
    findings.iter_mut().filter(|finding| finding.has_composed_fix()).for_each(|finding| finding.fix = None);
}

/// The edits of whole lines, with their line ends, that make `rewrite`. With them comes what they write in the new text.
fn line_edits(text: &str, fixed: &Fixed, rewrite: Rewrite) -> (Vec<Fix>, Vec<Span>) {
    fn with_line_end(text: &str, lines: Span) -> &str {
        let rest = text.get(lines.end()..).unwrap_or_default();
        let end = ["\r\n", "\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or_default();
        Span::new(lines.start(), lines.end() + end.len()).of(text)
    }
    let (old, new) = (with_line_end(text, rewrite.old), with_line_end(&fixed.text, rewrite.new));
    let diff = line_differ().diff_lines(old, new);
    let length = |lines: &[&str]| lines.iter().map(|line| line.len()).sum::<usize>();
    let (mut from, mut to, mut edits, mut written) = (rewrite.old.start(), rewrite.new.start(), Vec::new(), Vec::new());
    for (tag, old, new) in diff.ops().iter().map(|it| it.as_tag_tuple()) {
        let span = Span::new(from, from + length(&diff.old_slices()[old]));
        let lines = Span::new(to, to + length(&diff.new_slices()[new]));
        (from, to) = (span.end(), lines.end());
        if tag != DiffTag::Equal {
            edits.push(Fix { span, replacement: lines.of(&fixed.text).to_owned(), safety: Safety::Unsafe });
            written.extend((!lines.is_empty()).then_some(lines));
        }
    }
    (edits, written)
}
