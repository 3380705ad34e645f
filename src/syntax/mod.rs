//! Turns text into a [`Document`], with one parser for each input format. Knows nothing of changelogs.

mod brackets;
mod document;
mod edit;
mod format;
mod markdown;
mod markup;
mod mask;
mod rst;
mod size;
mod urls;

pub(crate) use document::{
    Bracket, CodeBlock, Comment, Definition, Document, Heading, HeadingForm, Item, Link, MASK, Paragraph, Place, Tag,
    normalize_label,
};
pub(crate) use edit::Editor;
pub(crate) use format::Format;
pub(crate) use markdown::after_list_marker;
pub(crate) use markup::{CrossReference, Delimiter, Directive, TextRole};
pub(crate) use size::expect_few_marks;

use crate::error::Error;

/// `text` must have LF line ends. Only a passed limit is an error: broken syntax is kept as nodes.
pub(crate) fn parse(text: String, format: Format) -> Result<Document, Error> {
    let mut document = match format {
        Format::Markdown => markdown::parse(text),
        Format::Rst => rst::parse(text),
    }?;
    size::expect_light(&document)?;
    document.clip_defined_urls();
    Ok(document)
}
