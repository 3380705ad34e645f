//! Rewrites a text in several places.

use super::span::Span;

/// `text` with a new text in the place of each of some slices of it, which must not overlap.
pub(crate) fn with_replaced<'t>(text: &'t str, edits: impl IntoIterator<Item = (&'t str, impl AsRef<str>)>) -> String {
    let mut edits: Vec<_> = edits.into_iter().map(|(old, new)| (Span::locate(text, old), new)).collect();
    edits.sort_by_key(|&(span, _)| span);
    let mut text = text.to_owned();
    edits.iter().rev().for_each(|(span, new)| text.replace_range(span.range(), new.as_ref()));
    text
}
