//! Judges a known misspelling. It is wrong unless it has another reading.

use super::dictionary::{self, WordRank};
use super::evidence::{Basis, Case, Support, Verdict};
use super::names;
use super::suspect::{Candidate, LONG, RARE, SHORT_WORDS, SHORTEST, Suspect};
use crate::text::Edit;

pub(super) fn judge(case: &Case<'_>) -> Option<Verdict> {
    let (Suspect { word, candidates, .. }, context) = (case.suspect, case.context);
    let support = candidates.iter().filter_map(|it| Some(case.support(it)?.0)).min().unwrap_or(Support::Dictionary);
    let is_used = candidates.iter().any(|candidate| candidate.uses.is_some());
    let is_short = word.len() <= SHORTEST;
    let is_clipped = candidates.iter().any(|candidate| !candidate.is_rival && candidate.word.starts_with(word));
    let is_known_in_full = support == Support::SameIdentifier && word.len() >= SHORTEST && case.suspect.count == 1;

    let is_abbreviation = context.is_identifier() && (is_short || is_clipped) && !is_known_in_full;
    let is_acronym = context.is_in_capitals() && is_short;
    let is_name = (context.is_capitalized() && !is_used && word.len() < LONG)
        || (names::is_in_full_name(context) && !(is_used && word.len() >= LONG))
        || (is_short && names::is_in_list_of_names(context))
        || (context.is_label() && word.len() <= SHORTEST + 1)
        || (context.is_in_quotation_marks() && word.len() < SHORTEST)
        || (context.is_code && dictionary::is_prefixed(word));
    let is_foreign = case.is_foreign && !(context.is_code && is_used);
    if is_abbreviation || is_acronym || is_name || is_foreign {
        return None;
    }
    // The list holds many short strings that someone has taken for a name.
    let is_unsupported = |candidate: &Candidate<'_>| {
        let is_swapped = candidate.slip.is_some_and(|slip| slip.edit == Edit::Swapped);
        candidate.uses.is_none() && !is_swapped && !dictionary::is_basic(&candidate.word)
    };
    let is_unsupported = candidates.iter().all(is_unsupported);
    let is_plural = word.strip_suffix('s').is_some_and(|stem| candidates.iter().any(|it| it.word == stem));
    // A word with a prefix, whose correction nothing in the text bears out: `delocate`.
    let is_coined =
        dictionary::is_prefixed(word) && !is_used && candidates.iter().all(|it| it.is_rival || it.slip.is_none());
    let basis = match () {
        () if is_plural || is_coined || is_own_term(case) => Basis::Doubtful,
        () if is_unsupported && word.len() <= SHORTEST + 1 => Basis::Doubtful,
        () if candidates.iter().all(|candidate| case.may_be_real_name(candidate, support)) => Basis::Doubtful,
        () if may_be_meant(case, is_used) || (is_unsupported && word.len() <= LONG) => Basis::Inferred,
        () => Basis::Listed,
    };
    // Beside a correction that the text uses, one that few texts use is no serious choice.
    let is_confirmed = candidates.iter().any(|it| !it.is_rival && it.uses.is_some());
    let serious = candidates.iter().filter(|it| !is_confirmed || it.uses.is_some() || dictionary::is_basic(&it.word));
    let corrections = contraction(word).map_or_else(|| serious.map(|it| it.word.clone()).collect(), |it| vec![it]);
    Some(Verdict { corrections, basis, evidence: None })
}

/// `word` with the apostrophe that it lacks. The list has none, and so takes `youre` for `your`.
fn contraction(word: &str) -> Option<String> {
    let split = |pronoun: &str| word.strip_prefix(pronoun).filter(|verb| ["re", "ve", "ll", "d"].contains(verb));
    ["you", "they", "we", "who"].into_iter().find_map(|pronoun| Some(format!("{pronoun}'{}", split(pronoun)?)))
}

/// Whether the project writes it on purpose: more often than its corrections, and in names too or as no finger would slip.
fn is_own_term(case: &Case<'_>) -> bool {
    let Suspect { count, candidates, .. } = case.suspect;
    let is_far = *count > RARE && candidates.iter().all(|it| it.slip.is_none());
    let outnumbers = |candidate: &Candidate<'_>| *count >= 2 * candidate.count().max(1);
    candidates.iter().all(outnumbers) && (case.is_ever_in_name || is_far)
}

/// Whether there is any reading, however unlikely, under which correcting it unseen would do harm.
fn may_be_meant(case: &Case<'_>, is_correction_used: bool) -> bool {
    let (Suspect { word, rank, .. }, context) = (case.suspect, case.context);
    // Formats and protocols have many tags of four letters.
    let is_grammar = |candidate: &Candidate<'_>| SHORT_WORDS.contains(&candidate.word.as_str());
    let may_be_name = case.is_ever_code
        || (word.len() == SHORTEST && !case.suspect.candidates.iter().any(is_grammar))
        || context.is_label()
        || context.is_in_capitals()
        || (context.is_capitalized() && (!is_correction_used || word.len() < LONG))
        || names::is_in_full_name(context)
        || names::may_be_name(context)
        || (!is_correction_used && names::is_in_longer_name(context));
    let has_odd_marks = !context.is_running_text() && !context.is_identifier();
    *rank != WordRank::Unknown || may_be_name || has_odd_marks || context.is_in_quotation_marks()
}
