//! New lines that are written as list items, but that the markup around them takes for something else.

use std::cell::LazyCell;

use crate::changelog::Changelog;
use crate::syntax::{CodeBlock, Document, Format, after_list_marker};
use crate::text::{Sorted, Span, located, merged};

/// The elements whose text is meant to stay as it is written.
const VERBATIM_ELEMENTS: [&str; 5] = ["pre", "code", "script", "style", "td"];
/// How much of a line tells what it is. Many may start in one long line.
const OPENING: usize = 100;

pub(crate) struct SwallowedEntry {
    /// From its marker to the end of the line.
    pub span: Span,
    pub by: Swallower,
    /// Whether a colon leads into the code or the comment that holds it, as into an example.
    pub is_introduced: bool,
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
                None => (!is_sample(document, block) && !looks_like_code(item.of(&document.text)))
                    .then_some(Swallower::CodeBlock),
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
    items
        .filter_map(|span| {
            Some(SwallowedEntry {
                span,
                by: swallower(span)?,
                is_introduced: is_introduced(document, span, is_old),
                is_usual: *is_usual,
            })
        })
        .collect()
}

/// What looks like a list item in `line`, at its start or behind HTML, and is none.
fn unread_item(document: &Document, line: Span) -> Option<Span> {
    if !document.items.starting_in(line).is_empty() {
        return None;
    }
    let text = &document.text;
    let mut markup = document.tags.starting_in(line).iter().map(|tag| tag.span).collect::<Vec<_>>();
    markup.extend(document.comments.starting_in(line).iter().map(|comment| comment.span));
    markup.extend(document.comments.holding(line.start()).map(|index| document.comments[index].span));
    let starts = markup.into_iter().map(Span::end).filter(|&end| end < line.end());
    let mut rests = [line.start()].into_iter().chain(starts).map(|start| Span::new(start, line.end()).trimmed(text));
    rests.find(|rest| looks_like_item(rest.of(text)))
}

fn looks_like_item(line: &str) -> bool {
    after_list_marker(line).is_some_and(|words| words.chars().take(OPENING).any(char::is_alphanumeric))
}

/// As `- name: dark` and `- stop();` do, unless they cite.
fn looks_like_code(item: &str) -> bool {
    let mut words = item.split_whitespace().skip(1);
    let is_key = words.next().is_some_and(|first| first.starts_with(char::is_lowercase) && first.ends_with(':'));
    let cites = item.split('#').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    !cites && (is_key || words.next().is_none() || item.contains(" = ") || item.ends_with([';', '{']))
}

/// Whether an indented block starts otherwise than a list of changes, or is a diff.
fn is_sample(document: &Document, block: &CodeBlock) -> bool {
    let lines = block.span.of(&document.text);
    let lines = || lines[..lines.floor_char_boundary(10 * OPENING)].lines().map(str::trim_start);
    let is_list = lines().next().is_some_and(|first| looks_like_item(first) || first.starts_with("##"));
    !is_list || ["- ", "+ "].iter().all(|sign| lines().any(|line| line.starts_with(sign)))
}

/// An old colon above a new block introduces the list that the block was meant for.
fn is_introduced(document: &Document, item: Span, is_old: impl Fn(Span) -> bool) -> bool {
    let ends_in_colon = |line: Span| line.of(&document.text).ends_with(':');
    let comment = document.comments.holding(item.start()).map(|index| document.comments[index].span);
    let block = document.code_blocks.holding(item.start()).map(|index| document.code_blocks[index].span);
    let above = |block: Span| Some(document.lines[document.lines.last_from(block.start())?.checked_sub(1)?]);
    comment.is_some_and(|comment| ends_in_colon(comment.first_line(&document.text)))
        || block.is_some_and(|block| {
            above(block).is_some_and(|line| ends_in_colon(line) && (is_old(block) || !is_old(line)))
        })
}

fn verbatim_elements(document: &Document) -> Vec<Span> {
    merged(
        document.elements(&VERBATIM_ELEMENTS).map(|(opener, closer)| Span::new(opener.start(), closer.end())).collect(),
    )
}
