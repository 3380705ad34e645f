//! Word lists and near-miss search. Knows nothing of changelogs or rules.

mod context;
mod dictionary;
mod evidence;
mod fingerprint;
mod language;
mod lexicon;
mod nearest;
mod parts;
mod targets;
mod vocabulary;
mod word;

pub(crate) use dictionary::is_common_word;
pub(crate) use lexicon::Lexicon;
pub(crate) use nearest::{Slip, nearest, slip_between};

use rustc_hash::FxHashSet;

use crate::span::{Span, located};
use context::Context;
use evidence::Suspicion;
use targets::Targets;
use vocabulary::Vocabulary;

/// What is to be proofread. All spans are sorted.
#[derive(Clone, Copy)]
pub(crate) struct Manuscript<'t> {
    pub text: &'t str,
    /// `text` with all but prose masked.
    pub prose: &'t str,
    pub paragraphs: &'t [Span],
    pub code_spans: &'t [Span],
}

pub(crate) struct Misspelling {
    /// The word, or the whole identifier that it is a part of.
    pub span: Span,
    /// What `span` may have been meant to say. Never empty.
    pub corrections: Vec<String>,
    /// Whether it is a known misspelling that has no other reading: not a rare word, a quotation or a name.
    pub is_listed: bool,
    pub is_identifier: bool,
    /// The right spelling elsewhere in the text.
    pub evidence: Option<Span>,
}

located!(Misspelling);

/// The misspellings in `manuscript`, in order.
pub(crate) fn proofread(manuscript: Manuscript<'_>, lexicon: &Lexicon) -> Vec<Misspelling> {
    let vocabulary = Vocabulary::count(manuscript);
    let is_foreign_text = language::is_foreign(|word| vocabulary.count_of(word));
    let mut targets = Targets::new();
    let mut unfamiliar = Vec::new();
    lexicon.parts().for_each(|word| targets.add(word));
    let words: Vec<_> = vocabulary.tallies().iter().map(|tally| tally.word).collect();
    for (tally, is_common) in vocabulary.tallies().iter().zip(dictionary::are_common(&words)) {
        let is_familiar = is_common || dictionary::is_software(tally.word);
        unfamiliar.extend((!is_familiar).then_some(tally));
        // An unfamiliar word that occurs once corrects no other.
        if is_familiar || tally.count > 1 {
            targets.add(tally.word);
        }
    }
    let mut found = Vec::new();
    for tally in unfamiliar {
        let contexts = || {
            vocabulary
                .occurrences_of(tally)
                .map(|occurrence| (occurrence, Context::new(manuscript, vocabulary.span(occurrence))))
        };
        let is_ever_plain = || contexts().any(|(_, context)| !context.is_identifier() && !context.is_label());
        let Some(suspicion) = Suspicion::of(tally, &vocabulary, lexicon, &targets, is_ever_plain) else { continue };
        let mut misspellings = Vec::new();
        let mut quoted = FxHashSet::default();
        for (occurrence, context) in contexts() {
            let Some(verdict) = suspicion.judge(occurrence, &context, false) else { continue };
            if context.is_opaque() || lexicon.vouches_for(&context, suspicion.is_listed()) {
                continue;
            }
            let is_foreign = language::is_foreign_passage(context.prose_around(), is_foreign_text);
            let Some(verdict) = (if is_foreign { suspicion.judge(occurrence, &context, true) } else { Some(verdict) })
            else {
                continue;
            };
            if context.is_quoted_as_wrong(&verdict.corrections) {
                quoted.insert(context.token());
                continue;
            }
            misspellings.push(Misspelling {
                span: context.token,
                corrections: verdict.corrections.iter().map(|word| context.corrected(word)).collect(),
                is_listed: suspicion.is_certain(&context),
                is_identifier: context.is_identifier(),
                evidence: verdict.evidence.map(|span| Context::new(manuscript, span).token),
            });
        }
        // Where an entry corrects a name, older entries were right to use the name that it had.
        found.extend(
            misspellings.into_iter().filter(|it| !(it.is_identifier && quoted.contains(it.span.of(manuscript.text)))),
        );
    }
    found.sort_by_key(|misspelling| misspelling.span);
    found.dedup_by_key(|misspelling| misspelling.span);
    found
}
