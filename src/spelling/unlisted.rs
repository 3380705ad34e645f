//! Judges a word that no list holds. It is right unless a correction has all the support that it needs.

use std::cmp::Reverse;

use super::dictionary::{self, WordRank};
use super::evidence::{Basis, Case, Support, Verdict};
use super::names;
use super::suspect::{Candidate, Edge, LONG, RARE, SHORTEST, Slip};
use super::word::Word;
use crate::text::Edit;

/// One way to read the word as a slip.
struct Reading<'r> {
    case: &'r Case<'r>,
    candidate: &'r Candidate<'r>,
    edit: Edit,
    edge: Option<Edge>,
    is_in_ending: bool,
    support: Support,
}

pub(super) fn judge(case: &Case<'_>) -> Option<Verdict> {
    let judged = case.suspect.candidates.iter().filter_map(|candidate| {
        let (Slip { edit, edge, is_in_ending }, (support, evidence)) = (candidate.slip?, case.support(candidate)?);
        let reading = Reading { case, candidate, edit, edge, is_in_ending, support };
        Some((reading.basis()?, reading, evidence))
    });
    let (basis, best, evidence) =
        judged.min_by_key(|(basis, it, _)| (*basis, it.support, Reverse(it.candidate.count()), it.edit as u8))?;
    let verdict = Verdict { corrections: vec![best.candidate.word.clone()], basis, evidence };
    (!names::is_in_full_name(case.context)).then_some(verdict)
}

