//! Weighs the evidence that a word is a slip for another.

use super::context::Context;
use super::dictionary::{self, Standing};
use super::targets::Targets;
use super::vocabulary::{Tally, Vocabulary};
use super::word::{Latitude, Word};
use super::{Lexicon, Slip, slip_between};
use crate::span::Span;

/// Shorter words are mostly abbreviations.
const SHORTEST: usize = 4;
/// The only known misspellings below [`SHORTEST`] that are checked are those of these words.
const SHORT_WORDS: [&str; 6] = ["the", "and", "for", "not", "was", "you"];
/// A word used more often than this is a term of the project, unless its correction is far more common.
const RARE: usize = 2;
/// From this length on, few words are one slip from another.
const LONG: usize = 7;
const NEVER: usize = usize::MAX;

/// What speaks for a correction, from the strongest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    /// It occurs beside the same part of an identifier.
    SameIdentifier,
    /// It occurs beside the same word.
    SamePhrase,
    Frequent,
    Present,
    /// It is a common word that the text does not use.
    Dictionary,
}

/// The length from which a slip is believed. The more words a kind of slip reaches, the more it needs.
fn shortest_believed(slip: Slip, support: Support) -> usize {
    let by_support = match slip {
        Slip::Swapped | Slip::Doubled | Slip::Undoubled => [4, 4, 5, 5, 6],
        Slip::Omitted => [4, 5, 6, 6, 7],
        Slip::Extra => [6, 7, 8, 8, NEVER],
        Slip::Wrong => [7, 8, 9, NEVER, NEVER],
    };
    by_support[support as usize]
}

/// A word that may be wrong wherever it occurs.
pub(super) struct Suspicion<'v> {
    word: String,
    vocabulary: &'v Vocabulary,
    lexicon: &'v Lexicon,
    listed: Option<Vec<String>>,
    /// An obscure word, or one that can be read as derived or compound, needs stronger evidence.
    is_plausible: bool,
    standing: Standing,
    candidates: Vec<Candidate<'v>>,
}

struct Candidate<'v> {
    word: String,
    slip: Slip,
    edge: Option<Edge>,
    standing: Standing,
    tally: Option<&'v Tally>,
}

/// Where words differ by design too: in a prefix, an ending or an abbreviation.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Start,
    End,
}

pub(super) struct Verdict {
    pub corrections: Vec<String>,
    pub evidence: Option<Span>,
}

impl<'v> Suspicion<'v> {
    /// `is_ever_plain` says whether the word also occurs outside names, where alone the dictionary can supply a letter.
    pub fn of(
        tally: &Tally,
        vocabulary: &'v Vocabulary,
        lexicon: &'v Lexicon,
        targets: &Targets,
        is_ever_plain: impl Fn() -> bool,
    ) -> Option<Self> {
        if tally.word.len() < SHORTEST - 1 {
            return None;
        }
        let word = String::from(tally.word);
        let listed = dictionary::listed_corrections(&word);
        let is_rare = word.len() >= SHORTEST && tally.count <= 2 * RARE;
        if (listed.is_none() && !is_rare) || lexicon.allows(&word) {
            return None;
        }
        // Most rare words are near to no other, and that is found sooner than their standing.
        let repairs =
            if is_rare { repairs(tally, &word, vocabulary, lexicon, targets, is_ever_plain) } else { Vec::new() };
        if listed.is_none() && repairs.is_empty() {
            return None;
        }
        let standing = Some(dictionary::standing(&word)).filter(|&standing| standing > Standing::Ordinary)?;
        let mut listed = listed.filter(|corrections| {
            let is_long = word.len() >= SHORTEST || corrections.iter().any(|it| SHORT_WORDS.contains(&it.as_str()));
            // A word that only the largest dictionaries have is right in a file that keeps using it.
            let is_term = standing == Standing::Obscure && tally.count > RARE;
            is_long && !is_term && standing != Standing::Name
        });
        if listed.as_ref().is_some_and(|corrections| dictionary::is_variant(&word, corrections)) {
            return None;
        }
        listed
            .iter_mut()
            .for_each(|corrections| corrections.sort_by_key(|it| std::cmp::Reverse(vocabulary.count_of(it))));

        let mut suspicion =
            Self { word, vocabulary, lexicon, listed, is_plausible: false, standing, candidates: Vec::new() };
        if suspicion.listed.is_none() {
            suspicion.candidates = suspicion.candidates_among(repairs, tally);
        }
        if !suspicion.candidates.is_empty() {
            let word = &suspicion.word;
            suspicion.is_plausible =
                standing != Standing::Unknown || dictionary::is_compound(word) || dictionary::is_derived(word);
        }
        (suspicion.listed.is_some() || !suspicion.candidates.is_empty()).then_some(suspicion)
    }

