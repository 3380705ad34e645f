//! The limit on nesting.

use crate::span::lines;

/// The most lists and quotations that one line may open.
pub(crate) const MAX_DEPTH: usize = 200;

/// Whether a line opens more than [`MAX_DEPTH`] containers. Each costs the parser some fifty times its size.
pub(crate) fn is_too_deep(text: &str) -> bool {
    lines(text).filter(|line| line.len() > MAX_DEPTH).map(|line| line.of(text)).any(|line| {
        let is_thematic_break = || line.bytes().all(|byte| matches!(byte, b'-' | b'*' | b' '));
        std::iter::successors(Some(line), |rest| after_marker(rest)).nth(MAX_DEPTH + 1).is_some()
            && !is_thematic_break()
    })
}

fn after_marker(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t']);
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[char] = if unnumbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
    line.strip_prefix('>').or_else(|| unnumbered.strip_prefix(markers)?.strip_prefix([' ', '\t']))
}
