//! Loads, validates and runs rules written in TOML. Knows no files and no terminals.

mod check;
mod condition;
mod definition;
mod electorate;
mod fault;
mod grouping;
mod habit;
mod kind;
mod pattern;
mod prefilter;
mod template;

pub(crate) use definition::{Definition, Example};

use crate::data::{Data, Result};
use crate::finding::{Finding, Severity};
use crate::node::Subject;
use crate::span::{Sorted, Span, merged};
use check::Check;

/// A rule with its parameters filled in, ready to run.
pub(crate) struct Rule {
    pub name: String,
    pub group: String,
    pub severity: Severity,
    pub supersedes: Vec<String>,
    checks: Vec<Check>,
}

impl Rule {
    /// A `severity` from the user replaces that of every check.
    pub fn compile(definition: &Definition, severity: Option<Severity>, parameters: &[(&str, &Data)]) -> Result<Self> {
        let compile = |data: &Data| {
            let mut check = Check::read(definition.with_parameters(data, parameters)?.as_ref(), definition.severity)?;
            check.severity = severity.unwrap_or(check.severity);
            Ok(check)
        };
        Ok(Self {
            name: definition.name.clone(),
            group: definition.group.clone(),
            severity: severity.unwrap_or(definition.severity),
            supersedes: definition.supersedes.iter().map(Data::string).collect::<Result<_>>()?,
            checks: definition.checks().iter().map(compile).collect::<Result<_>>()?,
        })
    }

    /// Whether it judges suppression comments, and so has to wait for all other rules.
    pub fn runs_last(&self) -> bool {
        self.checks.iter().any(|check| check.on.name() == "suppression")
    }

    pub fn proofreads(&self) -> bool {
        self.checks.iter().any(|check| check.kind.proofreads())
    }

    /// Where two of its checks find the same place, the earlier one reports it.
    pub fn run(&self, subject: &Subject<'_>) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        for check in &self.checks {
            let mut found = check.run(&self.name, subject);
            if !found.is_empty() {
                let reported: Vec<Span> = merged(findings.iter().map(|finding| finding.span).collect());
                found.retain(|finding| !reported.any_overlaps(finding.span));
                findings.extend(found);
            }
        }
        findings
    }
}
