//! Finds lines such as `##Fixed`, which were meant as headings.

use super::{Document, Heading, HeadingForm};
use crate::span::{Sorted, Span};

pub(super) fn add_headings(document: &mut Document) {
    let text = &document.text;
    let found: Vec<Heading> = document
        .lines_starting_with(b'#')
        .filter_map(|line| heading(text, line))
        .filter(|heading| {
            let start = heading.span.start();
            document.paragraphs.holding(start).is_some()
                && document.headings.holding(start).is_none()
                && document.code_spans.holding(start).is_none()
                && document.comments.holding(start).is_none()
        })
        .collect();
    if found.is_empty() {
        return;
    }
    // The parser took such a line for more of the item above it.
    for item in &mut document.items {
        if let Some(heading) = found.starting_in(item.span).first() {
            for span in [&mut item.span, &mut item.content, &mut item.lead] {
                *span = Span::new(span.start(), span.end().min(heading.span.start())).trimmed(text);
            }
        }
    }
    document.headings.extend(found);
    document.headings.sort_by_key(|heading| heading.span);
}

fn heading(text: &str, span: Span) -> Option<Heading> {
    let rest = span.of(text).trim_start_matches('#');
    let level = span.len() - rest.len();
    let first = rest.chars().next().filter(|first| !matches!(first, ' ' | '\t'))?;
    let is_version = rest
        .trim_start_matches(['[', 'v'])
        .split_once('.')
        .is_some_and(|(major, rest)| major.parse::<u32>().is_ok() && rest.starts_with(|c: char| c.is_ascii_digit()));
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
    is_meant.then_some(Heading { span, content, level, form: HeadingForm::Unspaced })
}
