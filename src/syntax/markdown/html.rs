//! Tags and comments in raw HTML.

use rustc_hash::FxHashMap;

use super::dialects::{MDX_COMMENT, is_myst_comment};
use crate::syntax::document::{Comment, Document, Heading, HeadingForm, Tag};
use crate::text::{Sorted, Span, gaps, merged};

/// Records the tags and comments in `span`.
pub(super) fn scan(text: &str, span: Span, document: &mut Document) {
    let mut rest = span.of(text).trim_start();
    if is_myst_comment(rest.trim_end()) {
        let (span, body) = (Span::locate(text, rest.trim_end()), Span::locate(text, rest[1..].trim_end()));
        return document.comments.push(Comment { span, body, is_closed: true });
    }
    while let Some(start) = rest.find(['<', '{']) {
        rest = &rest[start..];
        let comment = [["<!--", "-->"], MDX_COMMENT].into_iter().find(|[opener, _]| rest.starts_with(opener));
        let [opener, closer] = comment.unwrap_or(if rest.starts_with('<') { ["<", ">"] } else { ["{", "{"] });
        let (markup, tail) = rest.split_at(rest.find(closer).map_or(rest.len(), |end| end + closer.len()));
        let inner = markup.trim_start_matches(['<', '/']);
        let name = inner.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().unwrap_or_default();
        if comment.is_some() {
            let body = markup.trim_start_matches(opener).trim_end_matches(closer);
            // One that runs over a heading or a list into the next comment has only borrowed the end of that.
            let is_overrun = body.rsplit_once(opener).is_some_and(|(passed, _)| hides_outline(passed));
            let is_closed = markup.ends_with(closer) && !is_overrun;
            document.comments.push(Comment {
                span: Span::locate(text, markup),
                body: Span::locate(text, body),
                is_closed,
            });
        } else if !name.is_empty() {
            document.tags.push(Tag { span: Span::locate(text, markup), name: Span::locate(text, name), partner: None });
        }
        rest = tail;
    }
}

fn hides_outline(text: &str) -> bool {
    text.lines().skip(1).any(|line| ["##", "- ", "* ", "+ "].iter().any(|start| line.starts_with(start)))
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

/// Reads `<h3>Fixed</h3>` as a heading, unless it is a part of an item, a paragraph or a quotation.
pub(super) fn add_headings(document: &mut Document) {
    let Document { text, tags, items, paragraphs, headings, .. } = document;
    let elements = tags.iter().filter_map(|tag| Some((tag, tag.partner.filter(|&closer| closer > tag.span)?)));
    let level = |tag: &Tag| match tag.name.of(text).as_bytes() {
        [b'h' | b'H', digit @ b'1'..=b'6'] => Some(usize::from(digit - b'0')),
        _ => None,
    };
    if !tags.iter().any(|tag| level(tag).is_some()) {
        return;
    }
    let quotations = elements.clone().filter(|(tag, _)| tag.name.of(text).eq_ignore_ascii_case("blockquote"));
    let quotations = quotations.map(|(tag, closer)| Span::new(tag.span.start(), closer.end()));
    let others = items.iter().map(|item| item.span).chain(paragraphs.iter().map(|paragraph| paragraph.span));
    let enclosing = merged(quotations.chain(others).collect());
    let mut end = 0;
    for (tag, closer, level) in elements.filter_map(|(tag, closer)| Some((tag, closer, level(tag)?))) {
        let span = Span::new(tag.span.start(), closer.end());
        if span.start() < end || enclosing.any_overlaps(span) {
            continue;
        }
        end = span.end();
        let mut visible = gaps(span, tags.starting_in(span).iter().map(|tag| tag.span)).map(|gap| gap.trimmed(text));
        let Some(first) = visible.find(|piece| !piece.is_empty()) else { continue };
        let content = Span::new(first.start(), visible.filter(|piece| !piece.is_empty()).last().unwrap_or(first).end());
        headings.push(Heading { span, content, marker: None, level, form: HeadingForm::Html });
    }
    headings.sort_by_key(|heading| heading.span);
}
