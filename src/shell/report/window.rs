//! Cuts a line of any length to the parts around its underlines.

use crate::text::{Span, defused, merged};

/// A line of at most this many characters is shown whole.
const SHORT_LINE: usize = 100;
/// Characters kept on each side of an underline. Two underlines share them.
const MARGIN: usize = 40;
/// Characters kept at each end of a long underline.
const END: usize = 20;

pub(super) struct Window {
    /// Printable, with `…` for each cut.
    pub text: String,
    /// Where the underlines lie in `text`.
    pub underlines: Vec<Span>,
}

impl Window {
    pub fn new(line: &str, underlines: &[Span]) -> Self {
        let (offsets, cut): (Vec<usize>, String) = shown(line, underlines).into_iter().unzip();
        // Only now, since a cut can bring together the halves of a workflow command.
        let text: String = defused(&cut).collect();
        let moved = |offset| after(&text, 0, offsets.partition_point(|&kept| kept < offset));
        let underlines = underlines.iter().map(|mark| Span::new(moved(mark.start()), moved(mark.end()))).collect();
        Self { text, underlines }
    }
}

/// The characters to show, each with its offset in `line`.
fn shown(line: &str, underlines: &[Span]) -> Vec<(usize, char)> {
    let (mut shown, mut reached) = (Vec::new(), 0);
    for part in parts(line, underlines) {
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

fn parts(line: &str, underlines: &[Span]) -> Vec<Span> {
    if after(line, 0, SHORT_LINE) == line.len() {
        return vec![Span::new(0, line.len())];
    }
    let margin = MARGIN / underlines.len().max(1);
    let around = |offset, left, right| Span::new(before(line, offset, left), after(line, offset, right));
    merged(
        underlines
            .iter()
            .flat_map(|mark| [around(mark.start(), margin, END), around(mark.end(), END, margin)])
            .collect(),
    )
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
