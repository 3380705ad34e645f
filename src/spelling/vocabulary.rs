//! Which words a text uses, how often, and beside which others.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::parts::part_places;
use super::word::{Trigrams, Word};
use crate::syntax::Document;
use crate::text::{Cursor, Span, gaps};

/// How many uses of a word are searched for a matching neighbour. It keeps the work linear.
const USES_SEARCHED: usize = 500;

/// The words of some documents, which any number of short texts can then be judged with.
#[derive(Default)]
pub(crate) struct LentWords {
    vocabulary: Vocabulary<'static>,
    trigrams: Trigrams,
}

#[derive(Default)]
pub(super) struct Vocabulary<'l> {
    /// These count as if they stood before the text.
    lent: Option<&'l LentWords>,
    /// Into `word_counts`.
    indices: FxHashMap<Word, u32>,
    word_counts: Vec<WordCount>,
    /// Every word of the text, in order. An occurrence is an index into the lent words followed by these.
    sequence: Vec<Use>,
}

pub(super) struct WordCount {
    pub word: Word,
    pub count: usize,
    last: usize,
}

/// Narrow, since there is one for each word, and the limit on a file keeps the numbers small.
struct Use {
    word_count: u32,
    start: u32,
    /// The previous use of the same word; its own index if it is the first.
    previous: u32,
}

impl LentWords {
    pub fn add(&mut self, document: &Document, paragraphs: impl Iterator<Item = Span>) {
        let known = self.vocabulary.word_counts.len();
        self.vocabulary.add_all(document, paragraphs);
        self.vocabulary.word_counts[known..].iter().for_each(|uses| self.trigrams.add(uses.word));
    }
}

impl<'l> Vocabulary<'l> {
    pub fn count(document: &Document, paragraphs: impl Iterator<Item = Span>, lent: Option<&'l LentWords>) -> Self {
        // Room for a typical changelog, since growing these costs as much as filling them.
        let (words, distinct) = (document.text.len() / 8, document.text.len().isqrt() * 6);
        let mut vocabulary = Self {
            lent,
            indices: FxHashMap::with_capacity_and_hasher(distinct, FxBuildHasher),
            word_counts: Vec::with_capacity(distinct),
            sequence: Vec::with_capacity(words),
        };
        vocabulary.add_all(document, paragraphs);
        vocabulary
    }

    fn add_all(&mut self, document: &Document, paragraphs: impl Iterator<Item = Span>) {
        let mut all_code_spans = Cursor::new(&document.code_spans);
        for paragraph in paragraphs {
            let code_spans = all_code_spans.starting_in(paragraph);
            let mut code_spans_left = code_spans.iter().peekable();
            for stretch in gaps(paragraph, code_spans.iter().copied()).chain([Span::empty(paragraph.end())]) {
                while let Some(&code) = code_spans_left.next_if(|code| code.start() < stretch.start()) {
                    self.add(&document.text, code);
                }
                self.add(&document.prose, stretch);
            }
        }
    }

    fn add(&mut self, text: &str, span: Span) {
        let first = self.first_own();
        for place in part_places(text, span.range()) {
            let Some(word) = Word::new(&text[place.clone()]) else { continue };
            let occurrence = first + self.sequence.len();
            let index = *self.indices.entry(word).or_insert_with(|| {
                let lent = self.lent.and_then(|lent| lent.vocabulary.word_count(word));
                let (count, last) = lent.map_or((0, occurrence), |uses| (uses.count, uses.last));
                self.word_counts.push(WordCount { word, count, last });
                self.word_counts.len() as u32 - 1
            });
            let word_count = &mut self.word_counts[index as usize];
            self.sequence.push(Use { word_count: index, start: place.start as u32, previous: word_count.last as u32 });
            (word_count.count, word_count.last) = (word_count.count + 1, occurrence);
        }
    }

    fn first_own(&self) -> usize {
        self.lent.map_or(0, |lent| lent.vocabulary.sequence.len())
    }

    /// The use at `occurrence`, and its word.
    fn at(&self, occurrence: usize) -> Option<(&Use, Word)> {
        match occurrence.checked_sub(self.first_own()) {
            Some(own) => self.sequence.get(own).map(|it| (it, self.word_counts[it.word_count as usize].word)),
            None => self.lent?.vocabulary.at(occurrence),
        }
    }

    pub fn lent_trigrams(&self) -> Trigrams {
        self.lent.map_or_else(Trigrams::default, |lent| Trigrams { letters: lent.trigrams.letters })
    }

    /// Those of the text's own words.
    pub fn word_counts(&self) -> &[WordCount] {
        &self.word_counts
    }

    pub fn word_count(&self, word: Word) -> Option<&WordCount> {
        let own = self.indices.get(&word).map(|&index| &self.word_counts[index as usize]);
        own.or_else(|| self.lent?.vocabulary.word_count(word))
    }

    /// `word` may be any text, such as a correction of two words.
    pub fn uses_of(&self, word: &str) -> Option<&WordCount> {
        self.word_count(Word::new(word).filter(|_| word.bytes().all(|byte| byte.is_ascii_alphabetic()))?)
    }

    pub fn count_of(&self, word: &str) -> usize {
        self.uses_of(word).map_or(0, |uses| uses.count)
    }

    /// From the last to the first.
    pub fn occurrences_of(&self, word_count: &WordCount) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(word_count.last), |&occurrence| Some(self.at(occurrence)?.0.previous as usize))
            .take(word_count.count)
    }

    /// Nothing for a lent word, which stands in another text.
    pub fn span(&self, occurrence: usize) -> Option<Span> {
        let (found, word) = self.at(occurrence).filter(|_| occurrence >= self.first_own())?;
        Some(Span::new(0, word.len()).shifted(found.start as usize))
    }

    /// The words directly before and after `occurrence`, in the text itself.
    pub fn neighbours(&self, occurrence: usize) -> impl Iterator<Item = Word> {
        let before = occurrence.checked_sub(1).filter(|&before| before >= self.first_own());
        before.into_iter().chain([occurrence + 1]).filter_map(|it| Some(self.at(it)?.1))
    }

    /// The uses of `other` that have the same word on one side as `occurrence` has, with that neighbour's span.
    pub fn with_same_neighbour(&self, occurrence: usize, other: &WordCount) -> impl Iterator<Item = (usize, Span)> {
        self.occurrences_of(other).take(USES_SEARCHED).flat_map(move |candidate| {
            [-1, 1].into_iter().filter_map(move |side| {
                let (ours, theirs) = (occurrence.checked_add_signed(side)?, candidate.checked_add_signed(side)?);
                (self.at(ours)?.1 == self.at(theirs)?.1).then(|| Some((candidate, self.span(ours)?)))?
            })
        })
    }
}
