//! Turns byte offsets into lines and columns.

use std::borrow::Cow;

use super::next_line_end;
use crate::text::Span;

/// Counts are kept at this interval, so that a column costs the same on a line of any length.
const STRIDE: usize = 512;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Character,
    Utf16,
}

/// A line and a column, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

/// The lines of a text. LF, CRLF and a lone CR each end one.
pub(crate) struct Lines<'t> {
    text: Cow<'t, str>,
    unit: Unit,
    starts: Vec<usize>,
    units_before_stride: Vec<usize>,
}

impl<'t> Lines<'t> {
    pub fn new(text: impl Into<Cow<'t, str>>, unit: Unit) -> Self {
        let text = text.into();
        let bytes = text.as_bytes();
        let next_start = |&start: &usize| {
            let end = next_line_end(bytes, start);
            (end < bytes.len()).then(|| end + 1 + usize::from(bytes[end..].starts_with(b"\r\n")))
        };
        let starts = std::iter::successors(Some(0), next_start).collect();
        let totals = bytes.chunks(STRIDE).scan(0, |total, chunk| {
            *total += count(chunk, unit);
            Some(*total)
        });
        let units_before_stride = std::iter::once(0).chain(totals).collect();
        Self { text, unit, starts, units_before_stride }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = offset.min(self.text.len());
        let line = self.starts.partition_point(|&start| start <= offset);
        Position { line, column: self.units_before(offset) - self.units_before(self.starts[line - 1]) + 1 }
    }

    /// The inverse of [`Self::position`]. A column past the end of its line means that end.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.line(position.line);
        let mut column = 1;
        let reached = line.of(&self.text).char_indices().find(|(_, character)| {
            column += if self.unit == Unit::Utf16 { character.len_utf16() } else { 1 };
            column > position.column
        });
        reached.map_or(line.end(), |(index, _)| line.start() + index)
    }

    /// The line with this number, without its line end. Empty past the last line.
    pub fn line(&self, number: usize) -> Span {
        let start_of = |index: usize| self.starts.get(index).copied().unwrap_or(self.text.len());
        let whole = Span::new(start_of(number.saturating_sub(1)), start_of(number));
        Span::new(whole.start(), whole.start() + whole.of(&self.text).trim_end_matches(['\r', '\n']).len())
    }

    fn units_before(&self, offset: usize) -> usize {
        let stride = offset / STRIDE;
        self.units_before_stride[stride] + count(&self.text.as_bytes()[stride * STRIDE..offset], self.unit)
    }
}

fn count(bytes: &[u8], unit: Unit) -> usize {
    if bytes.is_ascii() {
        return bytes.len();
    }
    let characters = bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
    match unit {
        Unit::Character => characters,
        // Four bytes of UTF-8 make a surrogate pair.
        Unit::Utf16 => characters + bytes.iter().filter(|&&byte| byte >= 0xF0).count(),
    }
}
