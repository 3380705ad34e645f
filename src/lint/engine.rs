//! Runs the rules on a parsed changelog.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::condense::condense;
use super::suppression;
use crate::changelog::diff::Change;
use crate::changelog::{Changelog, Version};
use crate::error::Error;
use crate::facts::Facts;
use crate::finding::Finding;
use crate::rule::Rule;
use crate::rule::node::{LintContext, Need, Stage};
use crate::settings::Settings;
use crate::text::{Sorted, Span, merged};

/// From this many bytes on, running the rules side by side saves more than starting threads costs.
const PARALLEL_FROM: usize = 64 << 10;
/// With more lines, the memory that each running rule takes is worth more than the time.
const PARALLEL_UP_TO_LINES: usize = 100_000;

/// The findings of a text, in order, with spans in its normalized form.
pub(super) struct NewAndOld {
    pub new: Vec<Finding>,
    pub old: Vec<Finding>,
}

#[derive(Clone, Copy)]
pub(super) struct Engine<'e> {
    pub settings: &'e Settings,
    pub facts: &'e Facts,
}

impl<'e> Engine<'e> {
    pub fn context(self, changelog: &'e Changelog, change: Option<&'e Change>) -> LintContext<'e> {
        LintContext::new(changelog, &self.settings.pins, &self.settings.allowed_words, self.facts, change)
    }

    /// Whether what `rule` finds decides what the rule `name` reports.
    pub fn bears_on(self, rule: &Rule, name: &str) -> bool {
        let mut named = self.settings.rules.iter().filter(|other| other.name == name);
        rule.name == name || named.any(|other| rule.supersedes(other) || other.runs_at(Stage::Suppressions))
    }

    /// The findings, in order, with spans in the changelog's normalized text.
    pub fn findings(self, context: LintContext<'_>) -> Result<Vec<Finding>, Error> {
        self.findings_of(context, |_| true)
    }

    /// The same for only some of the rules.
    pub fn findings_of(
        self,
        mut context: LintContext<'_>,
        is_wanted: impl Fn(&Rule) -> bool,
    ) -> Result<Vec<Finding>, Error> {
        let (Self { settings, facts }, LintContext { changelog, change, focus, .. }) = (self, &context);
        let (changelog, rules) = (*changelog, settings.rules.iter());
        let rules: Vec<_> =
            rules.filter(|rule| rule.can_run(facts, change.is_some(), *focus) && is_wanted(rule)).collect();
        let by_rule = run_all(rules.clone(), &context);
        let superseded = Superseded::of(&by_rule, changelog);
        let mut findings: Vec<_> = by_rule.into_iter().flat_map(|(_, findings)| findings).collect();
        // The other files of a folder of releases only show habits. What lies in them, or between them, is no fault.
        let is_lent = |span: Span| changelog.is_lent(span.start());
        findings.retain(|it| !is_lent(it.span) && (it.learned || !it.evidence.iter().any(|label| is_lent(label.span))));
        // A superseded finding shows in a run without the stronger rule, so a comment that silences it is in use.
        context.suppressions = suppression::apply(changelog, settings, &mut findings);
        findings.retain(|finding| !superseded.includes(finding));
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        findings.into_iter().for_each(|finding| by_name.entry(finding.rule.clone()).or_default().push(finding));
        let condensed = |rule: &&Rule| Some(condense(rule, by_name.remove(&rule.name)?, changelog, context.change));
        let mut findings: Vec<_> = rules.iter().filter_map(condensed).flatten().collect();
        // Less is asked of a release than a plain check of the file will ask.
        if facts.history.is_consulted() || context.kind.is_write_up() {
            context.suppressions.iter_mut().for_each(|suppression| suppression.is_active = false);
        }
        if !context.focus.is_file() {
            findings.extend(rules.iter().flat_map(|rule| rule.run(Stage::Suppressions, &context)));
        }
        if context.has_too_many_findings() {
            return Err(Error::TooManyFindings);
        }
        drop_old_releases(changelog, settings, &mut findings);
        for finding in &mut findings {
            let release = changelog.release_of(finding.span.start());
            finding.release = release.map(|release| release.name(changelog.text())).unwrap_or_default();
        }
        findings.sort_by(|one, other| {
            (one.span.start(), &one.rule, one.span.end()).cmp(&(other.span.start(), &other.rule, other.span.end()))
        });
        Ok(findings)
    }
}

fn run_all<'r>(rules: Vec<&'r Rule>, context: &LintContext<'_>) -> Vec<(&'r Rule, Vec<Finding>)> {
    let stage = if context.focus.is_file() { Stage::File } else { Stage::Text };
    let run = |rule: &'r Rule| (rule, rule.run(stage, context));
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

/// For each rule, the places in which a rule that supersedes it has found something.
struct Superseded<'r>(FxHashMap<&'r str, Vec<Span>>);

impl<'r> Superseded<'r> {
    fn of(by_rule: &[(&'r Rule, Vec<Finding>)], changelog: &Changelog) -> Self {
        let mut places: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
        let reporting = || by_rule.iter().filter(|(_, findings)| !findings.is_empty());
        for (rule, findings) in reporting() {
            for (weaker, _) in reporting().filter(|(other, _)| rule.supersedes(other)) {
                let is_anywhere = rule.supersedes_by_name(weaker);
                let spans = findings.iter().map(|finding| finding.span);
                let spans = spans.filter(|span| is_anywhere || changelog.entries.any_overlaps(*span));
                places.entry(&weaker.name).or_default().extend(spans);
            }
        }
        Self(places.into_iter().map(|(rule, spans)| (rule, merged(spans))).collect())
    }

    fn includes(&self, finding: &Finding) -> bool {
        self.0.get(finding.rule.as_str()).is_some_and(|places| places.any_overlaps(finding.node))
    }
}

fn drop_old_releases(changelog: &Changelog, settings: &Settings, findings: &mut Vec<Finding>) {
    let Some(limit) = settings.ignore_before.as_deref().and_then(Version::read) else { return };
    let text = changelog.text();
    let version_at = |offset: usize| match changelog.document.definitions.holding(offset) {
        Some(index) => Version::read(changelog.document.definitions[index].label.of(text).trim_start_matches('v'))
            .filter(Version::is_dotted),
        None => changelog.release_of(offset)?.parsed_version(text),
    };
    // What a change does is news, whichever release it is reported in.
    let on_changes: Vec<_> = settings.rules.iter().filter(|rule| rule.needs.contains(&Need::Base)).collect();
    findings.retain(|finding| {
        on_changes.iter().any(|rule| rule.name == finding.rule)
            || !version_at(finding.span.start()).is_some_and(|version| version < limit)
    });
}
