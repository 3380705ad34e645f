//! A document as spelling reads it.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::parts::parts;
use super::vocabulary::LentWords;
use super::word::Word;
use crate::syntax::{Document, Link};
use crate::text::{Sorted, Span, merged};

/// The HTML elements whose text is typed or printed letter for letter.
const LITERAL_ELEMENTS: [&str; 6] = ["code", "kbd", "pre", "samp", "tt", "var"];

pub(crate) struct SpellInput<'t> {
    pub(super) document: &'t Document,
    pub(super) lent: Option<&'t LentWords>,
    literal_elements: Vec<Span>,
    /// The words of the links that lead to a heading of this document.
    anchor_words: OnceCell<FxHashSet<Word>>,
}

impl<'t> SpellInput<'t> {
    pub fn new(document: &'t Document) -> Self {
        let elements =
            document.elements(&LITERAL_ELEMENTS).map(|(opener, closer)| Span::new(opener.end(), closer.start()));
        let literal_elements = merged(elements.filter(|element| !element.is_empty()).collect());
        Self { document, lent: None, literal_elements, anchor_words: OnceCell::new() }
    }

    /// With the words of other documents, which count as if this one had them.
    pub fn with_words(self, lent: Option<&'t LentWords>) -> Self {
        Self { lent, ..self }
    }

    pub(super) fn is_in_literal_element(&self, span: Span) -> bool {
        self.literal_elements.holding(span.start()).is_some()
    }

    pub(super) fn link_at(&self, span: Span) -> Option<&'t Link> {
        self.document.links.holding(span.start()).map(|index| &self.document.links[index])
    }

    /// Whether a link depends on how `word` is spelt: it names the link's definition, or a heading that is linked.
    pub(super) fn is_link_target(&self, word: Span) -> bool {
        let Document { text, headings, links, .. } = self.document;
        let anchor_words = || {
            let anchors = links.iter().filter_map(|link| link.url.of(text).strip_prefix('#'));
            anchors.flat_map(parts).filter_map(Word::new).collect()
        };
        let is_in_anchor = |word| self.anchor_words.get_or_init(anchor_words).contains(&word);
        self.link_at(word).and_then(|link| link.key).is_some_and(|key| key.contains(word))
            || (headings.holding(word.start()).is_some()
                && parts(word.of(text)).filter_map(Word::new).any(is_in_anchor))
    }
}
