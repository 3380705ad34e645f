//! Tells a misspelling that an entry is about from one that it makes.

use super::context::WordContext;
use crate::text::Span;

/// Stems of the words by which an entry says that it is about a spelling.
const SPELLING_CUES: [&str; 4] = ["typo", "spell", "spelt", "mistyp"];
/// Stems that say so too, of a word that is set off.
const RENAMING_CUES: [&str; 3] = ["correct", "renam", "misnam"];
/// Stems by which an entry retires a name, which it must then spell as the program did.
const RETIRING_CUES: [&str; 2] = ["remov", "deprecat"];
/// The words that lead from one spelling to the other, where neither is set off.
const REPLACING_WORDS: [&str; 12] =
    ["to", "with", "by", "instead", "of", "not", "is", "now", "in", "favor", "favour", "replaces"];

/// Whether the text mentions the word in order to correct it.
pub(super) fn is_quoted_as_wrong(context: &WordContext<'_>, corrections: &[String]) -> bool {
    let passage = context.passage.of(context.text).to_ascii_lowercase();
    let mut corrected = corrections.iter().map(|word| context.corrected(word));
    let (is_about_spelling, is_about_renaming) = (is_about_spelling(context), is_about_renaming(context));
    let is_renamed = context.is_identifier() && context.after().starts_with(" to ");
    let is_marked = ["[sic", "(sic"].iter().any(|mark| context.token.after(context.text, 8).contains(mark));
    // "Do not correct teh": the word is all that the verb acts on.
    let is_object = context.before().split_whitespace().next_back().is_some_and(|verb| says(verb, &RENAMING_CUES))
        && !context.after().trim_start().starts_with(char::is_alphanumeric);
    is_marked
        || is_object
        || (is_about_spelling && (is_set_off(context) || context.is_identifier()))
        || (is_about_renaming && (is_set_off(context) || is_renamed))
        || corrected.any(|right| {
            ((is_about_spelling || is_about_renaming) && passage.contains(&right.to_ascii_lowercase()))
                || stands_beside(context, &right)
        })
}

/// Whether it is copied from elsewhere, and so must stay as it was there: a message, a merged branch, a reverted change.
pub(super) fn is_copied(context: &WordContext<'_>) -> bool {
    let follows = |verb: &str| context.before().split_whitespace().take(2).any(|word| word == verb);
    context.is_in_message()
        || ((follows("Revert") || follows("Merge")) && context.is_in_quotation_marks())
        || (follows("Merge") && context.chunk.of(context.text).contains('/'))
}

/// Whether its passage tells of a mended spelling.
pub(super) fn is_about_spelling(context: &WordContext<'_>) -> bool {
    says(context.prose_around(), &SPELLING_CUES)
}

/// Whether it tells of a new name.
pub(super) fn is_about_renaming(context: &WordContext<'_>) -> bool {
    says(context.prose_around(), &RENAMING_CUES)
}

/// Whether it is what the entry removes or deprecates.
pub(super) fn is_retired(context: &WordContext<'_>) -> bool {
    let is_word = |chunk: &&str| chunk.contains(char::is_alphanumeric);
    let before = context.before().split_whitespace().rev().filter(is_word);
    let after = context.after().split_whitespace().filter(is_word);
    before.take(3).chain(after.take(3)).any(|word| says(word, &RETIRING_CUES))
}

/// Only prose can say so: a comment that names the rule `typo`, or a URL, says nothing of a word.
fn says(prose: &str, cues: &[&str]) -> bool {
    // "Correctly" and "incorrect" are about what a program does.
    let is_cue =
        |word: &str| !word.starts_with("in") && !word.ends_with("ly") && cues.iter().any(|cue| word.contains(cue));
    prose.to_ascii_lowercase().split(|c: char| !c.is_ascii_alphabetic()).any(is_cue)
}

fn is_set_off(context: &WordContext<'_>) -> bool {
    context.is_code || context.is_in_quotation_marks() || context.before().ends_with(['*', '_'])
}

/// Whether the sentence contrasts the token with `right`: both are set off, or only "to" or the like is between them.
fn stands_beside(context: &WordContext<'_>, right: &str) -> bool {
    let WordContext { text, token, passage, .. } = *context;
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let found = passage.of(text).match_indices(right).map(|(_, found)| Span::locate(text, found));
    found.filter(|it| !it.before(text, 1).ends_with(is_word) && !it.after(text, 1).starts_with(is_word)).any(|other| {
        let between = Span::new(token.end().min(other.end()), token.start().max(other.start())).of(text);
        let mut words = between.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).peekable();
        let is_replaced = match words.peek() {
            Some(_) => words.all(|word| REPLACING_WORDS.contains(&word)),
            None => between.contains(['>', '→', '/']),
        };
        let are_set_off = || {
            let other = WordContext::new(context.input, other);
            is_set_off(context) && is_set_off(&other) && qualifier(context) == qualifier(&other)
        };
        is_replaced || (!between.contains(". ") && between.split_whitespace().count() <= 6 && are_set_off())
    })
}

/// What is written before the token without a space, such as `Panel.`.
fn qualifier<'t>(context: &WordContext<'t>) -> &'t str {
    Span::new(context.chunk.start(), context.token.start()).of(context.text).trim_start_matches(['(', '['])
}
