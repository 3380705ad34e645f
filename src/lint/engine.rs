//! Runs the rules on a parsed changelog.

use rayon::prelude::*;

use super::{filters, suppression};
use crate::changelog::Changelog;
use crate::changelog::diff::Change;
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Finding;
use crate::rule::Rule;
use crate::rule::node::{Focus, LintContext};
use crate::settings::Settings;

/// From this many bytes on, running the rules side by side saves more than starting threads costs.
const PARALLEL_FROM: usize = 64 << 10;
/// With more lines, the memory that each running rule takes is worth more than the time.
const PARALLEL_UP_TO_LINES: usize = 100_000;

/// The findings, in order, with spans in the changelog's normalized text.
pub(super) fn findings(
    changelog: &Changelog,
    settings: &Settings,
    facts: &Facts,
    change: Option<&Change>,
) -> Result<Vec<Finding>, Error> {
    findings_in(Focus::Changelog, changelog, settings, facts, change)
}

pub(super) fn findings_in(
    focus: Focus<'_>,
    changelog: &Changelog,
    settings: &Settings,
    facts: &Facts,
    change: Option<&Change>,
) -> Result<Vec<Finding>, Error> {
    let mut context = LintContext::new(changelog, &settings.pins, &settings.allowed_words, facts, change);
    context.focus = focus;
    let rules = || settings.rules.iter().filter(|rule| rule.can_run(facts, change.is_some(), focus));
    let by_rule = run_all(rules().collect(), &context);
    let superseded = filters::Superseded::of(&by_rule);
    let mut findings = by_rule.into_iter().flat_map(|(_, findings)| findings).collect();
    // A superseded finding shows in a run without the stronger rule, so a comment that silences it is in use.
    context.suppressions = suppression::apply(changelog, settings, &mut findings);
    findings.retain(|finding| !superseded.includes(finding));
    if facts.history.is_consulted() {
        context.suppressions.iter_mut().for_each(|suppression| suppression.is_active = false);
    }
    findings.extend(rules().flat_map(|rule| rule.run_last(&context)));
    if context.has_too_many_findings() {
        return Err(Error::TooManyFindings);
    }
    filters::drop_old_releases(changelog, settings, &mut findings);
    for finding in &mut findings {
        let release = changelog.release_of(finding.span.start());
        finding.release = release.map(|release| release.name(changelog.text())).unwrap_or_default();
    }
    findings.sort_by(|one, other| {
        (one.span.start(), &one.rule, one.span.end()).cmp(&(other.span.start(), &other.rule, other.span.end()))
    });
    Ok(findings)
}

fn run_all<'r>(rules: Vec<&'r Rule>, context: &LintContext<'_>) -> Vec<(&'r Rule, Vec<Finding>)> {
    let run = |rule: &'r Rule| (rule, rule.run(context));
    // A worker of the pool is among others that have files of their own.
    if context.text().len() < PARALLEL_FROM
        || context.changelog.document.lines.len() > PARALLEL_UP_TO_LINES
        || rayon::current_thread_index().is_some()
    {
        return rules.into_iter().map(run).collect();
    }
    // The rules that share the spelling check stay on one thread, or else one thread would wait for another.
    let (spelling_rules, others): (Vec<_>, Vec<_>) = rules.into_iter().partition(|rule| rule.checks_spelling());
    let (mut found, more): (Vec<_>, Vec<_>) = rayon::join(
        || spelling_rules.into_iter().map(run).collect(),
        || others.into_par_iter().with_max_len(1).map(run).collect(),
    );
    found.extend(more);
    found
}
