//! How a sentence ends.

use crate::text::Span;

/// What closes a bracket, a quotation, emphasis or code.
const CLOSERS: [char; 11] = [')', ']', '}', '>', '"', '\'', '’', '”', '*', '_', '`'];

/// `text` without the full stop that ends it, if one does. A dot that stands alone or ends an abbreviation is none.
pub(crate) fn without_stop(text: &str) -> Option<&str> {
    let is_abbreviation =
        |rest: &str| rest.ends_with(" etc") || matches!(rest.as_bytes(), [.., b'.', b'A'..=b'Z' | b'a'..=b'z']);
    text.strip_suffix('.').filter(|rest| takes_stop(rest) && !is_abbreviation(rest))
}

/// Whether a dot after `text` can only be its full stop: it ends in a word, or closes something that no mark ends.
pub(crate) fn takes_stop(text: &str) -> bool {
    let inner = text.trim_end_matches(CLOSERS);
    let is_closed = inner.len() < text.len() && !inner.ends_with(['.', '!', '?', ':', ';', ',', '-', ' ', '\\']);
    is_closed || text.ends_with(char::is_alphanumeric)
}

/// The full stop that ends the words at `span`, or else the empty span at their end.
pub(super) fn stop_of(source: &str, span: Span) -> Span {
    Span::new(span.end() - usize::from(without_stop(span.of(source)).is_some()), span.end())
}

/// The same after a link or a credit, of which no dot is a part. Those of an ellipsis are no full stop.
pub(super) fn closing_stop_of(source: &str, span: Span) -> Span {
    let has_stop = span.of(source).strip_suffix('.').is_some_and(|rest| !rest.ends_with('.'));
    Span::new(span.end() - usize::from(has_stop), span.end())
}
