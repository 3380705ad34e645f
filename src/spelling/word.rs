//! Words as integers, so that counting them and editing them allocates nothing. The build script shares this file.

const BITS: usize = 5;
/// The longest word. One more letter must still fit, for insertions.
pub(super) const MAX_LETTERS: usize = 24;

/// Up to [`MAX_LETTERS`] ASCII letters without their case, five bits each, the first letter lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Word(u128);

/// How a repair may bring in a letter. Each way includes those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EditKinds {
    Insert,
    Replace,
}

impl Word {
    /// `letters` must be ASCII letters.
    pub fn new(letters: &str) -> Option<Self> {
        (letters.len() <= MAX_LETTERS)
            .then(|| Self(letters.bytes().rev().fold(0, |packed, letter| packed << BITS | u128::from(letter & 31))))
    }

    pub fn packed(self) -> u128 {
        self.0
    }

    pub fn len(self) -> usize {
        (128 - self.0.leading_zeros() as usize).div_ceil(BITS)
    }

    /// Calls `visit` with each word that this one may be a slip for, and whose letters can follow each other.
    pub fn for_each_repair(self, trigrams: &Trigrams, edit_kinds: EditKinds, mut visit: impl FnMut(Self)) {
        let length = self.len();
        // Two places of padding on each side.
        let mut padded = [0; MAX_LETTERS + 4];
        padded[2..].iter_mut().zip(self.letters()).for_each(|(place, letter)| *place = letter);
        // A repair has to reach every run that no word has. The run at `at` ends with the letter at `at`.
        let mut foreign = (0..length + 2).filter(|&at| !trigrams.has(padded[at], padded[at + 1], padded[at + 2]));
        let first = foreign.next();
        let reach = foreign.next_back().or(first).map_or(0, |last| last.saturating_sub(3))
            ..=first.unwrap_or(length).min(length);
        for at in reach {
            let (before, own, next) = ([padded[at], padded[at + 1]], padded[at + 2], padded[at + 3]);
            if at < length && trigrams.fits(before, next, padded[at + 4]) {
                visit(self.splice(at, 1, 0, 0));
            }
            if at + 1 < length && own != next && trigrams.fits(before, next, own) {
                visit(self.splice(at, 2, (next | own << BITS) as u128, 2));
            }
            for removed in 0..=usize::from(edit_kinds == EditKinds::Replace && at < length) {
                let after = at + 2 + removed;
                let no_repairs = 1 | 1 << (own * removed);
                let mut letters = trigrams.between(before, [padded[after], padded[after + 1]]) & !no_repairs;
                let (gapped, first) = (self.splice(at, removed, 0, 1).0, 1 << (at * BITS));
                while letters != 0 {
                    visit(Self(gapped | (u128::from(letters.trailing_zeros()) * first)));
                    letters &= letters - 1;
                }
            }
        }
    }

    /// Each letter as a number from 1 to 26.
    fn letters(self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.0), |rest| Some(rest >> BITS))
            .take_while(|&rest| rest != 0)
            .map(|rest| rest as usize & 31)
    }

    fn splice(self, at: usize, removed: usize, inserted: u128, inserted_length: usize) -> Self {
        let head = self.0 & ((1 << (at * BITS)) - 1);
        let tail = self.0 >> ((at + removed) * BITS);
        Self(head | inserted << (at * BITS) | tail << ((at + inserted_length) * BITS))
    }
}

/// The runs of three letters in some words, where 0 stands for what lies beyond a word. Of the 26 letters that could
/// be put into a word, they leave one or two to look up.
#[derive(Default)]
pub(super) struct Trigrams {
    /// For each place in a run and each pair of other letters, the letters at that place, as bits.
    pub letters: [[[u32; 32]; 32]; 3],
}

impl Trigrams {
    pub fn add(&mut self, word: Word) {
        let (mut first, mut second) = (0, 0);
        let mut rest = word.0;
        for _ in 0..word.len() + 2 {
            let third = rest as usize & 31;
            rest >>= BITS;
            self.letters[0][second][third] |= 1 << first;
            self.letters[1][first][third] |= 1 << second;
            self.letters[2][first][second] |= 1 << third;
            (first, second) = (second & 31, third);
        }
    }

    fn has(&self, first: usize, second: usize, third: usize) -> bool {
        self.letters[2][first][second] & 1 << third != 0
    }

    /// Whether two letters can follow two others.
    fn fits(&self, before: [usize; 2], first: usize, second: usize) -> bool {
        self.has(before[0], before[1], first) & self.has(before[1], first, second)
    }

    fn between(&self, before: [usize; 2], after: [usize; 2]) -> u32 {
        self.letters[2][before[0]][before[1]]
            & self.letters[1][before[1]][after[0]]
            & self.letters[0][after[0]][after[1]]
    }
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        let mut text = Self::with_capacity(MAX_LETTERS);
        text.extend(word.letters().map(|letter| char::from(letter as u8 | 0x60)));
        text
    }
}
