//! The lines that a report needs of a file. A run would otherwise keep the text of all its files to the end.

use super::patch::CONTEXT;
use crate::finding::Finding;
use crate::text::{Lines, Span, Unit, merged};

/// Stands for a line that is left out. Without the space, a lone CR above it would join it.
const OMITTED_LINE: &str = " \n";

/// Where each passage that is kept starts: in the excerpt, and in the file.
#[derive(Default)]
pub(super) struct Passages(Vec<[usize; 2]>);

impl Passages {
    /// Gives `text` with every line blank that is not near a finding. The spans of the `findings` then count in that.
    pub fn keep(text: String, findings: &mut [Finding]) -> (String, Self) {
        if findings.is_empty() {
            return Default::default();
        }
        // A patch is the difference of two whole texts.
        if findings.iter().any(|finding| !finding.line_edits.is_empty()) {
            return (text, Self::default());
        }
        let lines = Lines::new(&text, Unit::Character);
        let number = |offset| lines.position(offset).line;
        let with_context = |span: &mut Span| {
            let (first, last) = (number(span.start()).saturating_sub(CONTEXT).max(1), number(span.end()) + CONTEXT);
            Span::new(lines.line(first).start(), lines.line(last + 1).start())
        };
        let (mut excerpt, mut passages, mut next_line) = (String::new(), Self::default(), 1);
        for passage in merged(findings.iter_mut().flat_map(spans).map(with_context).collect()) {
            excerpt += &OMITTED_LINE.repeat(number(passage.start()).saturating_sub(next_line));
            passages.0.push([excerpt.len(), passage.start()]);
            excerpt += passage.of(&text);
            next_line = number(passage.end());
        }
        for span in findings.iter_mut().flat_map(spans) {
            *span = Span::new(0, span.len()).shifted(passages.convert(span.start(), |[own, file]| (file, own)));
        }
        excerpt.shrink_to_fit();
        (excerpt, passages)
    }

    pub fn offset_in_file(&self, offset: usize) -> usize {
        self.convert(offset, |[own, file]| (own, file))
    }

    fn convert(&self, offset: usize, direction: fn([usize; 2]) -> (usize, usize)) -> usize {
        let begun = &self.0[..self.0.partition_point(|&starts| direction(starts).0 <= offset)];
        let (from, to) = begun.last().copied().map_or((0, 0), direction);
        offset - from + to
    }
}

fn spans(Finding { span, evidence, fix, .. }: &mut Finding) -> impl Iterator<Item = &mut Span> {
    let others = [evidence.as_mut().map(|label| &mut label.span), fix.as_mut().map(|fix| &mut fix.span)];
    others.into_iter().flatten().chain([span])
}
