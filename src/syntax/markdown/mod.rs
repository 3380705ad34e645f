//! Markdown: one pass of pulldown-cmark, and then what it leaves as text.

mod brackets;
mod definitions;
mod events;
mod html;
mod meant_headings;
mod nesting;

pub(crate) use nesting::after_list_marker;

use super::document::Document;
use super::urls;
use crate::error::Error;
use crate::text::filled_lines;

pub(super) fn parse(text: String) -> Result<Document, Error> {
    let lines: Vec<_> = filled_lines(&text).collect();
    nesting::check(&text, &lines)?;
    let (mut document, mut mask) = events::read(&text);
    (document.text, document.lines) = (text, lines);
    html::pair_tags(&mut document);
    document.trim_closing_comments();
    meant_headings::add(&mut document);
    html::add_headings(&mut document);
    let defined_urls = definitions::complete(&mut document, &mut mask);
    urls::add_bare_links(&mut document, &mut mask);
    brackets::add(&mut document, &mut mask, &defined_urls);
    document.prose = mask.into_prose();
    Ok(document)
}
