//! The lines that start where entries start, with or without a list marker.

use super::own_words::is_connective;
use crate::changelog::citation::Form;
use crate::changelog::model::{Changelog, Role};
use crate::syntax::Place;
use crate::text::{Cursor, Sorted, Span, located};

/// What people type or paste in place of a list marker.
const MARKS: &str = "#-*+_~‐‑‒–—―−－•·●◦▪・";
/// How many places in a line are tried as the start of a second entry. It keeps the work linear.
const MOST_SPLITS: usize = 4;
/// How many further lines of a paragraph are searched for the end of its emphasis.
const MOST_WRAPPED: usize = 10;

pub(crate) struct ListLine {
    /// Without its indentation.
    pub span: Span,
    /// Its index among the document's lines.
    index: usize,
    /// The list marker, if the line starts an entry.
    pub marker: Option<Span>,
}

located!(ListLine);

/// How a text cites: the form of the citation, and the word or the mark before it. That is empty at the start.
type CitationStyle<'t> = (Form, &'t str);

impl Changelog {
    pub fn list_lines(&self) -> Vec<ListLine> {
        let (text, document) = (self.text(), &self.document);
        let (mut items, mut found) = (Cursor::new(&document.items), Vec::new());
        for (index, &line) in document.lines.iter().enumerate() {
            let span = line.trimmed(text);
            let starting =
                items.indices_in(span).next().filter(|&item| document.items[item].span.start() == span.start());
            let marker = starting.map(|item| document.items[item].marker(text));
            let is_listed = match starting {
                Some(item) => self.roles[item] == Role::Entry,
                None => self.stands_in_list(span, span.start() - line.start()),
            };
            found.extend(is_listed.then_some(ListLine { span, index, marker }));
        }
        found
    }

    /// Whether a line without a marker is text in a release, and no further indented than a marker would be.
    fn stands_in_list(&self, line: Span, indentation: usize) -> bool {
        let document = &self.document;
        let Some(paragraph) = document.paragraphs.holding(line.end().saturating_sub(1)) else { return false };
        let is_at_margin = match document.paragraphs[paragraph].place {
            Place::Top | Place::Heading => indentation == 0 && document.items.holding(line.start()).is_none(),
            Place::Item => document.items.holding(line.start()).is_none_or(|item| {
                self.roles[item] == Role::Entry
                    && indentation <= document.items[item].span.before(self.text(), 40).len()
            }),
            Place::Quote | Place::Table => false,
        };
        let is_outline = || {
            let section = self.sections.holding(line.start()).map(|index| &self.sections[index]);
            self.headings.holding(line.start()).is_some()
                && section.is_none_or(|it| it.category.is_some() || it.heading.level > 1)
        };
        is_at_margin
            && (self.releases.is_empty() || self.release_of(line.start()).is_some())
            && document
                .code_spans
                .holding(line.start())
                .is_none_or(|code| document.code_spans[code].start() == line.start())
            && !is_outline()
            && !self.lists_people_at(line.start())
    }

    fn own_word_count(&self, span: Span) -> usize {
        self.attributions_in(span).own_words(&self.document.prose, span).count()
    }

    /// Absent unless a citation starts `span`, or only citations and credits follow its last one.
    fn citation_style(&self, span: Span) -> Option<CitationStyle<'_>> {
        let references = self.references.starting_in(span);
        let (first, last) = (references.first()?, references.last()?);
        if !Span::new(span.start(), first.span.start()).of(self.text()).contains(char::is_alphanumeric) {
            return Some((first.form, ""));
        }
        let ends_text = |from: usize| self.own_word_count(Span::new(from, span.end())) == 0;
        let opening = references.iter().rev().take(4).take_while(|it| ends_text(it.span.start())).last()?;
        let before = Span::new(span.start(), opening.span.start()).of(self.text()).trim_end();
        let word = before.rsplit(|c: char| !c.is_alphabetic()).next().filter(|word| is_connective(word));
        let mark = before.get(before.len().saturating_sub(1)..).filter(|mark| "([".contains(mark));
        Some((last.form, word.or(mark).unwrap_or(" ")))
    }
}

