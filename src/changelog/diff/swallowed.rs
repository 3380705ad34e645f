//! New lines that are written as list items, but that the markup around them takes for something else.

use std::cell::LazyCell;

use crate::changelog::Changelog;
use crate::syntax::{CodeBlock, Document, Format};
use crate::text::{Sorted, Span, located, merged};

/// The elements whose text is meant to stay as it is written.
const VERBATIM_ELEMENTS: [&str; 5] = ["pre", "code", "script", "style", "td"];

pub(crate) struct SwallowedEntry {
    /// From its marker to the end of the line.
    pub span: Span,
    pub by: Swallower,
    /// Whether the base has more such lines than entries, and so is written that way.
    pub is_usual: bool,
}

located!(SwallowedEntry);

#[derive(Clone, Copy)]
pub(crate) enum Swallower {
    CodeBlock,
    Paragraph,
    Html,
    Comment,
    UnclosedComment,
    UnclosedFence,
}

impl Swallower {
    pub fn name(self) -> &'static str {
        match self {
            Self::CodeBlock => "code-block",
            Self::Paragraph => "paragraph",
            Self::Html => "html",
            Self::Comment => "comment",
            Self::UnclosedComment => "unclosed-comment",
            Self::UnclosedFence => "unclosed-fence",
        }
    }
}

/// `added` are the lines that the change wrote. What it opens itself is meant, or is reported as unclosed.
pub(super) fn swallowed_entries(base: &Changelog, changelog: &Changelog, added: &[Span]) -> Vec<SwallowedEntry> {
    let document = &changelog.document;
    let is_old = |block: Span| added.holding(block.start()).is_none();
    let verbatim = LazyCell::new(|| verbatim_elements(document));
    let swallower = |item: Span| {
        let at = item.start();
        if let Some(comment) = document.comments.holding(at).map(|index| document.comments[index]) {
            return is_old(comment.span).then_some(if comment.is_closed {
                Swallower::Comment
            } else {
                Swallower::UnclosedComment
            });
        }
        if let Some(block) = document.code_blocks.holding(at).map(|index| &document.code_blocks[index]) {
            return match block.opening_fence {
                Some(_) => (block.closing_fence.is_none() && is_old(block.span)).then_some(Swallower::UnclosedFence),
                None => (!is_sample(document, block, is_old)).then_some(Swallower::CodeBlock),
            };
        }
        if document.html_blocks.holding(at).is_some() {
            return verbatim.holding(at).is_none().then_some(Swallower::Html);
        }
        // In a wrapped sentence, a line may start with a dash.
        let paragraph = document.paragraphs[document.paragraphs.holding(at)?].span;
        let starts_sentence = item.of(&document.text).split(' ').nth(1)?.starts_with(char::is_uppercase);
        let is_run_on = is_old(paragraph) && starts_sentence && document.code_spans.holding(at).is_none();
        (is_run_on && document.format == Format::Markdown).then_some(Swallower::Paragraph)
    };
    let is_in_notes = |item: &Span| changelog.releases.is_empty() || changelog.release_at(item.start()).is_some();
    let is_usual = LazyCell::new(|| {
        base.document.lines.iter().filter_map(|&line| unread_item(&base.document, line)).count() > base.entries.len()
    });
    let items = added.iter().filter_map(|&line| unread_item(document, line)).filter(is_in_notes);
    items.filter_map(|span| Some(SwallowedEntry { span, by: swallower(span)?, is_usual: *is_usual })).collect()
}

/// What looks like a list item in `line`, at its start or behind HTML, and is none.
fn unread_item(document: &Document, line: Span) -> Option<Span> {
    let text = &document.text;
    let after_markup = |rest: &Span| {
        let comment = document.comments.holding(rest.start()).map(|index| document.comments[index].span);
        let markup = comment.or(document.tags.holding(rest.start()).map(|index| document.tags[index].span))?;
        Some(Span::new(markup.end(), line.end()).trimmed(text)).filter(|_| markup.end() < line.end())
    };
    let item =
        std::iter::successors(Some(line.trimmed(text)), after_markup).find(|rest| looks_like_item(rest.of(text)))?;
    document.items.starting_in(line).is_empty().then_some(item)
}

fn looks_like_item(line: &str) -> bool {
    let words = line.strip_prefix(['-', '*', '+']).or_else(|| line.strip_prefix("1."));
    words.is_some_and(|words| words.starts_with([' ', '\t']) && words.contains(char::is_alphanumeric))
}

/// Whether an indented block is meant as code, as a list in YAML is: it starts otherwise than a list of changes, or it
/// came with the text that leads into it.
fn is_sample(document: &Document, block: &CodeBlock, is_old: impl Fn(Span) -> bool) -> bool {
    let text = &document.text;
    let first_line = Span::empty(block.span.start()).after(text, 100);
    let above = document.lines.last_from(block.span.start()).and_then(|index| index.checked_sub(1));
    let lead_in = above.map(|index| document.lines[index]).filter(|line| !document.headings.any_overlaps(*line));
    !(looks_like_item(first_line) || first_line.starts_with("##"))
        || lead_in.is_some_and(|line| !is_old(line) || (line.of(text).ends_with(':') && is_old(block.span)))
}

fn verbatim_elements(document: &Document) -> Vec<Span> {
    let is_verbatim = |name: &str| VERBATIM_ELEMENTS.iter().any(|known| name.eq_ignore_ascii_case(known));
    let tags = document.tags.iter().filter(|tag| is_verbatim(tag.name.of(&document.text)));
    merged(tags.filter_map(|tag| Some(Span::new(tag.span.start(), tag.partner?.end()))).collect())
}
