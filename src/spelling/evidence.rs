//! Gathers what is known of one use of a suspect word.

use super::context::WordContext;
use super::dictionary::{self, WordRank};
use super::suspect::{Candidate, LONG, Lexicon, RARE, SHORTEST, Suspect};
use super::{language, mention, names};
use crate::text::Span;

/// How sure it is that a word is misspelt, from the surest on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Basis {
    /// It is a known misspelling that has no other reading: not a rare word, a quotation or a name.
    Listed,
    Inferred,
    /// It may as well be a name.
    Doubtful,
}

/// What speaks for a correction, from the strongest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Support {
    /// It occurs beside the same part of an identifier.
    SameIdentifier,
    /// It occurs beside the same word.
    SamePhrase,
    Frequent,
    Present,
    /// It is a familiar word that the text does not use.
    Dictionary,
}

/// One use of a suspect word.
pub(super) struct Case<'c> {
    pub lexicon: &'c Lexicon<'c>,
    pub suspect: &'c Suspect<'c>,
    pub occurrence: usize,
    pub context: &'c WordContext<'c>,
    /// Whether its passage is in another language.
    pub is_foreign: bool,
    /// Whether the text has the same word in code too, here or elsewhere.
    pub is_ever_code: bool,
    /// Whether the text has it as a part of a name in a program.
    pub is_ever_in_name: bool,
}

pub(super) struct Verdict {
    pub corrections: Vec<String>,
    pub basis: Basis,
    pub evidence: Option<Span>,
}

impl Case<'_> {
    /// The strongest support that `candidate` has, and where the text shows it.
    pub fn support(&self, candidate: &Candidate<'_>) -> Option<(Support, Option<Span>)> {
        let (Lexicon { vocabulary, allowed_words, .. }, context) = (self.lexicon, self.context);
        if context.is_identifier()
            && allowed_words.has_identifier(&context.replaced_in(context.segment(), &candidate.word))
        {
            return Some((Support::SameIdentifier, None));
        }
        let Some(uses) = candidate.uses else {
            return (candidate.rank <= WordRank::Software).then_some((Support::Dictionary, None));
        };
        let same_neighbour = vocabulary.with_same_neighbour(self.occurrence, uses).map(|(other, neighbour)| {
            let support = match () {
                () if context.token.contains(neighbour) => Support::SameIdentifier,
                () if neighbour.len() >= SHORTEST => Support::SamePhrase,
                () => Support::Dictionary,
            };
            (support, other)
        });
        let alone = if uses.count > RARE { Support::Frequent } else { Support::Present };
        let any_use = vocabulary.occurrences_of(uses).take(1).map(|other| (alone, other));
        let (support, other) =
            same_neighbour.chain(any_use).min_by_key(|&(support, other)| (support, other.abs_diff(self.occurrence)))?;
        Some((support, vocabulary.span(other)))
    }

    /// Whether it may well be a real name, however near it is to `candidate`.
    pub fn may_be_real_name(&self, candidate: &Candidate<'_>, support: Support) -> bool {
        let (Suspect { word, rank, count, .. }, context) = (self.suspect, self.context);
        let is_package = support > Support::Frequent && names::has_version(context);
        let is_coined = support > Support::Present && context.is_identifier() && word.len() < LONG;
        let is_repeated = (context.is_code && *count > 1) || (!self.suspect.is_listed && *count > RARE);
        let is_kept = support > Support::SameIdentifier && is_repeated;
        let is_retired = (context.is_code || context.is_in_quotation_marks()) && mention::is_retired(context);
        // `buildd`, `launchd`
        let is_daemon = word.strip_suffix('d').is_some_and(dictionary::is_stem) && !word.ends_with("ed");
        // `uupdate`, `rrule`
        let is_tool = context.word().starts_with(char::is_lowercase) && word[1..] == candidate.word;
        let is_proper_noun = context.word().starts_with(char::is_uppercase)
            && !context.is_identifier()
            && candidate.rank != WordRank::Software
            && (*rank != WordRank::Unknown || (!self.suspect.is_listed && names::follows_capitalized_word(context)));
        let is_name = is_package || is_coined || is_daemon || is_tool || is_proper_noun;
        is_name || is_kept || is_retired || mention::is_copied(context)
    }

    /// A few words of another language are too few to tell it by, but they stand beside each other.
    pub fn is_among_familiar_words(&self) -> bool {
        let is_english = |word| dictionary::is_familiar(word) && !language::is_foreign_word(&String::from(word));
        !self.is_foreign && self.lexicon.vocabulary.neighbours(self.occurrence).all(is_english)
    }
}
