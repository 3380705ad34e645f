//! Collects what an algorithm finds.

use crate::error::MAX_FINDINGS;
use crate::finding::{Completion, Finding, Fix, Label, Safety, Severity};
use crate::rule::node::LintContext;
use crate::text::Span;

pub(in crate::rule) struct Report<'r> {
    pub context: &'r LintContext<'r>,
    pub rule: &'r str,
    pub severity: Severity,
    pub parameters: &'r [(&'static str, usize)],
    pub findings: Vec<Finding>,
}

/// A finding that has been added, and can be told more.
pub(super) struct Draft<'d> {
    finding: &'d mut Finding,
    text: &'d str,
}

impl Report<'_> {
    /// One that its row in the list of algorithms names.
    pub(super) fn parameter(&self, name: &str) -> usize {
        self.parameters.iter().find(|(known, _)| *known == name).map_or(0, |&(_, value)| value)
    }

    pub(super) fn add(&mut self, span: Span, message: impl Into<String>) -> Draft<'_> {
        // One past the limit is enough to refuse the text.
        self.findings.truncate(MAX_FINDINGS);
        let index = self.findings.len();
        self.findings.push(Finding::new(self.rule, self.severity, span, message.into()));
        Draft { finding: &mut self.findings[index], text: self.context.text() }
    }

    /// For a fault of a whole `node`, such as an entry. Its first line is underlined.
    pub(super) fn add_on(&mut self, node: Span, message: impl Into<String>) -> Draft<'_> {
        self.add(node.first_line(self.context.text()), message).within(node)
    }
}

impl Draft<'_> {
    /// Names the entry, heading or link that the underline is a part of.
    pub fn within(self, node: Span) -> Self {
        self.finding.node = node;
        self
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        self.help_if_any(Some(help.into()))
    }

    pub fn help_if_any(self, help: Option<String>) -> Self {
        self.finding.help = help;
        self
    }

    pub fn label(self, span: Option<Span>, message: impl Into<String>) -> Self {
        self.finding.evidence = span.map(|span| Label::new(span, self.text, message.into()));
        self
    }

    pub fn fix(self, span: Span, replacement: impl Into<String>, safety: Safety) -> Self {
        self.finding.fix = Some(Fix { span, replacement: replacement.into(), safety });
        self.finding.fix.take_if(|fix| fix.replacement == span.of(self.text));
        self
    }

    /// An unsafe fix of the underline, if there is a `replacement`.
    pub fn guess(self, replacement: Option<impl Into<String>>) -> Self {
        let span = self.finding.span;
        replacement.into_iter().fold(self, |draft, replacement| draft.fix(span, replacement, Safety::Unsafe))
    }

    pub fn severity(self, severity: Severity) -> Self {
        self.finding.severity = severity;
        self
    }

    pub fn note_if(self, is_doubtful: bool) -> Self {
        if is_doubtful { self.severity(Severity::Note) } else { self }
    }

    /// It rests on the habits of other nodes.
    pub fn learned(self) -> Self {
        self.finding.learned = true;
        self
    }

    pub fn completed_by(self, completion: Completion) -> Self {
        self.finding.completion = Some(completion);
        self
    }
}
