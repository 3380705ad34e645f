//! How an entry's sentence opens and ends: its scope or tag, such as `Store: ` or `[BUGFIX] `, its verb, and its stop.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::changelog::names::is_one_of;
use crate::changelog::parts::Prefix;
use crate::syntax::Document;
use crate::text::{Sorted, Span, capitalized, split_run};

/// Without emphasis or brackets around it, anything longer is the start of a sentence.
const MOST_WORDS: usize = 4;
const LONGEST_NAME: usize = 60;

impl Prefix {
    pub(super) fn read(document: &Document, text: Span) -> Option<Self> {
        let source = &document.text;
        // The scope `*` means every component, and its star opens no emphasis.
        if let Some(words) = text.of(source).strip_prefix("*: ") {
            let span = Span::new(text.start(), text.end() - words.trim_start().len());
            return Some(Self { span, name: Span::new(text.start(), text.start() + 1) });
        }
        let (before, rest) = split_run(text.of(source), |byte| b"*_[(".contains(&byte));
        let is_bracketed = before.contains(['[', '(']);
        let closers: &[u8] = match before.bytes().last() {
            Some(b'(') => b")",
            Some(b'_') => b"_:",
            Some(b'*') => b"*",
            _ => b"*]:\n",
        };
        let (name, _) = split_run(rest, |byte| !closers.contains(&byte));
        let name = name.trim_end_matches([':', ' ']);
        let spaced_colon = rest[name.len()..].strip_prefix(" :");
        let (marks, rest) = split_run(spaced_colon.unwrap_or(&rest[name.len()..]), |byte| b"*_]):".contains(&byte));
        let has_colon = marks.contains(':') || spaced_colon.is_some();
        let words = rest.trim_start();
        let is_name = !name.is_empty()
            && name.len() <= LONGEST_NAME
            && (!before.is_empty() || name.split(' ').count() <= MOST_WORDS);
        // `Store:Stop` lacks a space, but `std::fs` and `a:b` are code.
        let is_apart =
            words.len() < rest.len() || (marks == ":" && matches!(words.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]));
        // The marks close what the name has opened, or a paragraph ends with them.
        let is_cut = name.matches('`').count() % 2 == 1
            || name.contains('[')
            || rest[..rest.len() - words.len()].contains("\n\n");
        let is_tag = is_bracketed && marks.contains([']', ')']) && document.links.holding(text.start()).is_none();
        let is_prefix =
            is_name && !is_cut && is_apart && (has_colon || is_tag) && (!words.is_empty() || !before.is_empty());
        is_prefix
            .then(|| Self { span: Span::new(text.start(), text.end() - words.len()), name: Span::locate(source, name) })
    }

    /// How it is written, whatever its name.
    pub fn form(self, source: &str) -> String {
        self.written_with(source, "SCOPE")
    }

    pub fn written_with(self, source: &str, name: &str) -> String {
        let (before, after) =
            (Span::new(self.span.start(), self.name.start()), Span::new(self.name.end(), self.span.end()));
        let marks = after.of(source).trim_end();
        format!("{}{name}{marks}{}", before.of(source), if marks.len() < after.len() { " " } else { "" })
    }

    /// Its name, or in `fix(cli)!: ` the first word.
    pub fn change_type(self, source: &str) -> &str {
        self.name.of(source).split(['(', '!']).next().unwrap_or_default()
    }

    /// Its name, or in `fix(cli): ` the part in parentheses.
    pub(super) fn scope(self, source: &str) -> Span {
        let typed = self.name.of(source).trim_end_matches('!').strip_suffix(')').and_then(|it| it.split_once('('));
        typed.filter(|(kind, _)| !kind.contains(' ')).map_or(self.name, |(_, scope)| Span::locate(source, scope))
    }
}

/// Before one of these a word is a noun, as in "Support for tabs" and "Updates to the manual".
const AFTER_A_NOUN: [&str; 12] = ["for", "of", "to", "in", "on", "from", "is", "are", "was", "were", "now", "no"];

type Forms = [&'static str; 3];

static VERBS: LazyLock<FxHashMap<&str, (Tense, Forms)>> = LazyLock::new(|| {
    let lines = include_str!("../../../rules/words/verbs.txt").lines();
    let verbs = lines.filter_map(|line| Forms::try_from(line.split(' ').collect::<Vec<_>>()).ok());
    verbs.flat_map(|forms| Tense::ALL.map(|tense| (forms[tense as usize], (tense, forms)))).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    pub const fn name(self) -> &'static str {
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

    /// Whether it is a form of the verb with this `imperative`.
    pub fn is(&self, imperative: &str) -> bool {
        self.forms[Tense::Imperative as usize] == imperative
    }

    /// With the capital that it has.
    pub fn in_tense(&self, tense: Tense) -> String {
        let form = self.forms[tense as usize];
        if self.is_capitalized { capitalized(form) } else { form.to_owned() }
    }
}

/// What closes a bracket, a quotation, emphasis or code.
const CLOSERS: [char; 11] = [')', ']', '}', '>', '"', '\'', '’', '”', '*', '_', '`'];

/// `text` without the full stop that ends it, if one does. A dot that stands alone or ends an abbreviation is none.
pub(crate) fn without_stop(text: &str) -> Option<&str> {
    let is_abbreviation =
        |rest: &str| rest.ends_with(" etc") || matches!(rest.as_bytes(), [.., b'.', b'A'..=b'Z' | b'a'..=b'z']);
    text.strip_suffix('.').filter(|rest| takes_stop(rest) && !is_abbreviation(rest))
}

/// Whether a dot after `text` can only be its full stop: it ends in a word, or closes something that no mark ends.
pub(crate) fn takes_stop(text: &str) -> bool {
    let inner = text.trim_end_matches(CLOSERS);
    let is_closed = inner.len() < text.len() && !inner.ends_with(['.', '!', '?', ':', ';', ',', '-', ' ', '\\']);
    is_closed || text.ends_with(char::is_alphanumeric)
}

/// The full stop that ends the words at `span`, or else the empty span at their end.
pub(super) fn stop_of(source: &str, span: Span) -> Span {
    Span::new(span.end() - usize::from(without_stop(span.of(source)).is_some()), span.end())
}

/// The same after a link or a credit, of which no dot is a part. Those of an ellipsis are no full stop.
pub(super) fn closing_stop_of(source: &str, span: Span) -> Span {
    let has_stop = span.of(source).strip_suffix('.').is_some_and(|rest| !rest.ends_with('.'));
    Span::new(span.end() - usize::from(has_stop), span.end())
}
