//! Words as integers, so that counting them and editing them allocates nothing.

use std::fmt;

use super::Slip;

const BITS: usize = 5;
/// The longest word. One more letter must still fit, for insertions.
pub(super) const MAX_LETTERS: usize = 24;

/// Up to [`MAX_LETTERS`] ASCII letters without their case, five bits each, the first letter lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Word(u128);

impl Word {
    /// `letters` must be ASCII letters.
    pub fn new(letters: &str) -> Option<Self> {
        (letters.len() <= MAX_LETTERS)
            .then(|| Self(letters.bytes().rev().fold(0, |packed, letter| packed << BITS | u128::from(letter & 31))))
    }

    pub fn len(self) -> usize {
        (128 - self.0.leading_zeros() as usize).div_ceil(BITS)
    }

    /// Calls `visit` with each word that this one may be a slip for.
    pub fn for_each_repair(self, slips: impl Fn(Slip) -> bool, mut visit: impl FnMut(Self)) {
        let length = self.len();
        for at in 0..=length {
            if at < length {
                visit(self.splice(at, 1, 0, 0));
            }
            if at + 1 < length {
                visit(self.splice(at, 2, self.letter(at + 1) | self.letter(at) << BITS, 2));
            }
            if slips(Slip::Omitted) {
                (1..=26).for_each(|letter| visit(self.splice(at, 0, letter, 1)));
            }
            if at < length && slips(Slip::Wrong) {
                (1..=26).for_each(|letter| visit(self.splice(at, 1, letter, 1)));
            }
        }
    }

    fn letter(self, at: usize) -> u128 {
        self.0 >> (at * BITS) & 31
    }

    fn splice(self, at: usize, removed: usize, inserted: u128, inserted_length: usize) -> Self {
        let head = self.0 & ((1 << (at * BITS)) - 1);
        let tail = self.0 >> ((at + removed) * BITS);
        Self(head | inserted << (at * BITS) | tail << ((at + inserted_length) * BITS))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.len()).try_for_each(|at| fmt::Write::write_char(formatter, char::from(self.letter(at) as u8 | 0x60)))
    }
}

/// Splits `text` into runs of ASCII letters, and those at case changes: `parseHTTPHeaders` has three parts.
pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let run =
        move |from: usize, wanted: fn(&u8) -> bool| from + bytes[from..].iter().take_while(|byte| wanted(byte)).count();
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + bytes[end..].iter().position(u8::is_ascii_alphanumeric)?;
            let capitals = run(start, u8::is_ascii_uppercase);
            end = run(capitals, u8::is_ascii_lowercase);
            if end == start {
                // After a digit, hexadecimal letters are a part of the number or hash.
                let hexadecimal = run(start, u8::is_ascii_hexdigit);
                let is_hash = !bytes.get(hexadecimal).is_some_and(u8::is_ascii_alphabetic);
                end = if is_hash || hexadecimal - start > 8 { hexadecimal } else { run(start, u8::is_ascii_digit) };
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
