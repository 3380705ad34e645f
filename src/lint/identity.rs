//! What a finding is known by in another version of its file, be that a base or a baseline.

use crate::changelog::Changelog;
use crate::finding::Finding;
use crate::text::{Sorted, Span};

/// The most bytes of text that identify a finding.
const LONGEST_TEXT: usize = 160;

/// The start of the underlined text, however it is wrapped.
pub(super) fn quoted(finding: &Finding, text: &str) -> String {
    let underlined = finding.span.widened(text).of(text);
    let start = &underlined[..underlined.floor_char_boundary(4 * LONGEST_TEXT)];
    let mut words = start.split_whitespace().collect::<Vec<_>>().join(" ");
    words.truncate(words.floor_char_boundary(LONGEST_TEXT));
    words.trim_end().to_owned()
}

/// The entry or the line, if the finding is about one as a whole.
pub(super) fn underlined_block(finding: &Finding, changelog: &Changelog) -> Option<Span> {
    let (text, span) = (changelog.text(), finding.span);
    let entry = changelog.entries.holding(span.start()).map(|index| changelog.entries[index].span);
    let is_line = (span.before(text, 80).trim(), span.after(text, 1)) == ("", "");
    entry.filter(|entry| span.contains(entry.first_line(text))).or(is_line.then_some(span))
}

/// The URLs that show what is not yet released. A release puts them out of date without touching them.
pub(super) fn unreleased_urls(changelog: &Changelog) -> Vec<Span> {
    changelog.comparisons().into_iter().filter(|it| it.version.is_none()).map(|it| it.span).collect()
}
