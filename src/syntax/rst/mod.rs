//! reStructuredText, as far as changelogs use it: one pass over the lines, and then one over each paragraph.
//!
//! Where docutils would make plain text of a slip, such as a list without a blank line above it, this reads what was
//! meant and records the slip.

mod blocks;
mod boundaries;
mod explicit;
mod inline;
mod line;
mod names;
mod titles;

use super::document::Document;
use super::format::Format;
use super::prose::{self, Mask};
use crate::error::Error;

pub(super) fn parse(text: String) -> Result<Document, Error> {
    let mut draft = Draft { mask: Mask(text.as_bytes().to_vec()), ..Draft::default() };
    blocks::read(&text, &mut draft)?;
    for index in 0..draft.document.paragraphs.len() {
        inline::read(&text, draft.document.paragraphs[index].span, &mut draft);
    }
    prose::add_bare_links(&mut draft.document, &mut draft.mask);
    names::resolve(&text, &mut draft);
    let Draft { mut document, mask, .. } = draft;
    document.brackets = prose::brackets(&document, &mask);
    (document.format, document.text, document.prose) = (Format::Rst, text, mask.into_prose());
    document.has_includes = document.directives.iter().any(|it| explicit::includes(it.name.of(&document.text)));
    document.trim_closing_comments();
    Ok(document)
}

/// The document while it is being read.
#[derive(Default)]
struct Draft {
    document: Document,
    mask: Mask,
    names: names::Names,
}