    pub fn is_listed(&self) -> bool {
        self.listed.is_some()
    }

    /// Whether it is listed and has no other reading: as a rare word or plural, a quotation or a name.
    pub fn is_certain(&self, context: &Context<'_>) -> bool {
        let Some(corrections) = &self.listed else { return false };
        let is_plural = self.word.strip_suffix('s').is_some_and(|stem| corrections.iter().any(|it| it == stem));
        let may_be_name = context.is_label() || (context.is_capitalized() && self.word.len() < LONG);
        self.standing == Standing::Unknown && !is_plural && !may_be_name && !context.is_in_quotation_marks()
    }

    fn candidates_among(&self, repairs: Vec<String>, tally: &Tally) -> Vec<Candidate<'v>> {
        let length = self.word.len();
        let candidate = |word: String| {
            let (slip, at) = slip_between(&self.word, &word)?;
            if length < shortest_believed(slip, Support::SameIdentifier) {
                return None;
            }
            let other = Word::new(&word).and_then(|word| self.vocabulary.tally(word));
            let is_outnumbered = tally.count <= RARE || other.is_some_and(|other| other.count >= 4 * tally.count);
            let edge = match at {
                0 => Some(Edge::Start),
                1 if matches!(slip, Slip::Doubled | Slip::Undoubled) => Some(Edge::Start),
                _ => (at + 1 >= word.len().max(length)).then_some(Edge::End),
            };
            let is_ending = edge == Some(Edge::End)
                && (matches!(slip, Slip::Extra | Slip::Wrong) || (slip == Slip::Omitted && word.ends_with('s')));
            (is_outnumbered && !is_ending).then(|| Candidate {
                standing: dictionary::standing(&word),
                word,
                slip,
                edge,
                tally: other,
            })
        };
        repairs.into_iter().filter_map(candidate).collect()
    }

    /// Decides on one occurrence of the word.
    pub fn judge(&self, occurrence: usize, context: &Context<'_>, is_foreign: bool) -> Option<Verdict> {
        if let Some(corrections) = &self.listed {
            return self.judge_listed(corrections, context, is_foreign);
        }
        let believed = self.candidates.iter().filter_map(|candidate| {
            let (support, evidence) = self.support(candidate, occurrence, context)?;
            self.believes(candidate, support, context, is_foreign).then_some((support, candidate, evidence))
        });
        let count = |candidate: &Candidate<'_>| std::cmp::Reverse(candidate.tally.map_or(0, |tally| tally.count));
        let (_, best, evidence) =
            believed.min_by_key(|&(support, candidate, _)| (support, count(candidate), candidate.slip as u8))?;
        Some(Verdict { corrections: vec![best.word.clone()], evidence })
    }

    fn judge_listed(&self, corrections: &[String], context: &Context<'_>, is_foreign: bool) -> Option<Verdict> {
        let is_used = corrections.iter().any(|word| self.vocabulary.count_of(word) > 0);
        let is_short = self.word.len() <= SHORTEST;
        let is_capitals = !context.word().contains(|c: char| c.is_ascii_lowercase());
        let is_clipped = corrections.iter().any(|word| word.starts_with(&self.word));
        let may_be_abbreviation = (context.is_identifier() && (is_short || is_clipped)) || (is_capitals && is_short);
        let may_be_name = (context.is_capitalized() && !is_used && self.word.len() < LONG)
            || (context.is_label() && self.word.len() <= SHORTEST + 1);
        let may_be_name = may_be_name || (context.is_code && dictionary::is_prefixed(&self.word));
        let may_be_foreign = is_foreign && !(context.is_code && is_used);
        (!may_be_abbreviation && !may_be_name && !may_be_foreign)
            .then(|| Verdict { corrections: corrections.to_vec(), evidence: None })
    }

    fn support(
        &self,
        candidate: &Candidate<'_>,
        occurrence: usize,
        context: &Context<'_>,
    ) -> Option<(Support, Option<Span>)> {
        if context.is_identifier()
            && self.lexicon.has_identifier(&context.replaced_in(context.segment().1, &candidate.word))
        {
            return Some((Support::SameIdentifier, None));
        }
        let Some(tally) = candidate.tally else {
            return (candidate.standing <= Standing::Software).then_some((Support::Dictionary, None));
        };
        let company = self.vocabulary.in_like_company(occurrence, tally).map(|(other, neighbour)| {
            let support = match () {
                () if context.token.contains(neighbour) => Support::SameIdentifier,
                () if neighbour.len() >= SHORTEST => Support::SamePhrase,
                () => Support::Dictionary,
            };
            (support, other)
        });
        let alone = if tally.count > RARE { Support::Frequent } else { Support::Present };
        let any_use = self.vocabulary.occurrences_of(tally).take(1).map(|other| (alone, other));
        let distance = |other: usize| other.abs_diff(occurrence);
        let (support, other) = company.chain(any_use).min_by_key(|&(support, other)| (support, distance(other)))?;
        Some((support, Some(self.vocabulary.span(other))))
    }

    fn believes(&self, candidate: &Candidate<'_>, support: Support, context: &Context<'_>, is_foreign: bool) -> bool {
        let is_mechanical = matches!(candidate.slip, Slip::Swapped | Slip::Doubled);
        let uses = candidate.tally.map_or(usize::MAX, |tally| tally.count);
        let is_established = candidate.standing <= Standing::Software
            || (uses > self.vocabulary.count_of(&self.word) && (uses > RARE || support == Support::SameIdentifier));
        let is_short = self.word.len() < LONG;
        let weakest_accepted = match () {
            () if is_foreign && !(context.is_identifier() && is_mechanical) => return false,
            // `[name]` is a component, whatever word it is near to.
            () if context.is_label() && is_short && candidate.edge == Some(Edge::End) => return false,
            // `aiter`, `ssize_t`, and `getpath` beside `setpath`
            () if context.is_identifier() && candidate.edge == Some(Edge::Start) && candidate.slip != Slip::Swapped => {
                return false;
            }
            () if self.standing == Standing::Name && context.word().starts_with(|c: char| c.is_ascii_uppercase()) => {
                Support::SameIdentifier
            }
            // The names of system calls and libraries lie close together: `memccpy`, `recvmmsg`.
            () if context.is_code && candidate.standing == Standing::Software && self.word.len() < LONG + 2 => {
                Support::Present
            }
            () if candidate.edge.is_some() && !is_mechanical => Support::SameIdentifier,
            () if self.is_plausible && !is_mechanical => Support::SamePhrase,
            () if candidate.standing == Standing::Software
                && self.word.len() > LONG
                && !self.is_plausible
                && !is_foreign =>
            {
                Support::Dictionary
            }
            () if self.is_plausible || context.is_capitalized() || is_foreign => Support::Frequent,
            () if (context.is_identifier() || context.is_label()) && (is_short || !is_mechanical) => Support::Present,
            () => Support::Dictionary,
        };
        is_established && support <= weakest_accepted && self.word.len() >= shortest_believed(candidate.slip, support)
    }
}

