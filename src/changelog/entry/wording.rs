//! Tells the text that is made of words from lists of people and things.

use crate::changelog::model::{Changelog, Role};
use crate::changelog::names;
use crate::syntax::{Paragraph, Place};
use crate::text::{Cursor, Sorted, Span};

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
