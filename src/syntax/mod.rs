//! Turns text into a [`Document`], with one parser for each input format. Knows nothing of changelogs.

mod document;
mod edit;
mod format;
mod markdown;
mod prose;
mod rst;
mod size;

pub(crate) use document::{
    Bracket, CodeBlock, Comment, CrossReference, Definition, Delimiter, Directive, Document, Heading, HeadingForm,
    Item, Link, MASK, Paragraph, Place, Tag, TextRole, normalize_label,
};
pub(crate) use edit::Editor;
pub(crate) use format::Format;
pub(crate) use markdown::{after_list_marker, rendered_heading};
pub(crate) use size::expect_few_marks;

use crate::error::Error;

/// `text` must have LF line ends. Only a passed limit is an error: broken syntax is kept as nodes.
pub(crate) fn parse(text: String, format: Format) -> Result<Document, Error> {
    let mut document = match format {
        Format::Markdown | Format::Mdx => markdown::parse(text, format),
        Format::Rst => rst::parse(text),
    }?;
    size::expect_light(&document)?;
    document.clip_defined_urls();
    Ok(document)
}