impl ListLine {
    /// The sign that starts a line without a marker, if words follow it.
    pub fn mark(&self, text: &str) -> Option<Span> {
        let line = self.span.of(text);
        let mark = line.chars().next().filter(|&mark| self.marker.is_none() && MARKS.contains(mark))?;
        let rest = &line[mark.len_utf8()..];
        let mut wrapped =
            text[self.span.end()..].lines().skip(1).take(MOST_WRAPPED).take_while(|line| !line.is_empty());
        let mut is_closed = || rest.contains(mark) || wrapped.any(|it| it.ends_with(mark) && !it.starts_with(mark));
        let is_emphasis = "*_~".contains(mark) && !rest.starts_with(' ') && is_closed();
        let starts_words = rest.trim_start().starts_with(|c: char| c.is_alphabetic() || "[`(".contains(c));
        (starts_words && !is_emphasis).then(|| Span::locate(text, &line[..mark.len_utf8()]))
    }

    pub fn content(&self, text: &str) -> Span {
        let lead = self.marker.or_else(|| self.mark(text));
        Span::new(lead.map_or(self.span.start(), Span::end), self.span.end()).trimmed(text)
    }

    pub fn word_count(&self, changelog: &Changelog) -> usize {
        changelog.own_word_count(self.span)
    }

    /// The nearest line above or below that is not blank.
    pub fn line_beside(&self, changelog: &Changelog, step: isize) -> Option<Span> {
        changelog.document.lines.get(self.index.checked_add_signed(step)?).copied()
    }

    /// The index of the item of the last entry that starts above it, or else of the first entry.
    pub fn nearest_item(&self, changelog: &Changelog) -> Option<usize> {
        Some(changelog.entries.get(changelog.entries.last_from(self.span.start()).unwrap_or(0))?.item)
    }

    /// Whether it cites in the way that the nearest entry does before this line.
    pub fn cites_like_entry(&self, changelog: &Changelog) -> Option<bool> {
        let own = changelog.citation_style(self.span)?;
        let entry = changelog.document.items[self.nearest_item(changelog)?].own_text;
        let end = if entry.start() < self.span.start() { entry.end().min(self.span.start()) } else { entry.end() };
        let is_near = end - entry.start() < 4000;
        Some(is_near && changelog.citation_style(Span::new(entry.start(), end))? == own)
    }

    /// Its marker once more, between two texts that would each make an entry.
    pub fn second_marker(&self, changelog: &Changelog) -> Option<Span> {
        let (text, prose) = (changelog.text(), &changelog.document.prose);
        let (marker, content) =
            (self.marker?.of(text).chars().next().filter(|it| !it.is_numeric())?, self.content(text));
        let places = content.of(prose).match_indices(marker).map(|(_, marker)| Span::locate(prose, marker));
        places.filter(|place| place.after(text, 1) == " ").take(MOST_SPLITS).find(|place| {
            let (first, second) =
                (Span::new(content.start(), place.start()), Span::new(place.end() + 1, content.end()));
            let is_glued = first.of(text).ends_with([')', ']', '.'])
                || changelog.is_name_at(Span::empty(place.start().saturating_sub(1)));
            let is_capital = |span: Span| span.of(text).starts_with(char::is_uppercase);
            let has_words = || [first, second].iter().all(|&half| changelog.own_word_count(half) >= 2);
            let cite_alike = || {
                let style = changelog.citation_style(first);
                style.is_some_and(|(_, lead)| is_glued || !lead.is_empty()) && style == changelog.citation_style(second)
            };
            let starts_alike = is_capital(first) == is_capital(second);
            ((is_glued && is_capital(second)) || ((is_glued || starts_alike) && cite_alike())) && has_words()
        })
    }
}
