//! How a sentence ends.

use crate::text::Span;

/// `text` without the full stop that ends it, if one does. The dots of an ellipsis and of `etc.` are none.
pub(crate) fn without_stop(text: &str) -> Option<&str> {
    text.strip_suffix('.').filter(|rest| !rest.ends_with('.') && !rest.ends_with(" etc"))
}

/// Whether a mark ends `text`, perhaps inside quotes or brackets, so that no full stop may follow.
pub(crate) fn is_punctuated(text: &str) -> bool {
    text.trim_end_matches([')', '"', '\'', '*', '_', '`']).ends_with(['.', '!', '?', ':', ';', ',', '-'])
}

/// The full stop that ends `span`, or else the empty span at its end.
pub(super) fn stop_of(source: &str, span: Span) -> Span {
    Span::new(span.end() - usize::from(without_stop(span.of(source)).is_some()), span.end())
}
