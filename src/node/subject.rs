//! A changelog as rules see it.

use std::sync::OnceLock;

use super::{Change, Value};
use crate::changelog::{Changelog, Comparison};
use crate::convention::{Convention, Pins};
use crate::span::{Sorted, Span, located};
use crate::spelling::{Lexicon, Manuscript, Misspelling, proofread};

/// Whatever only some rules need is worked out on first use.
pub(crate) struct Subject<'s> {
    pub changelog: &'s Changelog,
    pub pins: &'s Pins,
    pub convention: Convention,
    pub lexicon: &'s Lexicon,
    /// What a change touched, sorted. Nodes there have no say in what the habits are.
    touched: &'s [Span],
    /// Present only with a base revision.
    pub change: Option<&'s Change>,
    pub(super) whole: [Span; 1],
    comparisons: OnceLock<Vec<Comparison>>,
    misspellings: OnceLock<Vec<Misspelling>>,
    /// Known only once every other node has been checked.
    pub suppressions: Vec<Suppression>,
}

/// A rule named in a suppression comment, or a comment that names none.
pub(crate) struct Suppression {
    pub span: Span,
    pub comment: Span,
    pub name: Option<Span>,
    /// The rule, group or directive that an unknown name is nearest to.
    pub nearest: Option<String>,
    pub is_known: bool,
    /// Whether its rule is running. One that is not cannot be said to silence nothing.
    pub is_active: bool,
    pub silenced: usize,
}

located!(Suppression);

impl<'s> Subject<'s> {
    pub fn new(changelog: &'s Changelog, pins: &'s Pins, lexicon: &'s Lexicon, touched: &'s [Span]) -> Self {
        Self {
            changelog,
            pins,
            convention: Convention::learn(changelog, pins),
            lexicon,
            touched,
            change: None,
            whole: [Span::new(0, changelog.text().len()).trimmed(changelog.text())],
            comparisons: OnceLock::new(),
            misspellings: OnceLock::new(),
            suppressions: Vec::new(),
        }
    }

    pub fn text(&self) -> &'s str {
        self.changelog.text()
    }

    pub fn is_touched_anywhere(&self) -> bool {
        !self.touched.is_empty()
    }

    pub fn is_touched(&self, span: Span) -> bool {
        self.touched.any_overlaps(span)
    }

    pub fn misspellings(&self) -> &[Misspelling] {
        self.misspellings.get_or_init(|| {
            let document = &self.changelog.document;
            let paragraphs: Vec<_> = self.changelog.wording().collect();
            let manuscript = Manuscript {
                text: &document.text,
                prose: &document.prose,
                paragraphs: &paragraphs,
                code_spans: &document.code_spans,
            };
            let mut misspellings = proofread(manuscript, self.lexicon);
            misspellings.retain(|misspelling| !self.changelog.is_name_at(misspelling.span));
            misspellings
        })
    }

    /// The text at `span`, as a field's value.
    #[inline(always)]
    pub(super) fn at(&self, span: impl Into<Option<Span>>) -> Option<Value<'s>> {
        span.into().map(|span| Value::at(self.text(), span))
    }

    /// A slice of the text, as a field's value.
    pub(super) fn part(&self, part: &str) -> Option<Value<'s>> {
        self.at(Span::locate(self.text(), part))
    }

    pub(super) fn comparisons(&self) -> &[Comparison] {
        self.comparisons.get_or_init(|| self.changelog.comparisons())
    }
}
