//! Link definitions, including those that the parser drops: repeats, and ones with a slip in them.

use rustc_hash::FxHashMap;

use crate::syntax::document::{Definition, Document, MASK, normalize_label};
use crate::syntax::prose::Mask;
use crate::text::{Sorted, Span};

/// The URL of each normalized label.
pub(super) type DefinedUrls = FxHashMap<String, Span>;

/// Reads `[label]: url "title"`. The colon may be missing.
pub(super) fn read(text: &str, span: Span) -> Option<Definition> {
    let span = span.trimmed(text);
    let inner = span.of(text).strip_prefix('[')?;
    let (end, _) = inner.match_indices(']').find(|&(end, _)| !inner[..end].ends_with('\\'))?;
    let rest = &inner[end + 1..];
    let target = rest.strip_prefix(':').unwrap_or(rest).trim_start();
    let (url, title) = target.split_once(char::is_whitespace).unwrap_or((target, ""));
    let is_whole = !url.is_empty() && (title.is_empty() || title.trim_start().starts_with(['"', '\'', '(']));
    is_whole.then(|| Definition {
        span,
        label: Span::locate(text, &inner[..end]),
        url: Span::locate(text, url.trim_start_matches('<').trim_end_matches('>')),
        has_colon: rest.starts_with(':'),
        follows_text: false,
    })
}

/// Adds the definitions that the parser dropped, and gives links by reference their URLs.
pub(super) fn complete(document: &mut Document, mask: &mut Mask) -> DefinedUrls {
    document.definitions.sort_by_key(|definition| definition.span);
    let dropped = find_dropped(document, mask);
    document.definitions.extend(dropped);
    document.definitions.sort_by_key(|definition| definition.span);
    let Document { text, definitions, links, .. } = document;
    let mut defined_urls = DefinedUrls::default();
    for definition in definitions.iter() {
        mask.hide(definition.span);
        defined_urls.entry(normalize_label(definition.label.of(text)).into_owned()).or_insert(definition.url);
    }
    links.retain(|link| definitions.holding(link.span.start()).is_none());
    for link in links {
        if let Some(key) = link.key {
            link.url = defined_urls.get(normalize_label(key.of(text)).as_ref()).copied().unwrap_or(key);
        }
    }
    defined_urls
}

fn find_dropped(document: &Document, mask: &Mask) -> Vec<Definition> {
    let text = &document.text;
    let mut dropped: Vec<Definition> = Vec::new();
    for line in document.lines_starting_with(b'[').filter(|line| line.start() > 0) {
        let start = line.start();
        if document.definitions.holding(start).is_some() {
            continue;
        }
        let Some(mut definition) = read(text, line) else { continue };
        let is_code_or_html = mask.bytes(definition.url).first() == Some(&MASK);
        let paragraph = document.paragraphs.holding(start).map(|index| document.paragraphs[index].span);
        let is_address = definition.url.of(text).starts_with("http");
        let continues = paragraph.is_some_and(|paragraph| paragraph.start() < start)
            && dropped.last().is_none_or(|previous| previous.span.end() + 1 < start);
        // `[label] url` also occurs in running text, but not as the start of a block of its own.
        let lacks_only_colon = !continues && definition.label.after(text, 2) == "] ";
        if !is_code_or_html && (is_address || paragraph.is_none()) && (definition.has_colon || lacks_only_colon) {
            definition.follows_text = continues;
            dropped.push(definition);
        }
    }
    dropped
}
