//! A word that may be wrong, and the words that it may have been meant as.

use super::allowed_words::AllowedWords;
use super::dictionary::{self, WordRank};
use super::vocabulary::{Vocabulary, WordCount};
use super::word::{EditKinds, Trigrams, Word};
use crate::text::{Edit, edit_between};

/// Shorter words are mostly abbreviations.
pub(super) const SHORTEST: usize = 4;
/// From this length on, few words are one slip from another.
pub(super) const LONG: usize = 7;
/// A word used more often than this is a term of the project, unless its correction is far more common.
pub(super) const RARE: usize = 2;
/// The only known misspellings below [`SHORTEST`] that are checked are those of these words.
pub(super) const SHORT_WORDS: [&str; 10] = ["the", "and", "for", "not", "was", "you", "from", "with", "when", "that"];

/// The words that are right in one text.
pub(super) struct Lexicon<'v> {
    pub vocabulary: &'v Vocabulary<'v>,
    pub allowed_words: &'v AllowedWords,
    /// Of the text's and the project's words.
    trigrams: Trigrams,
}

pub(super) struct Suspect<'v> {
    pub word: String,
    pub count: usize,
    pub rank: WordRank,
    /// Whether it is a known misspelling. Its candidates are then its corrections.
    pub is_listed: bool,
    /// Whether it can be read as an obscure, a derived or a compound word.
    pub is_plausible: bool,
    /// Never empty.
    pub candidates: Vec<Candidate<'v>>,
}

pub(super) struct Candidate<'v> {
    pub word: String,
    pub rank: WordRank,
    /// Absent if it is more than one slip away.
    pub slip: Option<Slip>,
    /// Absent if the text does not use it.
    pub uses: Option<&'v WordCount>,
    /// Whether it competes with the correction that the list gives.
    pub is_rival: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Slip {
    pub edit: Edit,
    pub edge: Option<Edge>,
    /// Whether it is next to the last letter, where names have endings of their own: `shelljs`, `visionos`.
    pub is_in_ending: bool,
}

/// Where words differ by design too: in a prefix, an ending or an abbreviation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Start,
    End,
}

impl Candidate<'_> {
    pub fn count(&self) -> usize {
        self.uses.map_or(0, |uses| uses.count)
    }
}

impl Slip {
    fn between(typed: &str, meant: &str) -> Option<Self> {
        let (edit, at) = edit_between(typed, meant)?;
        let edge = match at {
            0 => Some(Edge::Start),
            1 if matches!(edit, Edit::Doubled | Edit::Undoubled) => Some(Edge::Start),
            _ => (at + 1 >= typed.len().max(meant.len())).then_some(Edge::End),
        };
        let is_in_ending = match edit {
            Edit::Extra | Edit::Wrong => at + 2 == typed.len(),
            _ => edit == Edit::Omitted && typed.get(at..) == Some("s"),
        };
        Some(Self { edit, edge, is_in_ending })
    }
}

impl<'v> Lexicon<'v> {
    /// Also gives the text's words that are neither common nor those of software.
    pub fn new(vocabulary: &'v Vocabulary<'v>, allowed_words: &'v AllowedWords) -> (Self, Vec<&'v WordCount>) {
        let mut trigrams = vocabulary.lent_trigrams();
        let mut unfamiliar = Vec::new();
        allowed_words.parts().for_each(|word| trigrams.add(word));
        for uses in vocabulary.word_counts() {
            unfamiliar.extend((!dictionary::is_familiar(uses.word)).then_some(uses));
            trigrams.add(uses.word);
        }
        (Self { vocabulary, allowed_words, trigrams }, unfamiliar)
    }

