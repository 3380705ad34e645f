//! The limit on nesting.

use crate::span::Span;

/// The most lists and quotations that one line may open.
pub(crate) const MAX_DEPTH: usize = 200;

/// A line opens more than [`MAX_DEPTH`] containers. Each costs the parser some fifty times its size.
pub(crate) struct TooDeep;

pub(super) fn check(text: &str, lines: &[Span]) -> Result<(), TooDeep> {
    let is_too_deep = |line: &str| {
        let is_thematic_break = || line.bytes().all(|byte| matches!(byte, b'-' | b'*' | b' '));
        std::iter::successors(Some(line), |rest| after_marker(rest)).nth(MAX_DEPTH + 1).is_some()
            && !is_thematic_break()
    };
    if lines.iter().any(|line| line.len() > MAX_DEPTH && is_too_deep(line.of(text))) { Err(TooDeep) } else { Ok(()) }
}

fn after_marker(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t']);
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[char] = if unnumbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
    line.strip_prefix('>').or_else(|| unnumbered.strip_prefix(markers)?.strip_prefix([' ', '\t']))
}
