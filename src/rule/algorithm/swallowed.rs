//! New lines that are written as list items, but that the markup around them takes for something else.

use std::cell::LazyCell;

use super::report::Report;
use crate::rule::node::LintContext;
use crate::syntax::{CodeBlock, Document, Format, after_list_marker};
use crate::text::{Sorted, Span, merged};

/// The elements whose text is meant to stay as it is written.
const VERBATIM_ELEMENTS: [&str; 5] = ["pre", "code", "script", "style", "td"];
/// How much of a line tells what it is. Many may start in one long line.
const OPENING: usize = 100;

#[derive(Clone, Copy)]
enum Swallower {
    CodeBlock,
    Paragraph,
    Html,
    Comment,
    UnclosedComment,
    UnclosedFence,
}

/// What the change opens itself is meant, or is reported as unclosed.
pub(super) fn check(context: &LintContext<'_>, report: &mut Report<'_>) {
    let (changelog, Some(change)) = (context.changelog, context.change) else { return };
    let (document, base, added) = (&changelog.document, &change.base, &change.written);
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
                // MDX has no indented code, and reads on inside HTML.
                None if document.format == Format::Mdx => None,
                None => (!is_sample(document, block) && !looks_like_code(item.of(&document.text)))
                    .then_some(Swallower::CodeBlock),
            };
        }
        if document.html_blocks.holding(at).is_some() {
            return (document.format != Format::Mdx && verbatim.holding(at).is_none()).then_some(Swallower::Html);
        }
        // In a wrapped sentence, a line may start with a dash.
        let paragraph = document.paragraphs[document.paragraphs.holding(at)?].span;
        let starts_sentence = item.of(&document.text).split(' ').nth(1)?.starts_with(char::is_uppercase);
        let is_run_on = is_old(paragraph) && starts_sentence && document.code_spans.holding(at).is_none();
        (is_run_on && document.format != Format::Rst).then_some(Swallower::Paragraph)
    };
    let is_in_notes = |item: &Span| changelog.releases.is_empty() || changelog.release_at(item.start()).is_some();
    // A base with more such lines than entries is written that way.
    let is_usual = LazyCell::new(|| {
        base.document.lines.iter().filter_map(|&line| unread_item(&base.document, line)).count() > base.entries.len()
    });
    for item in added.iter().filter_map(|&line| unread_item(document, line)).filter(is_in_notes) {
        let is_example = is_introduced(document, item, is_old);
        let (message, help, is_doubtful) = match swallower(item) {
            None => continue,
            Some(Swallower::CodeBlock) => (
                "this entry is indented so far that it is a block of code",
                "indent it as the other entries are",
                is_example || *is_usual,
            ),
            Some(Swallower::Paragraph) => (
                "this entry runs on from the text above it",
                "start its line with the list marker, indented as the other entries are",
                *is_usual,
            ),
            Some(Swallower::Html) => (
                "this entry is a part of the HTML before it, and does not render as a list",
                "put a blank line between the HTML and the entry",
                *is_usual,
            ),
            Some(Swallower::UnclosedComment) => {
                ("a comment above is never closed, and hides this entry", "close the comment with `-->`", false)
            }
            Some(Swallower::UnclosedFence) => {
                ("a code fence above is never closed, and swallows this entry", "close the fence", false)
            }
            Some(Swallower::Comment) if document.format == Format::Rst => (
                "this entry is indented under a comment, which hides it",
                "start it in the comment's own column",
                is_example,
            ),
            // It may be an example for contributors.
            Some(Swallower::Comment) => (
                "this line is inside a comment, so it is no entry",
                "if it is meant as one, move it below the `-->`",
                true,
            ),
        };
        report.add(item, message).help(help).note_if(is_doubtful);
    }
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