    pub fn suspect(&self, uses: &WordCount) -> Option<Suspect<'v>> {
        if uses.word.len() < SHORTEST - 1 {
            return None;
        }
        let word = String::from(uses.word);
        let listed = dictionary::listed_corrections(&word);
        // Most rare words are near to no other, and that is found sooner than their rank.
        let repairs = self.repairs(uses);
        if (listed.is_none() && repairs.is_empty()) || self.allowed_words.allows(&word) {
            return None;
        }
        let rank = dictionary::rank(&word);
        if rank < WordRank::Ordinary || self.is_plural_of_term(&word, listed.as_deref()) {
            return None;
        }
        let listed = listed.filter(|corrections| {
            let is_long = word.len() >= SHORTEST || corrections.iter().any(|it| SHORT_WORDS.contains(&it.as_str()));
            // A word that only the largest dictionaries have is right in a file that keeps using it.
            let is_term = rank == WordRank::Obscure && uses.count > RARE;
            is_long && !is_term && rank > WordRank::Name
        });
        let is_listed = listed.is_some();
        let mut candidates: Vec<_> = match listed {
            Some(corrections) if dictionary::is_variant(&word, &corrections) => return None,
            Some(corrections) => self.with_rivals(&word, corrections, repairs),
            None => {
                let is_outnumbered = |it: &Candidate<'_>| uses.count <= RARE || it.count() >= 4 * uses.count;
                repairs.into_iter().map(|repair| self.candidate(&word, repair)).filter(is_outnumbered).collect()
            }
        };
        // A name that is pasted without its first letter may leave a rare word: `hemeRegistry`.
        let is_beheaded = |slip: Slip| (slip.edit, slip.edge) == (Edit::Omitted, Some(Edge::Start));
        candidates.retain(|it| rank > WordRank::Ordinary || (it.uses.is_some() && it.slip.is_some_and(is_beheaded)));
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.count()));
        let is_plausible = rank != WordRank::Unknown || dictionary::is_compound(&word) || dictionary::is_derived(&word);
        (!candidates.is_empty()).then_some(Suspect {
            word,
            count: uses.count,
            rank,
            is_listed,
            is_plausible,
            candidates,
        })
    }

    /// A text that uses a word often makes a noun of it: `enumerables`.
    fn is_plural_of_term(&self, word: &str, listed: Option<&[String]>) -> bool {
        let Some(stem) = word.strip_suffix('s').filter(|stem| !stem.ends_with(['s', 'x', 'y', 'h'])) else {
            return false;
        };
        self.vocabulary.count_of(stem) > RARE
            && listed.is_none_or(|corrections| corrections.iter().any(|it| it == stem))
    }

    /// The list has `seach` as `each`, yet `search` is as near. A fix must not choose between them.
    fn with_rivals(&self, word: &str, corrections: Vec<String>, repairs: Vec<String>) -> Vec<Candidate<'v>> {
        let others = repairs.into_iter().filter(|repair| !corrections.contains(repair));
        let others: Vec<_> =
            others.map(|repair| Candidate { is_rival: true, ..self.candidate(word, repair) }).collect();
        let mut candidates: Vec<_> =
            corrections.into_iter().map(|correction| self.candidate(word, correction)).collect();
        let is_likely = |slip: Slip| !matches!(slip.edit, Edit::Extra | Edit::Wrong);
        let is_listed_likely = candidates.iter().any(|it| it.slip.is_some_and(is_likely));
        let is_listed_far = candidates.iter().all(|it| it.slip.is_none());
        candidates.extend(others.into_iter().filter(|other| {
            let is_as_near = |slip: Slip| slip.edge != Some(Edge::Start) && (is_likely(slip) || !is_listed_likely);
            word.len() > SHORTEST
                && other.rank <= WordRank::Software
                && other.slip.is_some_and(is_as_near)
                && (is_listed_far || other.uses.is_some() || dictionary::is_everyday(&other.word))
        }));
        candidates
    }

    fn candidate(&self, typed: &str, word: String) -> Candidate<'v> {
        let uses = self.vocabulary.uses_of(&word);
        Candidate { rank: dictionary::rank(&word), slip: Slip::between(typed, &word), uses, word, is_rival: false }
    }

    /// The words, of the text or of the lists, that a rare word is one slip from.
    fn repairs(&self, uses: &WordCount) -> Vec<String> {
        let (word, length) = (uses.word, uses.word.len());
        let mut repairs = Vec::new();
        let edit_kinds = if length >= LONG { EditKinds::Replace } else { EditKinds::Insert };
        if uses.count <= 2 * RARE {
            word.for_each_repair(&self.trigrams, edit_kinds, |repair| {
                repairs.extend(self.is_established(repair).then_some(repair));
            });
        }
        if length > SHORTEST && uses.count <= RARE {
            word.for_each_repair(&dictionary::FAMILIAR_TRIGRAMS, edit_kinds, |repair| {
                repairs.extend(dictionary::is_familiar(repair).then_some(repair));
            });
        }
        let mut repairs: Vec<_> = repairs.into_iter().map(String::from).collect();
        repairs.sort_unstable();
        repairs.dedup();
        repairs
    }

    /// An unknown word that occurs once corrects no other, and nor does a known misspelling.
    fn is_established(&self, word: Word) -> bool {
        self.vocabulary.word_count(word).is_some_and(|uses| {
            let word = String::from(word);
            dictionary::rank(&word) <= WordRank::Name
                || (uses.count > 1 && dictionary::listed_corrections(&word).is_none())
        }) || self.allowed_words.has_part(word)
    }
}
