//! Small searches in a text.

use memchr::{memchr_iter, memchr2};

use super::span::{Span, gaps};

/// The length of the longest start of `text` whose bytes are all `wanted`.
pub(crate) fn run_length(text: &str, wanted: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| wanted(byte)).count()
}

/// Splits `text` after its longest start of `wanted` bytes. `wanted` must treat all non-ASCII bytes alike.
pub(crate) fn split_run(text: &str, wanted: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(run_length(text, wanted))
}

/// What follows the last of the ASCII `marks`, or else all of `text`. On a short text, this beats `rsplit`.
#[inline]
pub(crate) fn after_last<'t>(text: &'t str, marks: &[u8]) -> &'t str {
    &text[text.bytes().rposition(|byte| marks.contains(&byte)).map_or(0, |mark| mark + 1)..]
}

/// Where the next CR or LF is, or else the end.
pub(crate) fn next_line_end(bytes: &[u8], from: usize) -> usize {
    bytes.get(from..).and_then(|rest| memchr2(b'\n', b'\r', rest)).map_or(bytes.len(), |length| from + length)
}

/// The lines of `text` that are not empty. It must have LF line ends.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = Span> {
    let ends = memchr_iter(b'\n', text.as_bytes()).map(|end| Span::new(end, end + 1));
    gaps(Span::new(0, text.len()), ends)
}
