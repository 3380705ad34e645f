//! The one place where invisible differences between files are levelled.

use super::next_line_end;
use crate::text::Span;

const NO_BREAK_SPACE: char = '\u{a0}';

/// Maps offsets in a cleaned text back to the text that it came from.
pub(crate) struct OffsetMap {
    /// From each cleaned offset on, how many bytes the original is ahead.
    shifts: Vec<(usize, usize)>,
}

impl OffsetMap {
    /// `original` with LF line ends and plain spaces, and without a byte order mark or trailing white space.
    pub fn new(original: &str) -> (String, Self) {
        let mut text = String::with_capacity(original.len());
        let mut map = Self { shifts: Vec::new() };
        let has_no_break_spaces =
            memchr::memmem::find(original.as_bytes(), NO_BREAK_SPACE.to_string().as_bytes()).is_some();
        let mut rest = original.trim_start_matches('\u{feff}');
        while !rest.is_empty() {
            let (line, tail) = rest.split_at(next_line_end(rest.as_bytes(), 0));
            let line = line.trim_end_matches([' ', '\t', NO_BREAK_SPACE]);
            map.resume(text.len(), original.len() - rest.len());
            if has_no_break_spaces {
                map.push_with_plain_spaces(&mut text, line, original.len() - rest.len());
            } else {
                text.push_str(line);
            }
            if !tail.is_empty() {
                text.push('\n');
            }
            rest = tail.strip_prefix("\r\n").or(tail.get(1..)).unwrap_or_default();
        }
        if text.ends_with('\n') {
            map.resume(text.len(), original.len());
        }
        (text, map)
    }

    pub fn to_original(&self, span: Span) -> Span {
        let original = |offset: usize| {
            let passed = self.shifts.partition_point(|&(from, _)| from <= offset);
            offset + self.shifts[..passed].last().map_or(0, |&(_, ahead)| ahead)
        };
        Span::new(original(span.start()), original(span.end()))
    }

    fn push_with_plain_spaces(&mut self, text: &mut String, line: &str, line_start: usize) {
        for (index, piece) in line.split(NO_BREAK_SPACE).enumerate() {
            let offset = Span::locate(line, piece).start();
            if index > 0 {
                // After a heading's `#` it is a visible fault: the line does not render as a heading.
                let follows_hashes =
                    index == 1 && text.ends_with('#') && line.trim_start_matches('#').starts_with(NO_BREAK_SPACE);
                text.push(if follows_hashes { NO_BREAK_SPACE } else { ' ' });
                self.resume(text.len(), line_start + offset);
            }
            text.push_str(piece);
        }
    }

    fn resume(&mut self, cleaned: usize, original: usize) {
        let ahead = original - cleaned;
        if ahead != self.shifts.last().map_or(0, |&(_, ahead)| ahead) {
            self.shifts.push((cleaned, ahead));
        }
    }
}

/// The line end that `text` uses at `offset`: that of its line, or else of the line before.
pub(crate) fn line_end_at(text: &str, offset: usize) -> &'static str {
    let bytes = text.as_bytes();
    let (before, after) = bytes.split_at(offset.min(bytes.len()));
    let end = memchr::memchr2(b'\n', b'\r', after).map(|found| before.len() + found);
    match end.or_else(|| memchr::memrchr2(b'\n', b'\r', before)) {
        Some(end) if bytes[end..].starts_with(b"\r\n") || bytes[..=end].ends_with(b"\r\n") => "\r\n",
        Some(end) if bytes[end] == b'\r' => "\r",
        _ => "\n",
    }
}
