//! From bytes to text, and from byte offsets to lines and columns. Knows no Markdown.

mod clean;
mod decode;
mod lines;

pub(crate) use clean::{Clean, line_end_at};
pub(crate) use decode::{DecodeError, Encoding, MAX_BYTES, Source};
pub(crate) use lines::{Lines, Position, Unit};

/// Where the next CR or LF is, or else the end.
pub(crate) fn next_line_end(bytes: &[u8], from: usize) -> usize {
    crate::scan::next_in(bytes, from, [b'\n'..=b'\n', b'\r'..=b'\r'])
}
