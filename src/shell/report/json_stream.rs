//! Writes JSON that is safe in a log, without holding the document in memory.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::text::is_hazard;

pub(super) fn write(document: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    document.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Inert { line_end: "\n" }))?;
    writeln!(out)
}

/// The same on one line.
pub(super) fn write_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Inert { line_end: "" }))?;
    writeln!(out)
}

/// An array whose elements are made one at a time, as they are written.
pub(super) struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Escapes more than JSON demands. A parser gets the exact text back.
struct Inert {
    /// Precedes each element of an array.
    line_end: &'static str,
}

impl Formatter for Inert {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        write!(out, "{}{}", if is_first { "" } else { "," }, self.line_end)
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        let mut written = 0;
        for (offset, hazard) in text.char_indices().filter(|&(offset, it)| is_hazard(text, offset, it)) {
            write!(out, "{}\\u{:04x}", &text[written..offset], u32::from(hazard))?;
            written = offset + hazard.len_utf8();
        }
        out.write_all(&text.as_bytes()[written..])
    }
}
