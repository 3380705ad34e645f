//! A rule with its parameters filled in, ready to run.

use rustc_hash::FxHashMap;

use super::check::Check;
use super::node::{Focus, LintContext, Need, Stage, need_of};
use super::source::RuleSource;
use crate::changelog::{Part, Threshold};
use crate::facts::Facts;
use crate::finding::{Finding, Severity};
use crate::text::toml::{Result, TomlValue};
use crate::text::{Sorted, Span, merged};

pub(crate) struct Rule {
    pub name: String,
    /// Empty if a rule of the user's has taken the group's name.
    pub group: String,
    pub severity: Severity,
    /// Those that it states, and any that the nodes of all its checks share.
    pub needs: Vec<Need>,
    /// Whether a comment or a baseline can silence it.
    pub is_silenceable: bool,
    pub merges_within_entry: bool,
    supersedes: Vec<String>,
    breaks_entry: bool,
    first_check_wins: bool,
    source: RuleSource,
    checks: Vec<Check>,
}

impl Rule {
    /// If it `is_trusted`, a mistake in it would show only when the faulty part is first needed.
    pub fn compile(source: RuleSource, is_trusted: bool) -> Result<Self> {
        let (definition, data) = (&source.definition, &source.definition.data);
        let compile = |index| {
            if is_trusted {
                return Check::new(&source, index);
            }
            Check::expect_keys(&source, index)?;
            let check = Check::new(&source, index)?;
            check.validate(&source).map(|()| check)
        };
        let checks: Vec<Check> = (0..definition.checks().len()).map(compile).collect::<Result<_>>()?;
        let shared_need =
            checks.iter().map(|check| need_of(check.on)).reduce(|one, other| one.filter(|_| one == other));
        Ok(Self {
            needs: definition.needs.iter().copied().chain(shared_need.flatten()).collect(),
            name: definition.name.clone(),
            group: definition.group.clone(),
            severity: source.severity.unwrap_or(definition.severity),
            supersedes: definition.supersedes.iter().map(TomlValue::string).collect::<Result<_>>()?,
            breaks_entry: data.optional("breaks-entry", TomlValue::bool)?.unwrap_or(false),
            is_silenceable: data.optional("silenceable", TomlValue::bool)?.unwrap_or(true),
            first_check_wins: data.optional("first-check-wins", TomlValue::bool)?.unwrap_or(false),
            merges_within_entry: data.optional("merge-within", |it| it.choice("scope", &[("entry", ())]))?.is_some(),
            checks,
            source,
        })
    }

    #[cfg(test)]
    pub fn keep_only_check(&mut self, index: usize) {
        self.checks = vec![self.checks.swap_remove(index)];
    }

    /// How many neighbours must have this part before its first check on that asks an entry for it.
    pub fn threshold_of(&self, part: Part) -> Option<Threshold> {
        self.checks.iter().find_map(|check| check.habit(&self.source)?.threshold_of(part))
    }

    /// A fact that is unknown is not false, so a rule that lacks one is skipped.
    pub fn can_run(&self, facts: &Facts, has_base: bool, focus: Focus<'_>) -> bool {
        let history = &facts.history;
        self.needs.iter().all(|need| match need {
            Need::Base => has_base,
            Need::WholeFile => !focus.is_unfinished(),
            Need::Fragment => focus.is_file(),
            Need::History => history.is_requested && !history.tags.is_empty(),
            Need::Origins => history.origins.is_some(),
            Need::Release => history.plan.is_some(),
            Need::Merged => history.plan.as_ref().is_some_and(|plan| plan.merged.is_some()),
        })
    }

    pub fn runs_at(&self, stage: Stage) -> bool {
        self.checks.iter().any(|check| check.stage == stage)
    }

    pub fn is_built_in(&self) -> bool {
        self.source.definition.is_built_in()
    }

    /// Whether it asks only for what the neighbours do, which is no use to say of a broken entry.
    pub fn is_habit(&self) -> bool {
        !self.breaks_entry && self.checks.iter().all(|check| check.has_habit(&self.source))
    }

    /// Whether its findings drop those of `other` in the same node. A built-in rule never drops those of a user's.
    pub fn supersedes(&self, other: &Self) -> bool {
        (other.is_built_in() || !self.is_built_in())
            && (self.supersedes_by_name(other) || (self.breaks_entry && other.is_habit()))
    }

    /// Otherwise only its findings in entries count.
    pub fn supersedes_by_name(&self, other: &Self) -> bool {
        self.supersedes.contains(&other.name)
    }

    pub fn checks_spelling(&self) -> bool {
        self.checks.iter().any(|check| check.checks_spelling(&self.source))
    }

    pub fn run(&self, stage: Stage, context: &LintContext<'_>) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        for check in self.checks.iter().filter(|check| check.stage == stage) {
            let mut found = check.run(&self.source, context).unwrap_or_default();
            if !found.is_empty() && !findings.is_empty() {
                self.drop_repeats(&findings, &mut found);
            }
            findings.extend(found);
        }
        findings
    }

    /// Drops what an earlier check has said in the same place; with `first-check-wins`, whatever it said there.
    fn drop_repeats(&self, earlier: &[Finding], found: &mut Vec<Finding>) {
        fn subject(finding: &Finding, is_any: bool) -> &str {
            if is_any { "" } else { &finding.message }
        }
        let mut reported: FxHashMap<&str, Vec<Span>> = FxHashMap::default();
        for finding in earlier {
            reported.entry(subject(finding, self.first_check_wins)).or_default().push(finding.span);
        }
        reported.values_mut().for_each(|spans| *spans = merged(std::mem::take(spans)));
        found.retain(|finding| {
            reported.get(subject(finding, self.first_check_wins)).is_none_or(|spans| !spans.any_overlaps(finding.span))
        });
    }
}
