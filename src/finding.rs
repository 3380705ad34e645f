//! Findings, labels and edits, as byte ranges.

use std::fmt;
use std::ops::Range;

use crate::text::Span;

/// How sure a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// A careful reviewer might remark on it. It fails nothing, unless that is asked for.
    Note = -1,
    /// The finding rests on a learned habit or a near miss.
    Warning,
    /// The text is certainly wrong.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Note => "note",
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

/// A fix that takes more than its rule knows, such as the number and the author of a pull request. It is made once
/// suppressions and the base have had their say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Completion {
    /// The link and the credit that it lacks.
    Attribution,
    /// The number or handle that a placeholder stands for.
    Placeholder,
    /// The definition that its link lacks.
    Definition,
    /// The number in place of another. That is a guess, since the other may be right.
    Number,
    /// The author's handle in place of a template's.
    Handle,
    /// The link to the pull request that brought an old entry, as the history tells.
    Origin,
    /// The whole entry, from the title of the pull request.
    Entry,
    /// A place under the unreleased changes.
    Move,
    /// Both sides of a conflict, if they only add entries.
    Merge,
}

impl Completion {
    pub const NAMED: [(&str, Self); 7] = [
        ("attribution", Self::Attribution),
        ("placeholder", Self::Placeholder),
        ("definition", Self::Definition),
        ("number", Self::Number),
        ("handle", Self::Handle),
        ("origin", Self::Origin),
        ("merge", Self::Merge),
    ];

    /// Whether it writes an entry or a heading from habits, which may have been misread.
    pub fn composes(self) -> bool {
        matches!(self, Self::Attribution | Self::Origin | Self::Entry | Self::Move)
    }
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
    pub(crate) completion: Option<Completion>,
    /// The whole lines that its fix writes, with all their other faults mended too.
    pub(crate) corrected: Option<String>,
    /// The edits of whole lines that do that. Of the findings which share them, only the last has them.
    pub(crate) line_edits: Vec<Fix>,
    /// The whole entry, heading or link that is at fault.
    pub(crate) node: Span,
    /// The name of the release that holds the finding; empty outside any.
    pub(crate) release: String,
    /// Whether it rests on habits or word counts, which a change elsewhere can shift.
    pub(crate) learned: bool,
}

impl Finding {
    pub(crate) fn new(rule: &str, severity: Severity, span: Span, message: String) -> Self {
        Self {
            rule: rule.to_owned(),
            severity,
            span,
            message,
            help: None,
            evidence: None,
            fix: None,
            completion: None,
            corrected: None,
            line_edits: Vec::new(),
            node: span,
            release: String::new(),
            learned: false,
        }
    }

    pub(crate) fn has_composed_fix(&self) -> bool {
        self.fix.is_some() && self.completion.is_some_and(Completion::composes)
    }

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
    /// On the first line of `span`. It looks no further than a label can show, since many may cite one huge line.
    pub(crate) fn new(span: Span, text: &str, message: String) -> Self {
        Self {
            span: Span::new(span.start(), span.end().min(span.start() + 4000)).widened(text).first_line(text),
            message,
        }
    }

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
    /// One fix for all of `fixes` in `text`, which is safe if each is. Of two that overlap, it takes the earlier.
    pub(crate) fn combined(mut fixes: Vec<Self>, text: &str) -> Option<Self> {
        fixes.sort_by_key(|fix| fix.span);
        fixes.dedup_by(|next, kept| next.span.start() < kept.span.end() || next == kept);
        fixes.into_iter().reduce(|mut whole, fix| {
            whole.replacement.extend([Span::new(whole.span.end(), fix.span.start()).of(text), &fix.replacement]);
            whole.span.set_end(fix.span.end());
            Self { safety: whole.safety.max(fix.safety), ..whole }
        })
    }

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
