//! Which part of a text the rules are to judge.

use crate::fragment::{Fragment, MissingEntry};
use crate::spelling::LentWords;
use crate::text::Span;

#[derive(Clone, Copy)]
pub(crate) enum Focus<'s> {
    Changelog,
    /// Lone entries, set among those of their changelog.
    Entries {
        span: Span,
        /// The changelog's vocabulary.
        words: &'s LentWords,
        /// Whether no tool will add a link or a credit to them.
        are_finished: bool,
    },
    /// The file that holds them, or should: only its name and its form, and none of its prose.
    File {
        fragment: Option<&'s Fragment<'s>>,
        missing: Option<&'s MissingEntry>,
    },
}

impl<'s> Focus<'s> {
    pub fn is_file(self) -> bool {
        matches!(self, Self::File { .. })
    }

    /// Whether a tool will add a link or a credit to the entries.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Entries { are_finished: false, .. })
    }

    /// Whether what stands at `span` is judged, and not only learned from.
    pub fn includes(self, span: Span) -> bool {
        if let Self::Entries { span: own, .. } = self { span.start() < own.end() } else { true }
    }

    pub(super) fn lent_words(self) -> Option<&'s LentWords> {
        if let Self::Entries { words, .. } = self { Some(words) } else { None }
    }

    pub(super) fn fragment(self) -> Option<&'s Fragment<'s>> {
        if let Self::File { fragment, .. } = self { fragment } else { None }
    }

    pub(super) fn missing(self) -> Option<&'s MissingEntry> {
        if let Self::File { missing, .. } = self { missing } else { None }
    }
}
