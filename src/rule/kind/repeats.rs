//! `repeats`: no word or short phrase in a field directly follows itself.

use memchr::memchr3_iter;

use super::{FIELD, Kind, KindType, add_within_limit, main_field};
use crate::rule::key::{TEXTS, key};
use crate::rule::node::{Field, NodeType, Nodes};
use crate::rule::template::Violation;
use crate::spelling::is_common_word;
use crate::text::toml::{Result, TomlValue};
use crate::text::{Span, gaps};

/// The most words in a phrase.
const LONGEST: usize = 3;
/// The words that chain a word to itself: "step by step by step", "a list of lists of lists".
const CHAINING_WORDS: [&str; 7] = ["after", "and", "by", "of", "or", "per", "to"];

struct Repeats {
    field: Field,
    allowed: Vec<String>,
}

pub(super) const KIND: KindType = KindType {
    name: "repeats",
    about: "No word or short phrase may follow itself.",
    options: &[&[
        FIELD,
        key("allowed", TEXTS, "Words that may. With `opt in`, the word `in` may after any form of `opt`."),
    ]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Kind> {
    let options = Repeats { field: main_field(options, on)?, allowed: options.each("allowed", TomlValue::string)? };
    Ok(Kind::new(&["word"], move |nodes| options.violations(nodes)))
}

impl Repeats {
    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let (mut violations, mut words) = (Vec::new(), Vec::new());
        nodes.for_each_value(self.field, |index, value| {
            let text = &*value.text;
            let spaces = memchr3_iter(b' ', b'\n', b'\t', text.as_bytes()).map(|at| Span::new(at, at + 1));
            words.clear();
            let mut reported_end = 0;
            for word in gaps(Span::new(0, text.len()), spaces) {
                if word.start() < reported_end {
                    continue;
                }
                words.push(word);
                let Some((once, twice)) = self.repeat_at_end(text, &words) else { continue };
                let copies = with_further_copies(text, once, twice);
                reported_end = copies.end();
                let violation = Violation::new(index, value.slice(copies).span).with("word", value.slice(once));
                add_within_limit(nodes, &mut violations, [violation]);
                words.clear();
            }
        });
        violations
    }

    /// If `words` end with two copies of a phrase: the first of them, and both.
    fn repeat_at_end(&self, text: &str, words: &[Span]) -> Option<(Span, Span)> {
        let initial = |word: Span| text.as_bytes()[word.start()];
        let (&last, earlier) = words.split_last().filter(|&(&last, _)| initial(last).is_ascii_alphabetic())?;
        let mut like_last =
            earlier.iter().rev().take(LONGEST).zip(1..).filter(|&(&word, _)| initial(word) == initial(last));
        like_last.find_map(|(&end, length)| {
            let (first, second) = words[words.len().checked_sub(2 * length)?..].split_at(length);
            // `the Pod pod` and `on on-call` are no slips, so the second copy must be the same and whole.
            let is_same = matches!(last.of(text).strip_prefix(end.of(text))?, "" | "." | "," | ";" | ")")
                && first.iter().zip(&second[..length - 1]).all(|(one, other)| one.of(text) == other.of(text));
            let phrase: Vec<_> = is_same.then(|| first.iter().map(|word| word.of(text)).collect())?;
            let start = first[0].start();
            let before = words.len().checked_sub(2 * length + 1).map(|index| words[index].of(text));
            self.is_slip(&phrase, before)
                .then(|| (Span::new(start, end.end()), Span::new(start, last.start() + end.len())))
        })
    }

    /// Whether nobody would write `phrase` twice on purpose, after the word `before`.
    fn is_slip(&self, phrase: &[&str], before: Option<&str>) -> bool {
        // Further on, a capital marks a name: "the Window Window menu".
        let is_plain = |word: &&str| {
            let is_lower_case = word.bytes().skip(usize::from(before.is_none())).all(|byte| byte.is_ascii_lowercase());
            is_lower_case && is_common_word(word) && (word.len() > 1 || *word == "a")
        };
        let has = |words: &[&str]| phrase.iter().any(|word| words.contains(word));
        let is_chain = phrase.len() == 2 && has(&CHAINING_WORDS) && !has(&["a", "an", "be", "the"]);
        let is_allowed = |word: &&str| {
            self.allowed.iter().any(|allowed| match allowed.split_once(' ') {
                Some((verb, particle)) => particle == *word && before.is_some_and(|it| is_form_of(it, verb)),
                None => allowed.eq_ignore_ascii_case(word),
            })
        };
        phrase.iter().all(is_plain) && !is_chain && !phrase.iter().all(is_allowed)
    }
}

/// `copies` of the phrase at `once`, with any more that follow them, so that one fix mends them all.
fn with_further_copies(text: &str, once: Span, mut copies: Span) -> Span {
    let after_word = |rest: &'_ str, word: &str| {
        let tail = rest.strip_prefix([' ', '\n', '\t'])?.trim_ascii_start().strip_prefix(word)?;
        Some(rest.len() - tail.len())
    };
    let next_end = |end: usize| {
        let mut words = once.of(text).split_ascii_whitespace();
        let end = words.try_fold(end, |at, word| Some(at + after_word(&text[at..], word)?))?;
        let ending = text[end..].strip_prefix(['.', ',', ';', ')']).unwrap_or(&text[end..]);
        (ending.is_empty() || ending.starts_with([' ', '\n', '\t'])).then_some(end)
    };
    while let Some(end) = next_end(copies.end()) {
        copies.set_end(end);
    }
    copies
}

fn is_form_of(word: &str, verb: &str) -> bool {
    let word = word.to_ascii_lowercase();
    // The last letter is doubled in "logged".
    let ending = word.strip_prefix(verb).map(|it| it.strip_prefix(|c| verb.ends_with(c)).unwrap_or(it));
    ending.is_some_and(|ending| ["", "s", "es", "ed", "ing"].contains(&ending))
}
