//! The few lines that one diagnostic shows, each cut to a window around its span.
//!
//! codespan-reporting prints whole lines as they are, so it is given this small stand-in for the file.

use std::ops::Range;

use codespan_reporting::files::{Error, Files};

use super::escape::printable;
use crate::source::{Lines, Position};
use crate::span::Span;

/// Bytes shown on each side of a span, and of the span itself.
const MARGIN: usize = 45;
const LONGEST_SPAN: usize = 90;

pub(super) struct Snippet {
    name: String,
    text: String,
    rows: Vec<Row>,
    /// Where each of the given spans lies in `text`.
    pub ranges: Vec<Range<usize>>,
    /// The true place of the first span.
    position: Position,
}

struct Row {
    number: usize,
    range: Range<usize>,
}

impl Snippet {
    /// The first of `spans` is the fault.
    pub fn new(name: String, text: &str, lines: &Lines<'_>, spans: &[Span]) -> Self {
        let position = lines.position(spans.first().map_or(0, |span| span.start));
        let mut snippet =
            Self { name, text: String::new(), rows: Vec::new(), ranges: vec![0..0; spans.len()], position };
        let mut ordered: Vec<_> =
            spans.iter().enumerate().map(|(index, &span)| (lines.position(span.start).line, span, index)).collect();
        ordered.sort_unstable();
        for on_line in ordered.chunk_by(|one, other| one.0 == other.0) {
            let number = on_line[0].0;
            // codespan-reporting fills a gap of one row with that row, and marks a wider gap.
            if snippet.rows.last().is_some_and(|last| last.number + 1 < number) {
                (0..2).for_each(|_| snippet.push_row(0, |_| {}));
            }
            snippet.push_row(number, |snippet| snippet.push_windows(text, lines.line(number), on_line));
        }
        snippet
    }

    fn push_row(&mut self, number: usize, fill: impl FnOnce(&mut Self)) {
        let start = self.text.len();
        fill(self);
        self.text.push('\n');
        self.rows.push(Row { number, range: start..self.text.len() });
    }

    fn push_windows(&mut self, text: &str, line: Span, spans: &[(usize, Span, usize)]) {
        let mut shown = line.start;
        let mut previous = 0..0;
        for &(_, span, index) in spans {
            let span = Span::new(span.start.min(line.end), span.end.min(line.end).min(span.start + LONGEST_SPAN))
                .widened(text);
            if span.start < shown {
                self.ranges[index] = previous.clone();
                continue;
            }
            let gap = Span::new(shown, span.start);
            let kept_after = if shown == line.start { 0 } else { MARGIN / 3 };
            self.push_cut(text, gap, kept_after, MARGIN);
            let start = self.text.len();
            self.push(span.of(text));
            previous = start..self.text.len();
            self.ranges[index] = previous.clone();
            shown = span.end;
        }
        self.push_cut(text, Span::new(shown, line.end), MARGIN, 0);
    }

    /// Adds `span`, keeping only `head` and `tail` bytes of it if it is longer.
    fn push_cut(&mut self, text: &str, span: Span, head: usize, tail: usize) {
        if span.len() <= head + tail + MARGIN / 3 {
            return self.push(span.of(text));
        }
        self.push(Span::new(span.start, span.start + head).widened(text).of(text));
        self.text.push('…');
        self.push(Span::new(span.end - tail, span.end).widened(text).of(text));
    }

    fn push(&mut self, piece: &str) {
        // A workflow command must not form where two pieces meet.
        let hashes = self.text.len() - self.text.trim_end_matches('#').len();
        let joined = printable(&format!(".{}{piece}", "#".repeat(hashes.min(2))));
        self.text.push_str(&joined[1 + hashes.min(2)..]);
    }

    fn row(&self, index: usize) -> Result<&Row, Error> {
        self.rows.get(index).ok_or(Error::LineTooLarge { given: index, max: self.rows.len() })
    }
}

impl<'a> Files<'a> for Snippet {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.name)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, Error> {
        Ok(&self.text)
    }

    fn line_index(&self, (): (), offset: usize) -> Result<usize, Error> {
        Ok(self.rows.partition_point(|row| row.range.start <= offset).saturating_sub(1))
    }

    fn line_number(&self, (): (), index: usize) -> Result<usize, Error> {
        Ok(self.row(index)?.number)
    }

    fn column_number(&self, (): (), _: usize, _: usize) -> Result<usize, Error> {
        Ok(self.position.column)
    }

    fn line_range(&self, (): (), index: usize) -> Result<Range<usize>, Error> {
        Ok(self.row(index)?.range.clone())
    }
}
