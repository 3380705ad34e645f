//! The words that a project says are right.

use rustc_hash::FxHashSet;

use super::context::WordContext;
use super::parts::parts;
use super::word::Word;

#[derive(Clone, Debug, Default)]
pub(crate) struct AllowedWords {
    /// In lower case.
    allowed: FxHashSet<String>,
    identifiers: FxHashSet<String>,
    identifier_parts: FxHashSet<Word>,
}

impl AllowedWords {
    /// Accepts a word or an identifier, in any letter case.
    pub fn allow(&mut self, word: &str) {
        self.allowed.insert(word.to_lowercase());
    }

    /// Takes every identifier in `source_code` for a right spelling.
    pub fn learn_identifiers(&mut self, source_code: &str) {
        for identifier in source_code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            if identifier.len() >= 3 && !self.identifiers.contains(identifier) {
                self.identifier_parts.extend(parts(identifier).filter_map(Word::new));
                self.identifiers.insert(identifier.to_owned());
            }
        }
    }

    pub(crate) fn allows(&self, word: &str) -> bool {
        !self.allowed.is_empty() && self.allowed.contains(&word.to_lowercase())
    }

    /// A known misspelling in the comments of some source file excuses no prose.
    pub(super) fn vouches_for(&self, context: &WordContext<'_>, is_listed: bool) -> bool {
        let is_in_sources =
            || self.has_identifier(context.segment().of(context.text)) && (context.is_identifier() || !is_listed);
        self.allows(context.token()) || is_in_sources()
    }

    /// Those of the sources, in no order.
    pub(crate) fn identifiers(&self) -> impl ExactSizeIterator<Item = &str> {
        self.identifiers.iter().map(String::as_str)
    }

    pub(super) fn has_identifier(&self, identifier: &str) -> bool {
        self.identifiers.contains(identifier)
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Word> {
        self.identifier_parts.iter().copied()
    }

    pub(super) fn has_part(&self, word: Word) -> bool {
        !self.identifier_parts.is_empty() && self.identifier_parts.contains(&word)
    }
}
