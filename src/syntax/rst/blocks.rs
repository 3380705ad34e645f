//! The pass over the lines: lists, paragraphs, literal blocks and tables.

use super::Draft;
use super::explicit::{self, Body};
use super::line::Line;
use super::titles::{Levels, Title};
use crate::error::{Error, MAX_DEPTH};
use crate::syntax::document::{CodeBlock, Item, Misalignment, Paragraph, Place};
use crate::text::Span;

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let lines = Line::all(text);
    draft.document.lines = lines.iter().map(|line| line.with_indentation(text)).collect();
    let mut reader = Reader {
        text,
        draft,
        unread: &lines,
        end: 0,
        open: Vec::new(),
        levels: Levels::default(),
        follows_text: false,
    };
    while let Some(&line) = reader.unread.first() {
        reader.close_deeper_than(line.column);
        reader.read_block(line)?;
    }
    reader.close_deeper_than(0);
    Ok(())
}

struct Reader<'r, 't> {
    text: &'t str,
    draft: &'r mut Draft,
    unread: &'r [Line<'t>],
    /// Where the last line that was read ends.
    end: usize,
    open: Vec<Container>,
    levels: Levels,
    /// Whether docutils would take the next block for more of the paragraph above it.
    follows_text: bool,
}

/// A list item, or a directive that holds text.
#[derive(Clone, Copy)]
struct Container {
    /// What is indented this far belongs to it.
    column: usize,
    place: Place,
    /// The innermost item: itself, or the one that it lies in.
    item: Option<usize>,
    is_quoted: bool,
}

impl<'r, 't> Reader<'r, 't> {
    fn read_block(&mut self, mut line: Line<'t>) -> Result<(), Error> {
        let follows_text = std::mem::take(&mut self.follows_text);
        if let Some(title) = Title::at(self.unread) {
            self.take(title.line_count());
            title.record(self.text, follows_text, &mut self.levels, self.draft);
            return Ok(());
        }
        self.take(1);
        let mut depth = 0;
        while let Some(marker) = self.item_marker(line) {
            let content = line.after(marker.len());
            self.open_item(line, content, follows_text && depth == 0);
            (line, depth) = (content, depth + 1);
            if depth > MAX_DEPTH {
                return Err(Error::TooDeep);
            }
        }
        match line.explicit_marker() {
            Some(marker) => self.read_explicit(line, marker),
            None if line.text.is_empty() => {}
            None if is_transition(line) => self.draft.mask.hide(line.span),
            // A table is left alone, since a fix in one cell would move the borders of the others.
            None if line.text.starts_with(">>> ") || line.is_table_border() => {
                self.take_while(|next| !next.follows_blank);
                self.add_code(line.span.start());
            }
            None => self.read_paragraph(line),
        }
        Ok(())
    }

