//! The few lines that one diagnostic shows.
//!
//! codespan-reporting prints whole lines as they are, so it is given this small stand-in for the file.

use std::ops::Range;

use codespan_reporting::files::{Error, Files};

use super::window::Window;
use crate::text::{Lines, Span};

pub(super) struct Snippet {
    name: String,
    text: String,
    rows: Vec<Row>,
    /// Where each of the given spans lies in `text`.
    pub ranges: Vec<Range<usize>>,
    /// The true column of the first span.
    column: usize,
}

struct Row {
    number: usize,
    range: Range<usize>,
}

impl Snippet {
    /// The first of `spans` is the fault. Of a span over several lines, the first line is shown.
    pub fn new(name: String, lines: &Lines<'_>, spans: &[Span]) -> Self {
        let column = lines.position(spans.first().map_or(0, |span| span.start())).column;
        let mut snippet = Self { name, text: String::new(), rows: Vec::new(), ranges: vec![0..0; spans.len()], column };
        let mut ordered: Vec<_> =
            spans.iter().enumerate().map(|(index, span)| (lines.position(span.start()).line, index)).collect();
        ordered.sort_unstable();
        for on_line in ordered.chunk_by(|one, other| one.0 == other.0) {
            let number = on_line[0].0;
            // codespan-reporting fills a gap of one row with that row, and marks a wider gap.
            if snippet.rows.last().is_some_and(|last| last.number + 1 < number) {
                (0..2).for_each(|_| snippet.push_row(0, ""));
            }
            let line = lines.line(number);
            let in_line = |offset: usize| offset.clamp(line.start(), line.end()) - line.start();
            let underlines: Vec<_> = on_line
                .iter()
                .map(|&(_, index)| Span::new(in_line(spans[index].start()), in_line(spans[index].end())))
                .collect();
            let window = Window::new(line.of(lines.text()), &underlines);
            for (&(_, index), mark) in on_line.iter().zip(window.underlines) {
                snippet.ranges[index] = mark.shifted(snippet.text.len()).range();
            }
            snippet.push_row(number, &window.text);
        }
        snippet
    }

    fn push_row(&mut self, number: usize, row: &str) {
        let start = self.text.len();
        self.text.extend([row, "\n"]);
        self.rows.push(Row { number, range: start..self.text.len() });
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
        Ok(self.column)
    }

    fn line_range(&self, (): (), index: usize) -> Result<Range<usize>, Error> {
        Ok(self.row(index)?.range.clone())
    }
}
