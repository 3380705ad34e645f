//! Finds lines that were meant as headings, but render as text.

use crate::syntax::document::{Document, Heading, HeadingForm, Place};
use crate::text::{Sorted, Span};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// A longer line above a row of dashes is the end of a sentence above a rule.
const LONGEST_UNDERLINED: usize = 80;

pub(super) fn add(document: &mut Document) {
    let text = &document.text;
    let is_text = |heading: &Heading| {
        let start = heading.span.start();
        document.paragraphs.holding(start).is_some()
            && document.headings.holding(start).is_none()
            && document.code_spans.holding(start).is_none()
            && document.comments.holding(start).is_none()
    };
    let lines = document.lines.iter().enumerate();
    let found = lines.filter_map(|(index, &line)| match text.as_bytes()[line.start()] {
        b'#' => unspaced(text, line),
        b'-' | b'=' => swallowed(document, document.lines[index.checked_sub(1)?], line),
        0xEF => after_byte_order_mark(text, line),
        _ => None,
    });
    let found: Vec<Heading> = found.filter(is_text).collect();
    if found.is_empty() {
        return;
    }
    // The parser took such a line for more of the item above it.
    for item in &mut document.items {
        if let Some(heading) = found.starting_in(item.span).first() {
            for span in [&mut item.span, &mut item.content, &mut item.own_text] {
                *span = Span::new(span.start(), span.end().min(heading.span.start())).trimmed(text);
            }
        }
    }
    document.headings.extend(found);
    document.headings.sort_by_key(|heading| heading.span);
}

/// `##Fixed`
fn unspaced(text: &str, span: Span) -> Option<Heading> {
    let rest = span.of(text).trim_start_matches('#');
    let level = span.len() - rest.len();
    let first = rest.chars().next().filter(|first| !matches!(first, ' ' | '\t'))?;
    let is_version = is_version(rest);
    let starts_block = span.start() == 0 || text[..span.start()].ends_with("\n\n");
    // One `#` also starts `#123`, `#include` and `#TODO` in running text.
    let is_meant = match level {
        1 => {
            starts_block
                && (is_version || first.is_whitespace() || (first.is_uppercase() && rest.contains(char::is_lowercase)))
        }
        2..=6 => is_version || !first.is_ascii_digit(),
        _ => false,
    };
    let content = Span::locate(text, rest.trim_end_matches('#').trim());
    let marker = Some(Span::new(span.start(), span.start() + level));
    is_meant.then_some(Heading { span, content, marker, level, form: HeadingForm::Unspaced })
}

/// Tools that put a release in front of a file leave the file's mark in the middle.
fn after_byte_order_mark(text: &str, span: Span) -> Option<Heading> {
    let line = span.of(text).strip_prefix(BYTE_ORDER_MARK)?;
    let (hashes, title) = line.split_once(' ')?;
    let is_heading = (1..=6).contains(&hashes.len()) && hashes.bytes().all(|byte| byte == b'#');
    is_heading.then(|| Heading {
        span,
        content: Span::locate(text, title.trim_end_matches('#').trim()),
        marker: Some(Span::locate(text, hashes)),
        level: hashes.len(),
        form: HeadingForm::AfterByteOrderMark,
    })
}

/// An underlined heading directly below a list item is more of that item.
fn swallowed(document: &Document, title: Span, underline: Span) -> Option<Heading> {
    let (words, row) = (title.of(&document.text), underline.of(&document.text));
    let is_underline = row.len() >= 3 && row.bytes().all(|byte| byte == row.as_bytes()[0]);
    if !is_underline || title.end() + 1 != underline.start() || words.len() > LONGEST_UNDERLINED {
        return None;
    }
    let paragraph = document.paragraphs[document.paragraphs.holding(title.start())?];
    let continues_item = paragraph.place == Place::Item && paragraph.span.start() < title.start();
    let above = document.headings.last_from(title.start()).unwrap_or(0);
    let mut nearby = document.headings.iter().skip(above.saturating_sub(3)).take(8);
    let is_like_others = nearby.any(|other| other.form == HeadingForm::Underlined);
    // Otherwise it may be the last line of a wrapped entry, above a rule.
    let looks_like_title = row.len().abs_diff(words.chars().count()) <= 1 || words.split(' ').take(2).any(is_version);
    let starts_with_word = words.starts_with(|c: char| c.is_alphanumeric() || c == '[');
    (continues_item && is_like_others && looks_like_title && starts_with_word).then(|| Heading {
        span: Span::new(title.start(), underline.end()),
        content: title,
        marker: None,
        level: if row.starts_with('=') { 1 } else { 2 },
        form: HeadingForm::Swallowed,
    })
}

fn is_version(text: &str) -> bool {
    let parts = text.trim_start_matches(['[', 'v']).split_once('.');
    parts.is_some_and(|(major, rest)| major.parse::<u32>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit()))
}
