//! Words as integers, so that counting them and editing them allocates nothing.

use std::fmt;

use super::fingerprint::{LETTER_BITS as BITS, pack};

/// The longest word. One more letter must still fit, for insertions.
pub(super) const MAX_LETTERS: usize = 24;

/// Up to [`MAX_LETTERS`] ASCII letters without their case, five bits each, the first letter lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Word(u128);

impl Word {
    /// `letters` must be ASCII letters.
    pub fn new(letters: &str) -> Option<Self> {
        (letters.len() <= MAX_LETTERS).then(|| Self(pack(letters.as_bytes())))
    }

    pub fn packed(self) -> u128 {
        self.0
    }

    pub fn len(self) -> usize {
        (128 - self.0.leading_zeros() as usize).div_ceil(BITS)
    }

    /// Calls `visit` with each word that this one may be a slip for, and whose letters can follow each other.
    pub fn for_each_repair(self, trigrams: &Trigrams, may_replace: bool, mut visit: impl FnMut(Self)) {
        let length = self.len();
        for at in 0..=length {
            if at < length {
                visit(self.splice(at, 1, 0, 0));
            }
            if at + 1 < length {
                visit(self.splice(at, 2, self.letter(at + 1) | self.letter(at) << BITS, 2));
            }
            let before = [2, 1].map(|back| at.checked_sub(back).map_or(0, |index| self.letter(index) as usize));
            for removed in 0..=usize::from(may_replace && at < length) {
                let after = [0, 1].map(|ahead| self.letter(at + removed + ahead) as usize);
                let mut letters = trigrams.between(before, after) & !1;
                while letters != 0 {
                    visit(self.splice(at, removed, letters.trailing_zeros().into(), 1));
                    letters &= letters - 1;
                }
            }
        }
    }

    /// Calls `visit` with each word that a swap, a doubling or an undoubling after the first letter gives.
    pub fn for_each_mechanical_repair(self, mut visit: impl FnMut(Self)) {
        for at in 1..=self.len() {
            let (previous, this, next) = (self.letter(at - 1), self.letter(at), self.letter(at + 1));
            visit(self.splice(at, 0, previous, 1));
            if this == previous {
                visit(self.splice(at, 1, 0, 0));
            }
            if next != 0 {
                visit(self.splice(at, 2, next | this << BITS, 2));
            }
        }
    }

    /// Calls `visit` with each word that one more letter, after the first, gives.
    pub fn for_each_addition(self, mut visit: impl FnMut(Self)) {
        for at in 1..=self.len() {
            let (gapped, first) = (self.splice(at, 0, 0, 1).0, 1 << (at * BITS));
            (1..=26).for_each(|letter| visit(Self(gapped | (letter * first))));
        }
    }

    fn letter(self, at: usize) -> u128 {
        self.0.unbounded_shr((at * BITS) as u32) & 31
    }

    fn splice(self, at: usize, removed: usize, inserted: u128, inserted_length: usize) -> Self {
        let head = self.0 & ((1 << (at * BITS)) - 1);
        let tail = self.0 >> ((at + removed) * BITS);
        Self(head | inserted << (at * BITS) | tail << ((at + inserted_length) * BITS))
    }
}

/// The runs of three letters in some words, where 0 stands for what lies beyond a word. Of the 26 letters that could
/// be put into a word, they leave one or two to look up.
#[derive(Clone)]
pub(super) struct Trigrams {
    /// For each place in a run and each pair of other letters, the letters at that place, as bits.
    letters: Box<[[[u32; 32]; 32]; 3]>,
}

impl Trigrams {
    pub fn new() -> Self {
        Self { letters: Box::new([[[0; 32]; 32]; 3]) }
    }

    pub fn add(&mut self, word: Word) {
        let (mut first, mut second) = (0, 0);
        for at in 0..word.len() + 2 {
            let third = word.letter(at) as usize;
            self.letters[0][second][third] |= 1 << first;
            self.letters[1][first][third] |= 1 << second;
            self.letters[2][first][second] |= 1 << third;
            (first, second) = (second, third);
        }
    }

    fn between(&self, before: [usize; 2], after: [usize; 2]) -> u32 {
        self.letters[2][before[0]][before[1]]
            & self.letters[1][before[1]][after[0]]
            & self.letters[0][after[0]][after[1]]
    }
}

impl fmt::Display for Word {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters: [u8; MAX_LETTERS + 1] = std::array::from_fn(|at| self.letter(at) as u8 | 0x60);
        formatter.write_str(str::from_utf8(&letters[..self.len()]).unwrap_or_default())
    }
}

/// Splits `text` into runs of ASCII letters, and those at case changes: `parseHTTPHeaders` has three parts.
/// Handles and hashes have none.
pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    let bytes = text.as_bytes();
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            // Masked URLs are half of many changelogs, so runs of one byte are passed over in strides.
            while bytes[end..]
                .first_chunk::<8>()
                .is_some_and(|stride| stride[0].is_ascii_control() && *stride == [stride[0]; 8])
            {
                end += 8;
            }
            if !bytes.get(end)?.is_ascii_alphanumeric() {
                end += 1;
                continue;
            }
            let start = end;
            if bytes[..start].ends_with(b"@") {
                end = run(bytes, start, |byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
                continue;
            }
            let capitals = run(bytes, start, u8::is_ascii_uppercase);
            end = run(bytes, capitals, u8::is_ascii_lowercase);
            if end == start {
                // After a digit, hexadecimal letters are a part of the number or hash.
                let hexadecimal = run(bytes, start, u8::is_ascii_hexdigit);
                let is_hash = !bytes.get(hexadecimal).is_some_and(u8::is_ascii_alphabetic);
                // A long run may end inside a word, as in `20240101compare`, and the rest of that is no word.
                end = if is_hash || hexadecimal - start > 8 {
                    run(bytes, hexadecimal, u8::is_ascii_lowercase)
                } else {
                    run(bytes, start, u8::is_ascii_digit)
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
fn run(bytes: &[u8], from: usize, wanted: impl Fn(&u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|byte| wanted(byte)).count()
}
