//! Tags and comments in raw HTML.

use rustc_hash::FxHashMap;

use super::{Document, Tag};
use crate::span::{Sorted, Span};

/// Records the tags and comments in `span`.
pub(super) fn scan(text: &str, span: Span, document: &mut Document) {
    let mut rest = span.of(text);
    while let Some(start) = rest.find('<') {
        rest = &rest[start..];
        let is_comment = rest.starts_with("<!--");
        let closer = if is_comment { "-->" } else { ">" };
        let (markup, tail) = rest.split_at(rest.find(closer).map_or(rest.len(), |end| end + closer.len()));
        let inner = markup.trim_start_matches(['<', '/']);
        let name = inner.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().unwrap_or_default();
        if is_comment {
            document.comments.push(Span::locate(text, markup));
        } else if !name.is_empty() {
            document.tags.push(Tag { span: Span::locate(text, markup), name: Span::locate(text, name), partner: None });
        }
        rest = tail;
    }
}

/// Gives each closing tag the nearest open tag of its name as a partner.
pub(super) fn pair_tags(document: &mut Document) {
    let mut open: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    let Document { text, tags, .. } = document;
    for index in 0..tags.len() {
        let waiting = open.entry(tags[index].name.of(text).to_ascii_lowercase()).or_default();
        if !tags[index].span.of(text).starts_with("</") {
            waiting.push(index);
        } else if let Some(opener) = waiting.pop() {
            tags[index].partner = Some(tags[opener].span);
            tags[opener].partner = Some(tags[index].span);
        }
    }
}

/// A comment that ends a heading or an item is no part of what it says.
pub(super) fn trim_closing_comments(document: &mut Document) {
    let Document { text, comments, headings, items, .. } = document;
    let contents = headings.iter_mut().map(|heading| &mut heading.content);
    for span in contents.chain(items.iter_mut().flat_map(|item| [&mut item.content, &mut item.lead])) {
        while let Some(last) = comments.holding(span.end().saturating_sub(1)).filter(|_| !span.is_empty()) {
            *span = Span::new(span.start(), comments[last].start()).trimmed(text);
        }
    }
}
