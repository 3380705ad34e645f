//! The runs of a list. Within one, the same text says the same; under `**Windows**` and `**Linux**` it does not.

use crate::changelog::model::{Changelog, Entry};
use crate::syntax::{Document, Format, Item};
use crate::text::{Sorted, Span};

/// More than any list is indented.
const DEEPEST_MARGIN: usize = 40;

pub(super) fn number_runs(document: &Document, entries: &mut [Entry]) {
    let margin = |item: &Item| item.span.before(&document.text, DEEPEST_MARGIN).len();
    for index in 1..entries.len() {
        let (above, entry) = (&entries[index - 1], &entries[index]);
        let (upper, own) = (&document.items[above.item], &document.items[entry.item]);
        let goes_on = above.list == entry.list
            && margin(upper) == margin(own)
            && !ends_in_label(upper, &document.text)
            && !depends_on_place(document, own.span);
        entries[index].run = above.run + usize::from(!goes_on);
    }
}

/// The item leads into those below it, or has taken in the line that was meant to head them.
fn ends_in_label(item: &Item, text: &str) -> bool {
    let written = item.span.of(text);
    let is_label = |line: &str| {
        let is_set_off = line.starts_with("**") && line.ends_with("**");
        let is_one_word = line.starts_with(char::is_alphanumeric) && !line.contains(' ');
        is_set_off || is_one_word || line.trim_start().starts_with("##")
    };
    written.ends_with(':') || written.rsplit_once('\n').is_some_and(|(_, last)| is_label(last))
}

/// In reStructuredText, each `[#]_` and each anonymous link takes the next target.
fn depends_on_place(document: &Document, span: Span) -> bool {
    let text = &document.text;
    document.format == Format::Rst
        && (["[#]_", "[*]_", "|__"].iter().any(|mark| span.of(text).contains(mark))
            || document.cross_references.starting_in(span).iter().any(|link| link.span.of(text).ends_with("__")))
}

impl Entry {
    pub fn repeats_item_above(&self, changelog: &Changelog) -> Option<bool> {
        let (text, items) = (changelog.text(), &changelog.document.items);
        let above = &changelog.entries[changelog.entries.last_from(self.span.start())?.checked_sub(1)?];
        let (upper, own) = (&items[above.item], &items[self.item]);
        let is_adjacent = Span::new(upper.span.end(), own.span.start()).of(text).trim_start().is_empty();
        let is_same = upper.span.of(text) == own.span.of(text) && own.span.contains(self.span);
        Some(self.bullet(changelog).is_some() && above.run == self.run && is_adjacent && is_same)
    }
}
