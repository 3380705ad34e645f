//! An entry, and its own words as against its citations and credits.

use std::sync::OnceLock;

use super::{Changelog, is_one_of, words};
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
    summary: OnceLock<String>,
}

located!(Entry);

impl Entry {
    pub(super) fn new(span: Span, item: usize, list: usize, introduction: Option<Span>) -> Self {
        Self { span, item, list, introduction, summary: OnceLock::new() }
    }

    /// Its own words: the text without citations and credits.
    pub fn summary(&self, changelog: &Changelog) -> &str {
        self.summary.get_or_init(|| {
            // An entry without content has its marker for a span.
            let content =
                if changelog.document.items[self.item].content.is_empty() { Span::default() } else { self.span };
            gaps(content, marks(changelog, content)).map(|piece| piece.of(changelog.text())).collect()
        })
    }

    /// Its first word that is no part of a citation or a credit.
    pub fn first_word<'c>(&self, changelog: &'c Changelog) -> Option<&'c str> {
        own_words(changelog, self.span).next()
    }

    /// Its text up to the citations and credits that end it.
    pub fn sentence(&self, changelog: &Changelog) -> Span {
        let text = changelog.text();
        let pieces = gaps(self.span, marks(changelog, self.span));
        let last = pieces.filter(|piece| !words(piece.of(text)).all(|word| is_one_of(word, &CONNECTIVES))).last();
        let Some(last) = last.filter(|last| last.end < self.span.end) else { return self.span };
        let sentence = Span::new(self.span.start, last.end).of(text).trim_end_matches([' ', '\n', '(', '[', ',', '-']);
        let unconnected = sentence.rsplit_once(' ').filter(|(_, word)| is_one_of(word, &CONNECTIVES));
        Span::locate(text, unconnected.map_or(sentence, |(rest, _)| rest))
    }
}

/// The citations and credits in `span`, in order. A link whose label is the entry's own text counts from its URL on.
fn marks(changelog: &Changelog, span: Span) -> Vec<Span> {
    let references = changelog.references.starting_in(span).iter();
    let cited =
        references.filter_map(|it| Some(if it.is_short() { it.span } else { Span::new(it.label?.end, it.span.end) }));
    let mut marks: Vec<_> = cited.chain(changelog.credits.starting_in(span).iter().map(|it| it.span)).collect();
    marks.sort_unstable();
    marks
}

/// The words in `span` that are no part of a citation or a credit.
pub(super) fn own_words(changelog: &Changelog, span: Span) -> impl Iterator<Item = &str> {
    gaps(span, marks(changelog, span))
        .flat_map(|piece| words(piece.of(changelog.text())))
        .filter(|word| !is_one_of(word, &CONNECTIVES))
}
