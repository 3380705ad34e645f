//! Writes JSON that is safe in a log, without holding the document in memory.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use crate::text::is_hazard;

pub(super) fn write(document: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    document.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Inert))?;
    writeln!(out)
}

/// An array whose elements are made one at a time, as they are written.
pub(super) struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Starts a line for each element of an array, and escapes more than JSON demands. A parser gets the exact text back.
struct Inert;

impl Formatter for Inert {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        out.write_all(if is_first { b"\n" } else { b",\n" })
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
