//! Findings, labels and edits, as byte ranges.

use std::fmt;
use std::ops::Range;

use crate::span::Span;

/// How sure a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The finding rests on a learned habit or a near miss.
    Warning,
    /// The text is certainly wrong.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// Whether a fix may be applied unseen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Safety {
    /// Only one repair is possible, and the meaning stays.
    Safe,
    /// The repair is a guess.
    Unsafe,
}

/// One fault in a changelog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub(crate) rule: String,
    pub(crate) severity: Severity,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) evidence: Option<Label>,
    pub(crate) fix: Option<Fix>,
    /// The whole entry, heading or link that is at fault.
    pub(crate) node: Span,
    /// The name of the release that holds the finding; empty outside any.
    pub(crate) release: String,
    /// Whether it rests on habits or word counts, which a change elsewhere can shift.
    pub(crate) learned: bool,
}

impl Finding {
    /// The name of the rule, such as `pr-link-missing`.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// How sure the finding is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The bytes at fault. Both ends lie on character boundaries of the linted text.
    pub fn range(&self) -> Range<usize> {
        self.span.range()
    }

    /// What is wrong, in one line. It may quote the changelog.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Another place that shows why, such as the first of two duplicates.
    pub fn evidence(&self) -> Option<&Label> {
        self.evidence.as_ref()
    }

    /// The repair, if one is known.
    pub fn fix(&self) -> Option<&Fix> {
        self.fix.as_ref()
    }
}

/// A remark on a place in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub(crate) span: Span,
    pub(crate) message: String,
}

impl Label {
    /// The bytes that the remark is about.
    pub fn range(&self) -> Range<usize> {
        self.span.range()
    }

    /// The remark.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// A replacement that mends a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub(crate) span: Span,
    pub(crate) replacement: String,
    pub(crate) safety: Safety,
}

impl Fix {
    /// The bytes to replace.
    pub fn range(&self) -> Range<usize> {
        self.span.range()
    }

    /// What to put in their place.
    pub fn replacement(&self) -> &str {
        &self.replacement
    }

    /// Whether the fix may be applied unseen.
    pub fn safety(&self) -> Safety {
        self.safety
    }
}
