//! The features of an entry's form in which projects differ, each as a value that entries can be compared by.

use super::neighbours::Threshold;
use super::template::{EntryTemplate, Layout};
use crate::changelog::entry::{EntryParts, Part, Tense, Verb, takes_stop};
use crate::changelog::model::{Changelog, Entry};
use crate::spelling::is_common_word;
use crate::text::{Sorted, Span, split_run};

impl Entry {
    /// Absent in a numbered list.
    pub fn bullet(&self, changelog: &Changelog) -> Option<Span> {
        let start = changelog.document.items[self.item].span.start();
        Some(Span::new(start, start + 1)).filter(|bullet| matches!(bullet.of(changelog.text()), "-" | "*" | "+"))
    }
}

impl EntryParts<'_> {
    /// The first letter of its words, if they start with an everyday word. A name keeps its own case.
    pub fn initial(&self, source: &str) -> Option<Span> {
        let (word, rest) = split_run(self.words.of(source), |byte| byte.is_ascii_alphabetic());
        let is_plain = word.len() > 1 && word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
        (is_plain && rest.starts_with([' ', '\n', ',']) && is_common_word(word))
            .then(|| Span::new(self.words.start(), self.words.start() + 1))
    }

    /// The full stop after its words, or the place for one. Absent where the words end otherwise than a sentence does.
    pub fn sentence_stop(&self, changelog: &Changelog) -> Option<Span> {
        let words = self.words.of(changelog.text());
        let has_blocks = words.contains("\n\n") || !changelog.document.code_blocks.starting_in(self.words).is_empty();
        let ends_in_url = changelog
            .document
            .links
            .starting_in(self.words)
            .last()
            .is_some_and(|link| link.url.end() == self.words.end());
        (self.is_regular(changelog.text())
            && takes_stop(words)
            && !has_blocks
            && !ends_in_url
            && self.ends_in_paragraph(&changelog.document)
            && self.tags_in_sentence().is_none())
        .then_some(self.stop)
    }
}

/// An invented entry with the form that most of `entries` have, such as `- Scope: Fix something. ([#N](...))`.
/// `template` adds the link and the credit.
pub(crate) fn sample_entry<'c>(
    changelog: &'c Changelog,
    entries: impl Iterator<Item = &'c Entry>,
    template: Option<&EntryTemplate>,
    [number, handle]: [&str; 2],
) -> Option<String> {
    const MOST: Threshold = Threshold { window: 0, min_percent: 60, min_count: 1 };
    fn usual<T: Eq + std::hash::Hash>(values: impl Iterator<Item = Option<T>>) -> Option<T> {
        MOST.majority(values).filter(|majority| majority.is_habit).map(|majority| majority.value)
    }
    let text = changelog.text();
    let (bullets, parts): (Vec<_>, Vec<_>) =
        entries.map(|it| (it.bullet(changelog), EntryParts::of(changelog, it))).unzip();
    let bullet = MOST.majority(bullets.iter().map(|bullet| Some(bullet.as_ref()?.of(text))))?.value;
    let prefix = usual(parts.iter().map(|it| Some(it.prefix?.form(text)))).unwrap_or_default();
    let tense = usual(parts.iter().filter_map(|it| Verb::opening(text, it.words)).map(|verb| Some(verb.tense)));
    let initials = parts.iter().filter_map(|it| it.initial(text));
    let is_lower_case = usual(initials.map(|initial| Some(initial.of(text).starts_with(char::is_lowercase))));
    let verb = match tense {
        Some(Tense::Past) => "Fixed",
        Some(Tense::Present) => "Fixes",
        Some(Tense::Imperative) | None => "Fix",
    };
    let verb = if is_lower_case == Some(true) { verb.to_lowercase() } else { verb.to_owned() };
    let words = format!("{prefix}{verb} something");
    let is_linked = usual(parts.iter().map(|it| it.get(Part::Link).map(drop))).is_some();
    if let Some(template) = template.filter(|_| is_linked) {
        let credit = template.credit.as_ref().map(|credit| credit.with(handle));
        return Some(format!("{bullet} {}", template.write(&words, &template.link.with(number), credit.as_deref())));
    }
    let stop = if usual(parts.iter().map(|it| (!it.stop.is_empty()).then_some(()))).is_some() { "." } else { "" };
    let value = |part| match part {
        Part::Text => format!("{words}{stop}"),
        Part::Link => format!("#{number}"),
        Part::Author => format!("@{handle}"),
    };
    let layout = usual(parts.iter().map(|it| Layout::of(text, it)));
    Some(format!("{bullet} {}", layout.map_or_else(|| value(Part::Text), |layout| layout.write(value))))
}