    fn take(&mut self, count: usize) -> &'r [Line<'t>] {
        let (taken, unread) = self.unread.split_at(count);
        (self.unread, self.end) = (unread, taken.last().map_or(self.end, |last| last.span.end()));
        taken
    }

    fn take_while(&mut self, belongs: impl Fn(&Line<'t>) -> bool) -> &'r [Line<'t>] {
        self.take(self.unread.iter().take_while(|line| belongs(line)).count())
    }

    /// A sentence can start with a number too. Its next line is then neither indented nor numbered.
    fn item_marker(&self, line: Line<'t>) -> Option<&'t str> {
        let allows = |next: &Line<'_>| next.follows_blank || next.column != line.column || next.enumerator().is_some();
        line.bullet().or_else(|| line.enumerator().filter(|_| self.unread.first().is_none_or(allows)))
    }

    fn open_item(&mut self, line: Line<'t>, content: Line<'t>, follows_text: bool) {
        let items = &mut self.draft.document.items;
        let (parent, is_quoted) = self.open.last().map_or((None, false), |outer| (outer.item, outer.is_quoted));
        let index = items.len();
        if let Some(parent) = parent {
            items[parent].children.push(index);
        }
        let (span, column, content) = (line.span, content.column, content.span);
        items.push(Item { span, content, own_text: content, is_quoted, follows_text, parent, children: Vec::new() });
        self.open.push(Container { column, place: Place::Item, item: Some(index), is_quoted });
    }

    fn close_deeper_than(&mut self, column: usize) {
        while let Some(closed) = self.open.pop_if(|container| container.column > column) {
            let Some(index) = closed.item.filter(|_| closed.place == Place::Item) else { continue };
            let items = &mut self.draft.document.items;
            let own_end = items[index].children.first().map_or(self.end, |&child| items[child].span.start());
            let item = &mut items[index];
            item.span.set_end(self.end);
            item.own_text = Span::new(item.content.start(), own_end).trimmed(self.text);
            item.content = Span::new(item.content.start(), self.end).trimmed(self.text);
        }
    }

    fn read_explicit(&mut self, line: Line<'t>, marker: &str) {
        let first = line.after(marker.len());
        let is_inside = |next: &Line<'_>| next.column > line.column;
        match explicit::body_of(first) {
            Body::Text { head } => {
                self.draft.document.directives.extend(explicit::directive(self.text, line, first));
                self.draft.mask.hide(Span::new(line.span.start(), first.span.start() + head));
                let item = self.open.last().and_then(|outer| outer.item);
                self.open.push(Container { column: line.column + 1, place: Place::Quote, item, is_quoted: true });
                let opening = first.after(head);
                if !opening.text.is_empty() {
                    let column = self.unread.first().copied().filter(is_inside).map_or(opening.column, |it| it.column);
                    self.read_paragraph(Line { column, ..opening });
                }
                let is_option = |next: &Line<'_>| is_inside(next) && !next.follows_blank && next.text.starts_with(':');
                let options = self.take_while(is_option);
                explicit::record_options(self.text, options, self.draft);
            }
            Body::Opaque => {
                // An empty comment holds nothing. It serves to end what stands above it.
                let is_empty = first.text.is_empty() && self.unread.first().is_none_or(|next| next.follows_blank);
                // A target ends at a blank line.
                let is_target = first.text.starts_with('_');
                let rest = self.take_while(|next| !is_empty && is_inside(next) && !(is_target && next.follows_blank));
                explicit::record(self.text, line, first, rest, self.draft);
            }
        }
    }

    fn read_paragraph(&mut self, first: Line<'t>) {
        let (mut last, below) = (first, self.unread);
        while self.unread.first().is_some_and(|&next| self.continues(first, last, next)) {
            last = self.take(1)[0];
        }
        if last.is_table_border() {
            return self.add_code(first.span.start());
        }
        let span = Span::new(first.span.start(), last.span.end());
        let outside = if first.column == 0 { Place::Top } else { Place::Quote };
        let place = self.open.last().map_or(outside, |container| container.place);
        self.draft.document.paragraphs.push(Paragraph::new(self.text, span, place));
        if place == Place::Item {
            let mut lines = (1..).zip(&below[..below.len() - self.unread.len()]);
            let misaligned = lines.find(|(_, line)| line.column != first.column);
            self.draft.document.misalignments.extend(misaligned.map(|(lines_above, line)| Misalignment {
                span: line.span,
                column: line.column,
                expected_column: first.column,
                lines_above,
            }));
        }
        if last.text.ends_with("::")
            && let Some(start) = self.take_literal_block(first.column).first()
        {
            return self.add_code(start.span.start());
        }
        // One line with an indented block under it is a term and its definition, which need no blank line.
        let is_term = |next: &Line<'_>| next.column > first.column && last.span == first.span;
        let is_joined = |next: &Line<'_>| next.column >= first.column || Title::at(self.unread).is_some();
        self.follows_text =
            self.unread.first().is_some_and(|next| !next.follows_blank && is_joined(next) && !is_term(next));
    }

    /// It is indented, or else quoted: each of its lines starts with the same mark. A list or a title is taken as meant.
    fn take_literal_block(&mut self, column: usize) -> &'r [Line<'t>] {
        let is_quoted = |line: &&Line<'_>| {
            let is_markup = line.bullet().or(line.explicit_marker()).is_some() || Title::at(self.unread).is_some();
            line.follows_blank && line.column == column && !is_markup
        };
        let mark = self.unread.first().filter(is_quoted).and_then(|line| line.text.chars().next());
        let Some(mark) = mark.filter(char::is_ascii_punctuation) else {
            return self.take_while(|next| next.column > column);
        };
        let goes_on = |line: &&Line<'_>| !line.follows_blank && line.column == column && line.text.starts_with(mark);
        self.take(1 + self.unread[1..].iter().take_while(goes_on).count())
    }

    /// Whether `next` is more of a paragraph. A line that is only indented wrongly is.
    fn continues(&self, first: Line<'t>, last: Line<'t>, next: Line<'t>) -> bool {
        if next.follows_blank || is_transition(next) || Title::at(self.unread).is_some_and(|title| title.is_plain()) {
            return false;
        }
        let marker = next.bullet().or_else(|| next.enumerator());
        if next.column == first.column {
            return !marker.is_some_and(|marker| self.starts_list(last, next, marker));
        }
        let is_literal = next.column > first.column && last.text.ends_with("::");
        marker.is_none() && next.explicit_marker().is_none() && !is_literal
    }

    /// Whether a marker in the middle of a paragraph was meant as one: a wrapped sentence can start a line with a dash.
    fn starts_list(&self, last: Line<'t>, next: Line<'t>, marker: &str) -> bool {
        let has_sibling = || {
            let after = self.unread[1..].iter().find(|line| line.follows_blank || line.column <= next.column);
            after.is_some_and(|line| {
                let is_alike =
                    line.bullet() == next.bullet() && line.enumerator().is_some() == next.enumerator().is_some();
                !line.follows_blank && line.column == next.column && is_alike
            })
        };
        let stands_under_label = last.column == 0 && last.follows_blank && next.bullet().is_some();
        next.text.len() > marker.len() && (last.text.ends_with(':') || stands_under_label || has_sibling())
    }

    fn add_code(&mut self, start: usize) {
        let span = Span::new(start, self.end);
        self.draft.document.code_blocks.push(CodeBlock { span, opening_fence: None, closing_fence: None });
        self.draft.mask.hide(span);
    }
}

fn is_transition(line: Line<'_>) -> bool {
    line.text.len() >= 4 && line.adornment().is_some()
}
