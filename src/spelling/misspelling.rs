//! The search of a document for misspellings.

use rustc_hash::FxHashSet;

use super::allowed_words::AllowedWords;
use super::context::{SpellInput, WordContext};
use super::evidence::{Basis, Case};
use super::suspect::Lexicon;
use super::vocabulary::Vocabulary;
use super::{glued, language, listed, mention, names, unlisted};
use crate::error::MAX_FINDINGS;
use crate::text::{Span, located};

pub(crate) struct Misspelling {
    /// The word, or the whole identifier that it is a part of.
    pub span: Span,
    /// What `span` may have been meant to say. Never empty.
    pub corrections: Vec<String>,
    pub basis: Basis,
    pub is_identifier: bool,
    /// Whether a link would break if only this were corrected.
    pub is_link_target: bool,
    /// The right spelling elsewhere in the text.
    pub evidence: Option<Span>,
}

located!(Misspelling);

/// The misspellings in `paragraphs`, which must be in order. A word that stands nowhere that `is_judged` is only
/// counted. It stops once they are past the limit on findings.
pub(crate) fn check_spelling(
    input: &SpellInput<'_>,
    paragraphs: impl Iterator<Item = Span>,
    allowed_words: &AllowedWords,
    is_judged: impl Fn(Span) -> bool,
) -> Vec<Misspelling> {
    let vocabulary = Vocabulary::count(input.document, paragraphs, input.lent);
    let is_foreign_text = language::is_foreign(|word| vocabulary.count_of(word));
    let (lexicon, unfamiliar) = Lexicon::new(&vocabulary, allowed_words);
    let mut found = Vec::new();
    for uses in unfamiliar {
        if !vocabulary.occurrences_of(uses).filter_map(|it| vocabulary.span(it)).any(&is_judged) {
            continue;
        }
        let Some(suspect) = lexicon.suspect(uses) else {
            let glued = glued::parted(input, &vocabulary, uses);
            let glued = glued.filter(|(span, _)| !allowed_words.allows(span.of(&input.document.text)));
            found.extend(glued.map(|(span, parted)| Misspelling {
                span,
                corrections: vec![parted],
                basis: Basis::Inferred,
                is_identifier: false,
                is_link_target: input.is_link_target(span),
                evidence: None,
            }));
            continue;
        };
        let contexts = || {
            vocabulary.occurrences_of(uses).map_while(|it| Some((it, WordContext::new(input, vocabulary.span(it)?))))
        };
        let is_ever_code = suspect.is_listed && contexts().any(|(_, it)| it.is_code && it.token == it.part);
        let is_ever_in_name = suspect.is_listed && contexts().any(|(_, it)| it.is_in_name());
        let judge = if suspect.is_listed { listed::judge } else { unlisted::judge };
        let mut misspellings = Vec::new();
        let mut quoted = FxHashSet::default();
        for (occurrence, context) in contexts() {
            let case = Case {
                lexicon: &lexicon,
                suspect: &suspect,
                occurrence,
                context: &context,
                is_foreign: false,
                is_ever_code,
                is_ever_in_name,
            };
            let Some(verdict) = judge(&case) else { continue };
            if names::is_no_word(&context) || allowed_words.vouches_for(&context, suspect.is_listed) {
                continue;
            }
            // The language is costly to tell, and only ever excuses a word.
            let is_foreign = language::is_foreign_passage(context.prose_around(), is_foreign_text);
            let Some(verdict) = (if is_foreign { judge(&Case { is_foreign, ..case }) } else { Some(verdict) }) else {
                continue;
            };
            if mention::is_quoted_as_wrong(&context, &verdict.corrections) {
                quoted.insert(context.token());
                continue;
            }
            let evidence = verdict.evidence.map(|span| WordContext::new(input, span).token);
            let model = evidence.map_or("", |span| span.of(context.text));
            misspellings.push(Misspelling {
                span: context.token,
                corrections: verdict.corrections.iter().map(|word| context.corrected_like(word, model)).collect(),
                basis: verdict.basis,
                is_identifier: context.is_identifier(),
                is_link_target: input.is_link_target(context.part),
                evidence,
            });
            if found.len() + misspellings.len() > MAX_FINDINGS {
                found.append(&mut misspellings);
                return found;
            }
        }
        // Where an entry corrects a name, older entries were right to use the name that it had.
        let was_right = |it: &Misspelling| it.is_identifier && quoted.contains(it.span.of(&input.document.text));
        found.extend(misspellings.into_iter().filter(|it| !was_right(it)));
    }
    found.sort_by_key(|misspelling| misspelling.span);
    found.dedup_by_key(|misspelling| misspelling.span);
    found
}
