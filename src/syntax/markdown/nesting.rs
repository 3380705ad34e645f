//! The markers that open a list or a quotation, and the limit on their nesting.

use crate::error::{Error, MAX_DEPTH};
use crate::text::Span;

/// Each list or quotation that a line opens costs the parser some fifty times its size.
pub(super) fn check(text: &str, lines: &[Span]) -> Result<(), Error> {
    let is_too_deep = |line: &str| {
        let is_thematic_break = || line.bytes().all(|byte| matches!(byte, b'-' | b'*' | b' '));
        std::iter::successors(Some(line), |rest| after_marker(rest)).nth(MAX_DEPTH + 1).is_some()
            && !is_thematic_break()
    };
    if lines.iter().any(|line| line.len() > MAX_DEPTH && is_too_deep(line.of(text))) {
        Err(Error::TooDeep)
    } else {
        Ok(())
    }
}

fn after_marker(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t']);
    line.strip_prefix('>').or_else(|| after_list_marker(line))
}

/// The rest of a line that starts as a list item does, with the space before it.
pub(crate) fn after_list_marker(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[char] = if unnumbered.len() < line.len() { &['.', ')'] } else { &['-', '*', '+'] };
    unnumbered.strip_prefix(markers).filter(|rest| rest.starts_with([' ', '\t']))
}
