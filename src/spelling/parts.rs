//! Finds the words in running text and in identifiers.

use std::ops::Range;

use crate::syntax::MASK;

/// Splits `text` into runs of ASCII letters, and those at case changes: `parseHTTPHeaders` has three parts.
/// Handles and hashes have none.
pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    part_places(text, 0..text.len()).map(|place| &text[place])
}

/// The same for a `stretch` of `text`, as ranges of it.
pub(super) fn part_places(text: &str, stretch: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes().get(..stretch.end).unwrap_or_default();
    let mut end = stretch.start.min(bytes.len());
    std::iter::from_fn(move || {
        loop {
            // Much of a changelog is masked URLs.
            while bytes[end..].starts_with(&[MASK; 8]) {
                end += 8;
            }
            let start = run(bytes, end, |byte| !byte.is_ascii_alphanumeric());
            if bytes.get(start)?.is_ascii_digit() || bytes[..start].ends_with(b"@") {
                end = end_of_no_word(bytes, start);
                continue;
            }
            end = end_of_part(bytes, start);
            return Some(start..end);
        }
    })
}

fn end_of_part(bytes: &[u8], start: usize) -> usize {
    let end = run(bytes, start + 1, u8::is_ascii_lowercase);
    if end > start + 1 || bytes[start].is_ascii_lowercase() {
        return end;
    }
    let capitals = run(bytes, start, u8::is_ascii_uppercase);
    let end = run(bytes, capitals, u8::is_ascii_lowercase);
    // The last capital of `HTTPHeaders` starts the next part, but `URLs` is one.
    if end > capitals && bytes[capitals..end] != *b"s" { capitals - 1 } else { end }
}

/// The end of the handle, number or hash at `start`.
fn end_of_no_word(bytes: &[u8], start: usize) -> usize {
    if bytes[..start].ends_with(b"@") {
        return run(bytes, start, |byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
    }
    // After a digit, hexadecimal letters are a part of the number or hash.
    let hexadecimal = run(bytes, start, u8::is_ascii_hexdigit);
    let is_hash = !bytes.get(hexadecimal).is_some_and(u8::is_ascii_alphabetic);
    // A long run may end inside a word, as in `20240101compare`, and the rest of that is no word.
    if is_hash || hexadecimal - start > 8 {
        run(bytes, hexadecimal, u8::is_ascii_lowercase)
    } else {
        run(bytes, start, u8::is_ascii_digit)
    }
}

/// Where the run of `wanted` bytes that starts at `from` ends.
fn run(bytes: &[u8], from: usize, wanted: impl Fn(&u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|byte| wanted(byte)).count()
}
