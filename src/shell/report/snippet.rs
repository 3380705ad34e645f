//! The few lines that one diagnostic shows.
//!
//! codespan-reporting prints whole lines as they are, so it is given this small stand-in for the file.

use std::ops::Range;

use codespan_reporting::files::{Error, Files};

use crate::text::{Lines, Span, defused, merged};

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
    /// The first of `spans` is the fault. Of a span over several lines, the first line is shown. `columns` is the width
    /// of the terminal.
    pub fn new(name: String, lines: &Lines<'_>, spans: &[Span], columns: Option<usize>) -> Self {
        let width = columns.map_or(WIDTH_OF_A_LOG, |columns| columns.saturating_sub(GUTTER).max(LEAST_WIDTH));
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
            let window = Window::new(line.of(lines.text()), &underlines, width);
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

/// The most characters of a line that are shown where no terminal sets the limit.
const WIDTH_OF_A_LOG: usize = 200;
/// A narrower terminal wraps.
const LEAST_WIDTH: usize = 100;
/// What the number of a line takes, with the bar beside it.
const GUTTER: usize = 8;

pub(super) struct Window {
    /// Printable, with `…` for each cut.
    pub text: String,
    /// Where the underlines lie in `text`.
    pub underlines: Vec<Span>,
}

impl Window {
    pub fn new(line: &str, underlines: &[Span], width: usize) -> Self {
        let (offsets, cut): (Vec<usize>, String) = shown(line, underlines, width).into_iter().unzip();
        // Only now, since a cut can bring together the halves of a workflow command.
        let text: String = defused(&cut).collect();
        let moved = |offset| after(&text, 0, offsets.partition_point(|&kept| kept < offset));
        let underlines = underlines.iter().map(|mark| Span::new(moved(mark.start()), moved(mark.end()))).collect();
        Self { text, underlines }
    }
}

/// The characters to show, each with its offset in `line`.
fn shown(line: &str, underlines: &[Span], width: usize) -> Vec<(usize, char)> {
    let (mut shown, mut reached) = (Vec::new(), 0);
    for part in parts(line, underlines, width) {
        if reached < part.start() {
            shown.push((reached, '…'));
        }
        let characters = part.of(line).char_indices().filter(|&(_, character)| !has_unsure_width(character));
        shown.extend(characters.map(|(index, character)| (part.start() + index, character)));
        reached = part.end();
    }
    shown.extend((reached < line.len()).then_some((reached, '…')));
    shown
}

/// The underlines share the width. Each is shown from a little before its start, so a line is cut only at its ends, or
/// between two that are far apart.
fn parts(line: &str, underlines: &[Span], width: usize) -> Vec<Span> {
    if after(line, 0, width) == line.len() {
        return vec![Span::new(0, line.len())];
    }
    let share = (width - 2) / underlines.len().max(1);
    let around = |mark: &Span| {
        let end = after(line, before(line, mark.start(), share / 3), share);
        Span::new(before(line, end, share), end)
    };
    merged(underlines.iter().map(around).collect())
}

/// The joiner, selector and skin tones that merge emoji. Terminals disagree on the width of the result, which
/// would shift the underline.
fn has_unsure_width(character: char) -> bool {
    matches!(character, '\u{200d}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}')
}

/// The offset that lies `count` characters before `offset`.
fn before(text: &str, offset: usize, count: usize) -> usize {
    Span::new(0, offset).of(text).char_indices().rev().take(count).last().map_or(offset, |(index, _)| index)
}

/// The offset that lies `count` characters after `offset`.
fn after(text: &str, offset: usize, count: usize) -> usize {
    Span::new(offset, text.len()).of(text).char_indices().nth(count).map_or(text.len(), |(index, _)| offset + index)
}
