//! Markdown: one pass of pulldown-cmark, and then what it leaves as text.

mod definitions;
mod events;
mod html;
mod meant_headings;

pub(crate) use events::after_list_marker;

use super::document::{Document, Link, normalize_label};
use super::prose::{self, Mask};
use crate::error::Error;
use crate::text::{Sorted, filled_lines};
use definitions::DefinedUrls;

pub(super) fn parse(text: String) -> Result<Document, Error> {
    let lines: Vec<_> = filled_lines(&text).collect();
    events::expect_shallow(&text, &lines)?;
    let (mut document, mut mask) = events::read(&text);
    (document.text, document.lines) = (text, lines);
    html::pair_tags(&mut document);
    document.trim_closing_comments();
    meant_headings::add(&mut document);
    html::add_headings(&mut document);
    let defined_urls = definitions::complete(&mut document, &mut mask);
    prose::add_bare_links(&mut document, &mut mask);
    add_brackets(&mut document, &mut mask, &defined_urls);
    document.prose = mask.into_prose();
    Ok(document)
}

/// Records the square brackets, and makes links of those that have a definition: pulldown-cmark silently stops
/// resolving references once their URLs add up to the length of the file.
fn add_brackets(document: &mut Document, mask: &mut Mask, defined_urls: &DefinedUrls) {
    let text = &document.text;
    let mut resolved: Vec<Link> = Vec::new();
    for bracket in prose::brackets(document, mask) {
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
