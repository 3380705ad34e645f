//! Small tools for strings: to search them, to cut and rewrite them, and to tell how far apart two are.

use memchr::{memchr_iter, memchr2};

use super::span::{Span, gaps};

/// The length of the longest start of `text` whose bytes are all `wanted`.
pub(crate) fn run_length(text: &str, wanted: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| wanted(byte)).count()
}

/// Splits `text` after its longest start of `wanted` bytes. `wanted` must treat all non-ASCII bytes alike.
pub(crate) fn split_run(text: &str, wanted: impl Fn(u8) -> bool) -> (&str, &str) {
    text.split_at(run_length(text, wanted))
}

/// What follows the last of the ASCII `marks`, or else all of `text`. On a short text, this beats `rsplit`.
#[inline]
pub(crate) fn after_last<'t>(text: &'t str, marks: &[u8]) -> &'t str {
    &text[text.bytes().rposition(|byte| marks.contains(&byte)).map_or(0, |mark| mark + 1)..]
}

/// Where the next CR or LF is, or else the end.
pub(crate) fn next_line_end(bytes: &[u8], from: usize) -> usize {
    bytes.get(from..).and_then(|rest| memchr2(b'\n', b'\r', rest)).map_or(bytes.len(), |length| from + length)
}

/// The lines of `text` that are not empty. It must have LF line ends.
pub(crate) fn filled_lines(text: &str) -> impl Iterator<Item = Span> {
    let ends = memchr_iter(b'\n', text.as_bytes()).map(|end| Span::new(end, end + 1));
    gaps(Span::new(0, text.len()), ends)
}

/// The letters and digits of `text`, in lower case. So `acme-widget` is found in `Acme_Widget`.
pub(crate) fn alphanumerics(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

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

pub(crate) fn capitalized(name: &str) -> String {
    let (first, rest) = name.split_at(name.ceil_char_boundary(1));
    first.to_uppercase() + rest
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

/// One slip of the fingers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Two neighbouring letters changed places.
    Swapped,
    /// A letter was typed twice.
    Doubled,
    /// A double letter was typed once.
    Undoubled,
    Omitted,
    Extra,
    Wrong,
}

impl Edit {
    pub const NAMED: [(&str, Self); 6] = [
        ("swapped", Self::Swapped),
        ("doubled", Self::Doubled),
        ("undoubled", Self::Undoubled),
        ("omitted", Self::Omitted),
        ("extra", Self::Extra),
        ("wrong", Self::Wrong),
    ];
}

/// The one slip that turns `meant` into `typed`, and where in `typed` it is. A slip in a digit is another name.
pub(crate) fn edit_between(typed: &str, meant: &str) -> Option<(Edit, usize)> {
    let (typed, meant) = (typed.as_bytes(), meant.as_bytes());
    let at = typed.iter().zip(meant).take_while(|(one, other)| one == other).count();
    let previous = typed[..at].last();
    let (edit, letters) = match (&typed[at..], &meant[at..]) {
        ([extra, rest @ ..], other) if rest == other => {
            (if previous == Some(extra) { Edit::Doubled } else { Edit::Extra }, [extra; 2])
        }
        (rest, [lost, other @ ..]) if rest == other => {
            (if previous == Some(lost) { Edit::Undoubled } else { Edit::Omitted }, [lost; 2])
        }
        ([wrong, rest @ ..], [right, other @ ..]) if rest == other => (Edit::Wrong, [wrong, right]),
        ([a, b, rest @ ..], [c, d, other @ ..]) if (a, b, rest) == (d, c, other) => (Edit::Swapped, [a, b]),
        _ => return None,
    };
    letters.iter().all(|letter| letter.is_ascii() && !letter.is_ascii_digit()).then_some((edit, at))
}

/// The candidate that `name` was most likely meant to be, if one is close.
pub(crate) fn nearest<'c>(name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let name = name.get(..name.floor_char_boundary(200))?.to_lowercase();
    let distance = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::osa_distance(&name, &candidate);
        let is_part =
            name.len().min(candidate.len()) >= 3 && (candidate.contains(&name) || name.starts_with(&candidate));
        (edits <= name.len().div_ceil(3) || is_part).then_some(edits)
    };
    let scored = candidates.into_iter().filter_map(|candidate| Some((distance(candidate)?, candidate)));
    scored.min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}