impl Reading<'_> {
    fn basis(&self) -> Option<Basis> {
        if self.differs_by_design() {
            None
        } else if self.is_correction_established()
            && self.length() >= self.length_needed()
            && self.support <= self.support_needed()
        {
            let is_doubtful = self.may_be_sibling() || self.case.may_be_real_name(self.candidate, self.support);
            Some(if is_doubtful { Basis::Doubtful } else { Basis::Inferred })
        } else {
            self.is_worth_a_note().then_some(Basis::Doubtful)
        }
    }

    fn length(&self) -> usize {
        self.case.suspect.word.len()
    }

    /// Fingers swap and double letters, and those who coin names seldom do.
    fn is_mechanical(&self) -> bool {
        matches!(self.edit, Edit::Swapped | Edit::Doubled)
    }

    /// Whether the correction is a familiar word or one of the sources, or else the text's own term.
    fn is_correction_established(&self) -> bool {
        let count = self.candidate.count();
        let is_term = count > self.case.suspect.count && (count > RARE || self.support == Support::SameIdentifier);
        self.candidate.rank <= WordRank::Software || count == 0 || is_term
    }

    /// Names that no list holds come in families, one letter apart: `libgl` and `libegl`. The sources know them all.
    fn may_be_sibling(&self) -> bool {
        let is_in_sources =
            Word::new(&self.candidate.word).is_some_and(|it| self.case.lexicon.allowed_words.has_part(it));
        let is_slip =
            self.edit == Edit::Swapped || (self.edit == Edit::Doubled && self.edge.is_none() && self.length() >= LONG);
        let is_coined = self.candidate.rank > WordRank::Ordinary && !dictionary::is_derived(&self.candidate.word);
        is_coined && !is_slip && !is_in_sources
    }

    /// Whether two words that differ in this way are commonly both meant.
    fn differs_by_design(&self) -> bool {
        let context = self.case.context;
        match (self.edge, self.edit) {
            _ if self.case.is_foreign && !(context.is_identifier() && self.is_mechanical()) => true,
            // `[name]` is a component, whatever word it is near to.
            (Some(Edge::End), _) if context.is_label() && self.length() < LONG => true,
            // Another ending, unless the word is very long.
            (Some(Edge::End), Edit::Wrong) => true,
            (Some(Edge::End), Edit::Extra) => context.is_identifier() || self.length() < LONG + 3,
            (Some(Edge::End), Edit::Omitted) => self.candidate.word.ends_with('s'),
            // Another prefix: `aiter`, `ssize_t`, and `getpath` beside `setpath`.
            (Some(Edge::Start), Edit::Extra | Edit::Wrong) => true,
            (Some(Edge::Start), Edit::Doubled | Edit::Undoubled) => context.is_identifier(),
            _ => false,
        }
    }

    /// The more words a kind of slip reaches, the longer the word must be, or the better the support.
    fn length_needed(&self) -> usize {
        let by_support = match self.edit {
            Edit::Swapped | Edit::Doubled | Edit::Undoubled => [4, 4, 5, 5, 6],
            Edit::Omitted => [4, 5, 6, 6, 7],
            Edit::Extra => [6, 7, 8, 8, 9],
            Edit::Wrong => [7, 7, 8, 9, 9],
        };
        by_support[self.support as usize]
    }

    /// Each other way to read the word asks for some support, and the correction needs the strongest of them.
    fn support_needed(&self) -> Support {
        let (suspect, context) = (self.case.suspect, self.case.context);
        let (is_mechanical, length) = (self.is_mechanical(), self.length());
        let is_capital = context.word().starts_with(char::is_uppercase);
        let is_long_software_word = self.candidate.rank == WordRank::Software && length > LONG;
        let is_name_in_code = context.is_identifier() || context.is_label();
        let is_far = matches!(self.edit, Edit::Extra | Edit::Wrong);
        let is_clipped = self.edit == Edit::Omitted && !is_name_in_code && self.case.is_among_familiar_words();
        let others = [
            // A name that the lists know.
            (suspect.rank == WordRank::Name && is_capital, Support::SameIdentifier),
            (suspect.rank == WordRank::Ordinary, Support::SameIdentifier),
            // An abbreviation, or a word with a prefix or an ending.
            (
                self.edge.is_some() && !is_mechanical,
                if is_clipped { Support::Frequent } else { Support::SameIdentifier },
            ),
            (self.edge == Some(Edge::Start) || self.is_in_ending, Support::Present),
            // A tool that is named by a letter and a word: `ccache`, `rrule`.
            (self.edge == Some(Edge::Start) && self.edit == Edit::Doubled && !is_capital, Support::SameIdentifier),
            // A rare word, or one that is made of others.
            (suspect.is_plausible, if is_mechanical { Support::Frequent } else { Support::SamePhrase }),
            // A product.
            (context.is_capitalized() && (is_far || !is_long_software_word), Support::Frequent),
            (self.edit == Edit::Wrong && (is_capital || is_name_in_code) && length < LONG + 2, Support::SameIdentifier),
            // A word of another language, or one that is too new for the lists.
            (self.case.is_foreign, Support::Frequent),
            (is_far && !self.is_plain_english(), Support::Present),
            // A name in a program. Those of system calls lie close together: `memccpy`, `recvmmsg`.
            (is_name_in_code && (length < LONG || !(is_mechanical || is_long_software_word)), Support::Present),
            (context.is_code && self.candidate.rank == WordRank::Software && length < LONG + 2, Support::Present),
        ];
        others
            .into_iter()
            .filter_map(|(applies, needed)| applies.then_some(needed))
            .min()
            .unwrap_or(Support::Dictionary)
    }

    fn is_plain_english(&self) -> bool {
        self.case.is_among_familiar_words() && dictionary::is_everyday(&self.candidate.word)
    }

    /// Whether a slip is still the likelier reading, though it lacks the support for a warning.
    fn is_worth_a_note(&self) -> bool {
        let (suspect, context) = (self.case.suspect, self.case.context);
        let is_name = context.is_identifier() || context.is_label() || context.is_capitalized();
        let is_unknown =
            suspect.rank == WordRank::Unknown || (suspect.rank == WordRank::Obscure && context.is_identifier());
        // A lost letter often leaves what looks like two short words: `mappigs`.
        let may_be_compound = self.edit == Edit::Omitted && !is_name && !dictionary::is_derived(&suspect.word);
        (self.is_correction_established() || self.candidate.rank <= WordRank::Name)
            && !(context.is_capitalized() && names::follows_capitalized_word(context))
            && is_unknown
            && (!suspect.is_plausible || may_be_compound || suspect.word.len() < SHORTEST)
            && (suspect.count == 1 || self.length() >= LONG + 2)
            && self.length_needed_for_note(is_name).is_some_and(|needed| self.length() >= needed)
    }

    fn length_needed_for_note(&self, is_name: bool) -> Option<usize> {
        let context = self.case.context;
        let is_used = self.support <= Support::Present;
        let is_term = self.candidate.rank == WordRank::Software && self.edit == Edit::Omitted;
        let is_in_english =
            self.case.is_among_familiar_words() && (is_used || is_term || dictionary::is_basic(&self.candidate.word));
        match (self.edit, self.edge) {
            // A name that lost a letter at one end, and that the text has in full.
            (Edit::Omitted, Some(_)) if context.is_identifier() => {
                (self.support == Support::SameIdentifier).then_some(3)
            }
            (Edit::Omitted, Some(_)) => is_used.then_some(if context.is_capitalized() { 4 } else { 5 }),
            _ if !is_in_english || (!is_used && (self.edge.is_some() || self.is_in_ending)) => None,
            (_, Some(_)) => (!is_name).then_some(6),
            _ if self.is_mechanical() && is_used => Some(6),
            (Edit::Omitted, None) => Some(if is_name { 8 } else { 6 }),
            (Edit::Extra, None) if self.support <= Support::Frequent && !self.is_in_ending => Some(7),
            (Edit::Extra, None) if !is_name => Some(8),
            _ => Some(if is_name { 9 } else { 7 }),
        }
    }
}
