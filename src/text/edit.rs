//! Makes a new text from an old one: rewritten in places, or cut to fit a message.

use super::span::Span;

/// The most characters of the changelog that a message quotes at once.
pub(crate) const LONGEST_QUOTE: usize = 100;
/// The same for a help or a label, which may show a whole entry with its link and its credit.
pub(crate) const LONGEST_EXAMPLE: usize = 200;

/// `text` as a message quotes it.
pub(crate) fn quote(text: &str) -> String {
    abridged(text, LONGEST_QUOTE)
}

/// The first `limit` characters of `text` on one line, with `…` for any more.
pub(crate) fn abridged(text: &str, limit: usize) -> String {
    let mut characters = text.chars().filter(|&c| c != '\r').map(|c| if c == '\n' { ' ' } else { c });
    let start: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() { start + "…" } else { start }
}

/// `text` with a new text in the place of each of some slices of it, which must not overlap.
pub(crate) fn with_replaced<'t>(text: &'t str, edits: impl IntoIterator<Item = (&'t str, impl AsRef<str>)>) -> String {
    let mut edits: Vec<_> = edits.into_iter().map(|(old, new)| (Span::locate(text, old), new)).collect();
    edits.sort_by_key(|&(span, _)| span);
    let mut text = text.to_owned();
    edits.iter().rev().for_each(|(span, new)| text.replace_range(span.range(), new.as_ref()));
    text
}

/// The least part of `old` that must change for it to be `new`, and what that part becomes.
pub(crate) fn difference<'t>(old: &'t str, new: &'t str) -> (&'t str, &'t str) {
    fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
        pairs.take_while(|(one, other)| one == other).map(|(one, _)| one.len_utf8()).sum()
    }
    let head = shared(old.chars().zip(new.chars()));
    let tail = shared(old[head..].chars().rev().zip(new[head..].chars().rev()));
    (&old[head..old.len() - tail], &new[head..new.len() - tail])
}