/// The words, of the text or of the lists, that `word` is one slip from.
fn repairs(
    tally: &Tally,
    word: &str,
    vocabulary: &Vocabulary,
    lexicon: &Lexicon,
    targets: &Targets,
    is_ever_plain: impl Fn() -> bool,
) -> Vec<String> {
    let length = word.len();
    let mut words = Vec::new();
    let may_replace = length >= shortest_believed(Slip::Wrong, Support::SameIdentifier);
    let latitude = if may_replace { Latitude::Replace } else { Latitude::Insert };
    targets.for_each_near(tally.word, latitude, |repair| {
        let is_software = || length >= LONG && dictionary::is_software(repair);
        if vocabulary.tally(repair).is_some() || lexicon.has_part(repair) || is_software() {
            words.push(String::from(repair));
        }
    });
    if tally.count <= RARE && length >= shortest_believed(Slip::Swapped, Support::Dictionary) {
        let is_likely =
            |repair: &String| slip_between(word, repair).is_some_and(|(slip, at)| slip != Slip::Extra && at > 0);
        let latitude = if length >= LONG && is_ever_plain() { Latitude::Insert } else { Latitude::Double };
        words.extend(dictionary::common_repairs(tally.word, latitude).map(String::from).filter(is_likely));
    }
    words.sort_unstable();
    words.dedup();
    words
}
