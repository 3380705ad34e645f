//! Markdown: one pass of pulldown-cmark, and then what it leaves as text.

mod definitions;
mod dialects;
mod events;
mod html;
mod meant_headings;

pub(crate) use events::{after_list_marker, rendered_heading};

use super::document::{Document, Link, TextRole, normalize_label};
use super::format::Format;
use super::prose::{self, Mask};
use crate::error::Error;
use crate::text::{Sorted, Span, filled_lines};
use definitions::DefinedUrls;

/// With its braces.
const LONGEST_ROLE_NAME: usize = 40;

pub(super) fn parse(text: String, format: Format) -> Result<Document, Error> {
    let lines: Vec<_> = filled_lines(&text).collect();
    events::expect_shallow(&text, &lines)?;
    let (mut document, mut mask) = events::read(&text, &dialects::as_commonmark(&text, &lines, format));
    (document.format, document.text, document.lines) = (format, text, lines);
    document.has_includes = dialects::has_includes(&document);
    if format == Format::Mdx {
        dialects::hide_jsx(&mut document, &mut mask);
    }
    html::pair_tags(&mut document);
    document.trim_closing_comments();
    meant_headings::add(&mut document);
    html::add_headings(&mut document);
    let defined_urls = definitions::complete(&mut document, &mut mask);
    prose::add_bare_links(&mut document, &mut mask);
    add_brackets(&mut document, &mut mask, &defined_urls);
    document.text_roles = document.code_spans.iter().filter_map(|&code| role(&document.text, code)).collect();
    document.prose = mask.into_prose();
    Ok(document)
}

/// MyST writes the name of a role in braces before its code: ``{pr}`12` ``.
fn role(text: &str, code: Span) -> Option<TextRole> {
    if code.before(text, 1) != "}" {
        return None;
    }
    let (_, name) = code.before(text, LONGEST_ROLE_NAME).strip_suffix('}')?.rsplit_once('{')?;
    let content = code.of(text).trim_matches('`');
    let titled = content.strip_suffix('>').and_then(|rest| rest.rsplit_once(" <"));
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_:".contains(&byte));
    is_name.then(|| TextRole {
        span: Span::new(code.start() - name.len() - 2, code.end()),
        name: Some(Span::locate(text, name)),
        title: titled.map(|(title, _)| Span::locate(text, title)),
        target: Span::locate(text, titled.map_or(content, |(_, target)| target)),
    })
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
