//! The limits on what costs memory. That is how much a text holds, far more than its length.
//!
//! They keep the check of a file within 1 GB, also beside its base and with the most findings.

use rustc_hash::FxHashSet;

use super::document::Document;
use crate::error::Error;

/// The most lines and marks that a parser is given, each of which can become a node or two of its tree.
const MOST_MARKS: usize = 2_000_000;
/// The most list items and headings. Every rule on entries or releases takes memory for each.
const MOST_BLOCKS: usize = 300_000;
/// The spelling check keeps a record of each. English has far fewer.
const MOST_DISTINCT_WORDS: usize = 500_000;
/// For all that a document holds, in units of about 30 bytes, as measured on files that repeat one kind of node.
const MOST_WEIGHT: usize = 14_600_000;
/// No shorter text can take too much, so most are never counted.
const SHORTEST_HEAVY: usize = 1 << 20;

/// For a text as it was saved, before anything is made of it.
pub(crate) fn expect_few_marks(text: &str) -> Result<(), Error> {
    let weight = |pair: &[u8]| match pair {
        [b'\r', b'\n'] => 0,
        [b'-' | b'+' | b'*' | b'.' | b')', b' ' | b'\t'] => 2,
        [b'\n' | b'\r' | b'[' | b']' | b'*' | b'_' | b'~' | b'`' | b'<' | b'>' | b'&' | b'\\' | b'|', _] => 1,
        // A URL without link syntax, and a no-break space.
        [b':', b'/'] | [0xC2, 0xA0] => 1,
        _ => 0,
    };
    expect_within(text, MOST_MARKS, || text.as_bytes().windows(2).map(weight).sum())
}

pub(super) fn expect_light(document: &Document) -> Result<(), Error> {
    if document.items.len() + document.headings.len() > MOST_BLOCKS {
        return Err(Error::TooManyParts);
    }
    expect_within(&document.text, MOST_DISTINCT_WORDS, || distinct_words(document))?;
    expect_within(&document.text, MOST_WEIGHT, || weight(document))
}

fn expect_within(text: &str, limit: usize, count: impl FnOnce() -> usize) -> Result<(), Error> {
    if text.len() < SHORTEST_HEAVY || count() <= limit { Ok(()) } else { Err(Error::TooManyParts) }
}

fn weight(document: &Document) -> usize {
    let Document { text, prose, headings, items, paragraphs, links, definitions, comments, .. } = document;
    let others = document.brackets.len()
        + document.code_spans.len()
        + document.code_blocks.len()
        + document.tags.len()
        + document.text_roles.len()
        + document.cross_references.len()
        + document.delimiters.len();
    let citations: usize = document.unlinked_text().iter().map(|span| most_citations(span.of(prose))).sum();
    // Each word of a suppression comment is a node.
    let names: usize = comments.iter().map(|comment| comment.span.of(text).split([' ', ',', '\n', '\t']).count()).sum();
    30 * headings.len()
        + 9 * items.len()
        + links.iter().map(|link| if link.label.is_some() { 7 } else { 13 }).sum::<usize>()
        + 14 * (definitions.len() + citations)
        + 12 * (others + names)
        + 2 * paragraphs.len()
        + document.lines.len()
        + 2 * words(document).count()
        + text.len() / 12
}

/// It stops counting past the limit.
fn distinct_words(document: &Document) -> usize {
    let mut seen = FxHashSet::default();
    words(document).filter(|word| seen.insert(*word)).take(MOST_DISTINCT_WORDS + 1).count()
}

/// Those of the prose and of code spans, with each part of a name such as `camelCase` as one.
fn words(document: &Document) -> impl Iterator<Item = &[u8]> {
    let goes_on = |last: &u8, next: &u8| {
        (last.is_ascii_alphabetic() && next.is_ascii_lowercase())
            || (last.is_ascii_uppercase() && next.is_ascii_uppercase())
    };
    let texts = document.code_spans.iter().map(|span| span.of(&document.text)).chain([document.prose.as_str()]);
    texts.flat_map(move |text| text.as_bytes().chunk_by(goes_on)).filter(|word| word[0].is_ascii_alphabetic())
}

/// Every citation and credit starts with `#` or `@`, or has a digit.
fn most_citations(prose: &str) -> usize {
    let words = prose
        .as_bytes()
        .chunk_by(|one, next| (one.is_ascii_alphanumeric() || b"#@".contains(one)) && next.is_ascii_alphanumeric());
    words.filter(|word| word.iter().any(|byte| byte.is_ascii_digit() || b"#@".contains(byte))).count()
}
