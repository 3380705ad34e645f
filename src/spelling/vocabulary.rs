//! Which words a text uses, how often, and beside which others.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Manuscript;
use super::parts::part_places;
use super::word::Word;
use crate::span::{Cursor, Span, gaps};

/// How many uses of a word are searched for a matching neighbour. It keeps the work linear.
const USES_SEARCHED: usize = 500;

pub(super) struct Vocabulary {
    /// Into `tallies`. A map would hold each word a second time, and outgrow the cache.
    indices: HashTable<u32>,
    tallies: Vec<Tally>,
    /// Every word of the text, in order. An occurrence is an index into this.
    sequence: Vec<Use>,
}

pub(super) struct Tally {
    pub word: Word,
    pub count: usize,
    last: usize,
}

/// Narrow, since there is one for each word, and the limit on a file keeps the numbers small.
struct Use {
    tally: u32,
    start: u32,
    /// The previous use of the same word; its own index if it is the first.
    previous: u32,
}

impl Vocabulary {
    pub fn count(manuscript: Manuscript<'_>) -> Self {
        // Room for a typical changelog, since growing these costs as much as filling them.
        let (words, distinct) = (manuscript.text.len() / 8, manuscript.text.len().isqrt() * 6);
        let mut vocabulary = Self {
            indices: HashTable::with_capacity(distinct),
            tallies: Vec::with_capacity(distinct),
            sequence: Vec::with_capacity(words),
        };
        let mut all_code_spans = Cursor::new(manuscript.code_spans);
        for &paragraph in manuscript.paragraphs {
            let code_spans = all_code_spans.starting_in(paragraph);
            let mut code_spans_left = code_spans.iter().peekable();
            for stretch in gaps(paragraph, code_spans.iter().copied()).chain([Span::empty(paragraph.end())]) {
                while let Some(&code) = code_spans_left.next_if(|code| code.start() < stretch.start()) {
                    vocabulary.add(manuscript.text, code);
                }
                vocabulary.add(manuscript.prose, stretch);
            }
        }
        vocabulary
    }

    fn add(&mut self, text: &str, span: Span) {
        for place in part_places(text, span.range()) {
            let Some(word) = Word::at(text, place.clone()) else { continue };
            let occurrence = self.sequence.len();
            let index = self.index_of(word).unwrap_or_else(|| self.insert(word));
            let tally = &mut self.tallies[index];
            self.sequence.push(Use { tally: index as u32, start: place.start as u32, previous: tally.last as u32 });
            (tally.count, tally.last) = (tally.count + 1, occurrence);
        }
    }

    #[inline]
    fn index_of(&self, word: Word) -> Option<usize> {
        let is_of_word = |&index: &u32| self.tallies[index as usize].word == word;
        self.indices.find(FxBuildHasher.hash_one(word), is_of_word).map(|&index| index as usize)
    }

    /// Opens the tally of a word whose first use comes next.
    fn insert(&mut self, word: Word) -> usize {
        let index = self.tallies.len();
        self.tallies.push(Tally { word, count: 0, last: self.sequence.len() });
        let hash = |&index: &u32| FxBuildHasher.hash_one(self.tallies[index as usize].word);
        self.indices.insert_unique(FxBuildHasher.hash_one(word), index as u32, hash);
        index
    }

    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    pub fn tally(&self, word: Word) -> Option<&Tally> {
        self.index_of(word).map(|index| &self.tallies[index])
    }

    pub fn count_of(&self, word: &str) -> usize {
        Word::new(word).and_then(|word| self.tally(word)).map_or(0, |tally| tally.count)
    }

    /// From the last to the first.
    pub fn occurrences_of(&self, tally: &Tally) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(tally.last), |&occurrence| Some(self.sequence[occurrence].previous as usize))
            .take(tally.count)
    }

    pub fn span(&self, occurrence: usize) -> Span {
        let Use { tally, start, .. } = self.sequence[occurrence];
        Span::new(0, self.tallies[tally as usize].word.len()).shifted(start as usize)
    }

    /// The uses of `other` that have the same word on one side as `occurrence` has, with that neighbour's span.
    pub fn in_like_company(&self, occurrence: usize, other: &Tally) -> impl Iterator<Item = (usize, Span)> {
        let beside =
            |occurrence: usize, side: isize| occurrence.checked_add_signed(side).filter(|&it| it < self.sequence.len());
        self.occurrences_of(other).take(USES_SEARCHED).flat_map(move |candidate| {
            [-1, 1].into_iter().filter_map(move |side| {
                let (ours, theirs) = (beside(occurrence, side)?, beside(candidate, side)?);
                (self.sequence[ours].tally == self.sequence[theirs].tally).then(|| (candidate, self.span(ours)))
            })
        })
    }
}
