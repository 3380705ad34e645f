//! Finds the words in running text and in identifiers.

use crate::scan::next_in;

/// Splits `text` into runs of ASCII letters, and those at case changes: `parseHTTPHeaders` has three parts.
/// Handles and hashes have none.
pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            end = next_in(bytes, end, [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9']);
            if end == bytes.len() {
                return None;
            }
            let start = end;
            if bytes[..start].ends_with(b"@") {
                end = run(bytes, start, |byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
                continue;
            }
            let capitals = run(bytes, start, |byte| byte.is_ascii_uppercase());
            end = next_in(bytes, capitals, [0..=b'a' - 1, b'z' + 1..=u8::MAX]);
            if end == start {
                // After a digit, hexadecimal letters are a part of the number or hash.
                let hexadecimal = run(bytes, start, |byte| byte.is_ascii_hexdigit());
                let is_hash = !bytes.get(hexadecimal).is_some_and(u8::is_ascii_alphabetic);
                // A long run may end inside a word, as in `20240101compare`, and the rest of that is no word.
                end = if is_hash || hexadecimal - start > 8 {
                    run(bytes, hexadecimal, |byte| byte.is_ascii_lowercase())
                } else {
                    run(bytes, start, |byte| byte.is_ascii_digit())
                };
                continue;
            }
            // The last capital of `HTTPHeaders` starts the next part, but `URLs` is one.
            if capitals - start > 1 && end > capitals && bytes[capitals..end] != *b"s" {
                end = capitals - 1;
            }
            return Some(&text[start..end]);
        }
    })
}

/// Where the run of `wanted` bytes that starts at `from` ends.

fn run(bytes: &[u8], from: usize, wanted: impl Fn(u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|&&byte| wanted(byte)).count()
}
