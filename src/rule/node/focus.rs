//! What kind of text the rules are to judge.

use crate::fragment::{Fragment, MissingEntry, Placement};
use crate::spelling::LentWords;

#[derive(Clone, Copy)]
pub(crate) enum Focus<'s> {
    Changelog,
    /// Lone entries, set among those of their changelog.
    Entries {
        /// The changelog's vocabulary.
        words: &'s LentWords,
        /// Whether no tool will add a link or a credit to them.
        are_finished: bool,
    },
    /// The file that holds them, or should: only its name and its form, and none of its prose.
    File {
        fragment: Option<&'s Fragment>,
        missing: Option<&'s MissingEntry>,
    },
}

/// When a check runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Text,
    /// On the name and the form of a fragment or a description.
    File,
    /// Once all other findings are known.
    Suppressions,
}

impl<'s> Focus<'s> {
    pub fn is_file(self) -> bool {
        matches!(self, Self::File { .. })
    }

    /// Whether a tool will add a link or a credit to the entries.
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Entries { are_finished: false, .. })
    }

    pub(super) fn lent_words(self) -> Option<&'s LentWords> {
        if let Self::Entries { words, .. } = self { Some(words) } else { None }
    }

    pub fn fragment(self) -> Option<&'s Fragment> {
        if let Self::File { fragment, .. } = self { fragment } else { None }
    }

    /// Nothing for a description.
    pub fn placed_fragment(self) -> Option<(&'s Fragment, &'s Placement)> {
        self.fragment().and_then(|fragment| Some((fragment, fragment.placement.as_ref()?)))
    }

    pub fn missing(self) -> Option<&'s MissingEntry> {
        if let Self::File { missing, .. } = self { missing } else { None }
    }
}
