//! Square brackets that the parser left as text.

use super::definitions::DefinedUrls;
use crate::syntax::brackets;
use crate::syntax::document::{Document, Link, normalize_label};
use crate::syntax::mask::Mask;
use crate::text::Sorted;

/// Records them, and makes links of those that have a definition: pulldown-cmark silently stops
/// resolving references once their URLs add up to the length of the file.
pub(super) fn add(document: &mut Document, mask: &mut Mask, defined_urls: &DefinedUrls) {
    let text = &document.text;
    let mut resolved: Vec<Link> = Vec::new();
    for bracket in brackets::in_paragraphs(document, mask) {
        let start = bracket.span.start();
        if document.links.holding(start).is_some() || resolved.last().is_some_and(|link| start < link.span.end()) {
            continue;
        }
        let key = bracket.key().filter(|_| !defined_urls.is_empty());
        match (bracket.label, key.and_then(|key| defined_urls.get(normalize_label(key.of(text)).as_ref()))) {
            (Some(label), Some(&url)) if document.links.starting_in(label).is_empty() => {
                mask.hide_around(bracket.span, label);
                resolved.push(Link { span: bracket.span, label: Some(label), url, key });
            }
            _ => document.brackets.push(bracket),
        }
    }
    document.links.extend(resolved);
    document.links.sort_by_key(|link| link.span.start());
}
