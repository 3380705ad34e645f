//! Two words that have lost the space between them, as in `notprevent`.

use super::context::{SpellInput, WordContext};
use super::dictionary::{WordRank, is_derived, is_everyday, rank};
use super::vocabulary::{Vocabulary, WordCount};
use super::{language, names};
use crate::text::Span;

/// Small words with which nobody coins a name, as they do with `in`, `to` and `for`.
const SMALL_WORDS: [&str; 12] =
    ["the", "not", "and", "when", "that", "which", "are", "was", "should", "would", "does", "from"];
/// The other word has at least so many letters, since shorter ones are found in any name.
const SHORTEST: usize = 4;

/// The place of a word that the text has once, among plain words, and the two that it is made of.
pub(super) fn parted(input: &SpellInput<'_>, vocabulary: &Vocabulary<'_>, uses: &WordCount) -> Option<(Span, String)> {
    let span = vocabulary.span(vocabulary.occurrences_of(uses).next().filter(|_| uses.count == 1)?)?;
    let word = span.of(&input.document.text);
    let is_other = |rest: &&str| rest.len() >= SHORTEST && is_everyday(rest);
    let parted = SMALL_WORDS.iter().find_map(|small| {
        let after = word.strip_prefix(small).filter(is_other).map(|rest| format!("{small} {rest}"));
        after.or_else(|| word.strip_suffix(small).filter(is_other).map(|rest| format!("{rest} {small}")))
    })?;
    let context = WordContext::new(input, span);
    let is_word = rank(word) == WordRank::Unknown && !is_derived(word) && context.is_running_text();
    let may_be_name = || {
        names::is_no_word(&context)
            || names::may_be_name(&context)
            || context.is_in_quotation_marks()
            || context.is_label()
    };
    (is_word && !may_be_name() && !language::is_foreign_passage(context.prose_around(), false))
        .then_some((span, parted))
}
