//! An entry, and its own words as against its citations and credits.

use std::borrow::Cow;
use std::ops::Range;

use super::{Changelog, Credit, Reference, is_one_of, words};
use crate::span::{Sorted, Span, gaps, located};

/// The words that join a citation or a credit to an entry.
const CONNECTIVES: [&str; 6] = ["pr", "by", "in", "and", "see", "thanks"];

/// One change: a list item with its continuation lines and nested items.
pub(crate) struct Entry {
    /// Without the list marker.
    pub span: Span,
    pub item: usize,
    /// Entries in one unbroken list share this number.
    pub list: usize,
    /// The paragraph that leads into its list.
    pub introduction: Option<Span>,
    references: Range<usize>,
    credits: Range<usize>,
}

/// The citations and credits in a stretch of text.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'c> {
    pub references: &'c [Reference],
    pub credits: &'c [Credit],
}

located!(Entry);

impl Entry {
    pub(super) fn new(
        span: Span,
        item: usize,
        list: usize,
        introduction: Option<Span>,
        marks: [Range<usize>; 2],
    ) -> Self {
        let [references, credits] = marks;
        Self { span, item, list, introduction, references, credits }
    }

    pub fn marks<'c>(&self, changelog: &'c Changelog) -> Marks<'c> {
        Marks {
            references: &changelog.references[self.references.clone()],
            credits: &changelog.credits[self.credits.clone()],
        }
    }

    /// Its own words: the text without citations and credits.
    pub fn summary<'c>(&self, changelog: &'c Changelog) -> Cow<'c, str> {
        // An entry without content has its marker for a span.
        let content = if changelog.document.items[self.item].content.is_empty() { Span::default() } else { self.span };
        let pieces = self.marks(changelog).gaps(content).map(|piece| piece.of(changelog.text()));
        pieces.fold(Cow::Borrowed(""), |summary, piece| match summary {
            Cow::Borrowed("") => Cow::Borrowed(piece),
            Cow::Borrowed(first) => Cow::Owned(String::with_capacity(content.len()) + first + piece),
            Cow::Owned(summary) => Cow::Owned(summary + piece),
        })
    }

    /// Its first word that is no part of a citation or a credit.
    pub fn first_word<'c>(&self, changelog: &'c Changelog) -> Option<&'c str> {
        self.marks(changelog).own_words(changelog.text(), self.span).next()
    }

    /// Its text up to the citations and credits that end it.
    pub fn sentence(&self, changelog: &Changelog) -> Span {
        let text = changelog.text();
        let pieces = self.marks(changelog).gaps(self.span);
        let last = pieces.filter(|piece| !words(piece.of(text)).all(|word| is_one_of(word, &CONNECTIVES))).last();
        let Some(last) = last.filter(|last| last.end() < self.span.end()) else { return self.span };
        let sentence =
            Span::new(self.span.start(), last.end()).of(text).trim_end_matches([' ', '\n', '(', '[', ',', '-']);
        let unconnected = sentence.rsplit_once(' ').filter(|(_, word)| is_one_of(word, &CONNECTIVES));
        Span::locate(text, unconnected.map_or(sentence, |(rest, _)| rest))
    }
}

impl<'c> Marks<'c> {
    pub(super) fn within(self, span: Span) -> Self {
        Self { references: self.references.starting_in(span), credits: self.credits.starting_in(span) }
    }

    /// The words in `span` that are no part of a mark.
    pub(super) fn own_words(self, text: &'c str, span: Span) -> impl Iterator<Item = &'c str> {
        self.gaps(span).flat_map(|piece| words(piece.of(text))).filter(|word| !is_one_of(word, &CONNECTIVES))
    }

    /// The rest of `span`. A link whose label is the entry's own text is a mark from its URL on.
    fn gaps(self, span: Span) -> impl Iterator<Item = Span> {
        let cited =
            |it: &Reference| Some(if it.is_short() { it.span } else { Span::new(it.label?.end(), it.span.end()) });
        let mut citations = self.references.iter().filter_map(cited).peekable();
        let mut credits = self.credits.iter().map(|credit| credit.span).peekable();
        let in_order = std::iter::from_fn(move || {
            citations
                .next_if(|citation| credits.peek().is_none_or(|credit| citation < credit))
                .or_else(|| credits.next())
        });
        gaps(span, in_order)
    }
}
