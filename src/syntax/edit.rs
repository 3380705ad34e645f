//! What else must change with a piece of text, so that the file stays valid.

use super::document::Document;
use super::format::Format;
use crate::text::{Sorted, Span, merged};

/// Each edit copies its title, which would be quadratic in a huge one.
const LONGEST_TITLE: usize = 1000;

pub(crate) struct Editor<'d> {
    document: &'d Document,
    /// Both ends of each link by name. Changing only one would break the link.
    paired_names: Vec<Span>,
}

impl<'d> Editor<'d> {
    pub fn new(document: &'d Document) -> Self {
        let pairs = document.cross_references.iter().filter_map(|link| Some([link.name, link.target?]));
        Self { document, paired_names: merged(pairs.flatten().collect()) }
    }

    /// Adds to an edit what must change with it. Gives whether it can be made at all.
    pub fn keep_valid(&self, span: &mut Span, replacement: &mut String) -> bool {
        if self.document.format != Format::Rst {
            return true;
        }
        if self.changes_paired_name(*span) || self.moves_first_line(*span, replacement) {
            return false;
        }
        if let Some((heading, refitted)) = self.with_lines_refitted(*span, replacement) {
            (*span, *replacement) = (heading, refitted);
        } else if replacement.is_empty() && self.holds_only_blank_line(*span) {
            span.set_start(span.start() + 1);
        }
        true
    }

    fn changes_paired_name(&self, span: Span) -> bool {
        self.paired_names.holding(span.start()).is_some_and(|index| self.paired_names[index].contains(span))
    }

    /// Whether an item's text would no longer start in the column of its further lines.
    fn moves_first_line(&self, span: Span, replacement: &str) -> bool {
        let Document { text, items, .. } = self.document;
        let item = items.last_from(span.start()).map(|index| &items[index]);
        item.is_some_and(|item| {
            let is_marker = !span.is_empty() && span.end() <= item.content.start();
            is_marker && span.len() != replacement.len() && item.span.of(text).contains('\n')
        })
    }

    /// Whether removing `span` would join the lines around it, which a blank line parted.
    fn holds_only_blank_line(&self, span: Span) -> bool {
        let text = &self.document.text;
        let below = text.get(span.end()..).and_then(|rest| rest.strip_prefix('\n'));
        span.of(text).starts_with("\n\n") && below.is_some_and(|below| !below.is_empty() && !below.starts_with('\n'))
    }

    /// For an edit in a title whose lines would not cover it: the heading, and what replaces that.
    fn with_lines_refitted(&self, span: Span, replacement: &str) -> Option<(Span, String)> {
        let Document { text, underlines, .. } = self.document;
        let below = underlines.get(underlines.partition_point(|underline| underline.span.start() < span.end()));
        let underline = below.filter(|it| it.title.contains(span) && it.title.len() <= LONGEST_TITLE)?;
        let (before, after) = (underline.title.start()..span.start(), span.end()..underline.title.end());
        let title = [Span::from(before).of(text), replacement, Span::from(after).of(text)].concat();
        Some((underline.heading(), underline.refitted(text, &title).filter(|_| !title.contains('\n'))?))
    }
}
