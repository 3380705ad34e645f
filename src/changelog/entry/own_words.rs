//! The words of an entry or a text, as against citations, credits and lists of people and things.

use std::borrow::Cow;

use crate::changelog::citation::{Credit, IdKind, Reference};
use crate::changelog::model::{Attributions, Changelog, Entry, Role};
use crate::changelog::names::{self, is_one_of, words};
use crate::spelling::{CodeName, code_names};
use crate::syntax::{Paragraph, Place};
use crate::text::{Cursor, Sorted, Span, gaps};

/// The words that join a citation or a credit to an entry.
const CONNECTIVES: [&str; 11] = ["pr", "mr", "by", "in", "and", "see", "thanks", "to", "via", "from", "contributed"];

impl Entry {
    /// Its own words: the text without citations and credits.
    pub fn summary<'c>(&self, changelog: &'c Changelog) -> Cow<'c, str> {
        // An entry without content has its marker for a span.
        let content = if changelog.document.items[self.item].content.is_empty() { Span::default() } else { self.span };
        let pieces = self.attributions(changelog).gaps(content).map(|piece| piece.of(changelog.text()));
        pieces.fold(Cow::Borrowed(""), |summary, piece| match summary {
            Cow::Borrowed("") => Cow::Borrowed(piece),
            Cow::Borrowed(first) => Cow::Owned(String::with_capacity(content.len()) + first + piece),
            Cow::Owned(summary) => Cow::Owned(summary + piece),
        })
    }

    /// The numbers and tickets that it cites.
    pub fn cited_ids<'c>(&self, changelog: &'c Changelog) -> impl Iterator<Item = &'c str> + use<'c> {
        let citations = self.attributions(changelog).references.iter().filter_map(Reference::citation);
        citations.filter(|it| it.kind != IdKind::Hash).map(|it| it.id.of(changelog.text()))
    }

    /// The kind of page that its last linked citation opens, such as `pull`.
    pub fn link_kind<'c>(&self, changelog: &'c Changelog) -> Option<&'c str> {
        self.attributions(changelog).references.iter().rev().find_map(|it| it.route_name(changelog.text()))
    }

    /// Whether it cites as a list does that is made from commits or pull requests: by a hash, or with `by @name in #1`.
    pub fn names_its_source(&self, changelog: &Changelog) -> bool {
        let Attributions { references, credits } = self.attributions(changelog);
        let follows_author = |(author, link): (&Credit, &Reference)| {
            author.span < link.span && Span::new(author.span.end(), link.span.start()).of(changelog.text()) == " in "
        };
        references.iter().filter_map(Reference::citation).any(|it| it.kind == IdKind::Hash)
            || credits.last().zip(references.last()).is_some_and(follows_author)
    }

    /// A name in plain text that ends it, as in `(Some Name)` or `by name`.
    pub fn signature<'t>(&self, text: &'t str) -> Option<&'t str> {
        let text = self.span.of(text).trim_end_matches('.');
        let enclosed = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map(|(_, inner)| inner);
        let is_full_name =
            |name: &&str| name.split([' ', ',']).filter(|word| word.starts_with(char::is_uppercase)).count() >= 2;
        let after_by = text
            .rsplit_once(" by ")
            .map(|(_, name)| name)
            .filter(|name| name.len() <= 40 && name.split(' ').count() <= 3);
        enclosed.filter(is_full_name).filter(|name| !name.contains(['#', '/'])).or(after_by)
    }

    /// Its first word that is no part of a citation or a credit.
    pub fn first_word<'c>(&self, changelog: &'c Changelog) -> Option<&'c str> {
        let pieces = self.attributions(changelog).gaps(self.span).map(|piece| words(piece.of(changelog.text())));
        pieces.into_iter().find(|words| !words.clone().all(is_connective))?.next()
    }
}

impl<'c> Attributions<'c> {
    pub(super) fn within(self, span: Span) -> Self {
        Self { references: self.references.starting_in(span), credits: self.credits.starting_in(span) }
    }

    /// The words in `span` that are no part of a citation or a credit.
    pub fn own_words(self, text: &'c str, span: Span) -> impl Iterator<Item = &'c str> {
        self.gaps(span).flat_map(|piece| words(piece.of(text))).filter(|word| !is_connective(word))
    }

    /// The rest of `span`. A link whose label is the entry's own text is a citation from its URL on.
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

pub(super) fn is_connective(word: &str) -> bool {
    is_one_of(word, &CONNECTIVES)
}

impl Changelog {
    /// The paragraphs that are made of words: not lists of people or dependencies, nor the cells of a download table.
    pub fn wording(&self) -> impl Iterator<Item = Span> {
        let mut items = Cursor::new(&self.document.items);
        let is_wording = move |paragraph: &&Paragraph| match paragraph.place {
            Place::Heading => true,
            Place::Table => paragraph.span.len() < 25 || paragraph.span.of(&self.document.prose).contains(' '),
            Place::Item => !items
                .holder(paragraph.span.start())
                .is_some_and(|item| matches!(self.roles[item], Role::Dependency | Role::Contributor)),
            Place::Top | Place::Quote => !self.lists_people_at(paragraph.span.start()),
        };
        self.document.paragraphs.iter().filter(is_wording).map(|paragraph| paragraph.span)
    }

    /// The names from a program that stand in the sorted `places`.
    pub fn code_names(&self, places: &[Span]) -> Vec<CodeName> {
        let names = self.wording().filter(|&it| places.any_overlaps(it)).flat_map(|it| code_names(&self.document, it));
        names.filter(|name| places.any_overlaps(name.span) && !self.is_name_at(name.span)).collect()
    }

    /// Whether `span` is a part of a credit or a citation.
    pub fn is_name_at(&self, span: Span) -> bool {
        let is_cited = self.references.holding(span.start()).is_some_and(|index| self.references[index].is_short());
        is_cited || self.credits.holding(span.start()).is_some()
    }

    pub(super) fn lists_people_at(&self, offset: usize) -> bool {
        self.is_under(offset, names::lists_people)
    }

    pub(super) fn is_under(&self, offset: usize, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.section_at(offset).is_some_and(|index| is_wanted(self.sections[index].name.of(self.text())))
    }
}
