//! The verb that opens an entry, and its tense.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::changelog::words::is_one_of;
use crate::text::{Span, split_run};

/// Before one of these a word is a noun, as in "Support for tabs" and "Updates to the manual".
const AFTER_A_NOUN: [&str; 12] = ["for", "of", "to", "in", "on", "from", "is", "are", "was", "were", "now", "no"];

type Forms = [&'static str; 3];

static VERBS: LazyLock<FxHashMap<&str, (Tense, Forms)>> = LazyLock::new(|| {
    let lines = include_str!("../../../rules/words/verbs.txt").lines();
    let verbs = lines.filter_map(|line| Forms::try_from(line.split(' ').collect::<Vec<_>>()).ok());
    verbs.flat_map(|forms| Tense::ALL.map(|tense| (forms[tense as usize], (tense, forms)))).collect()
});

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Tense {
    Imperative,
    Present,
    Past,
}

pub(crate) struct Verb {
    pub span: Span,
    pub tense: Tense,
    forms: Forms,
    is_capitalized: bool,
}

impl Tense {
    pub const ALL: [Self; 3] = [Self::Imperative, Self::Present, Self::Past];

    pub fn name(self) -> &'static str {
        match self {
            Self::Imperative => "imperative",
            Self::Present => "present",
            Self::Past => "past",
        }
    }
}

impl Verb {
    /// The first of `words`, if it is a well-known verb.
    pub fn opening(source: &str, words: Span) -> Option<Self> {
        let (word, rest) = split_run(words.of(source), |byte| byte.is_ascii_alphabetic());
        let next = rest.strip_prefix([' ', '\n'])?.split_whitespace().next()?;
        let &(tense, forms) = VERBS.get(word.to_ascii_lowercase().as_str())?;
        let is_capitalized = word.starts_with(char::is_uppercase);
        let is_noun = tense != Tense::Past && is_one_of(next, &AFTER_A_NOUN);
        (!is_noun).then(|| Self { span: Span::locate(source, word), tense, forms, is_capitalized })
    }

    /// With the capital that it has.
    pub fn in_tense(&self, tense: Tense) -> String {
        let form = self.forms[tense as usize];
        if self.is_capitalized { form[..1].to_ascii_uppercase() + &form[1..] } else { form.to_owned() }
    }
}
