//! One entry's shape, and the edits that give it another.

use crate::changelog::{Changelog, Entry, EntryParts, Layout, Part, Verb};
use crate::finding::Safety;
use crate::text::{Located, Span, difference, split_run};

pub(super) struct Shape<'c> {
    pub entry: &'c Entry,
    pub parts: &'c EntryParts,
    pub is_new: bool,
    /// Whether it is new, and written by whoever makes the change.
    pub is_judged: bool,
    /// Whether an item above it names its component.
    pub is_grouped: bool,
    pub changelog: &'c Changelog,
}

impl Located for Shape<'_> {
    fn span(&self) -> Span {
        self.entry.span
    }
}

impl<'c> Shape<'c> {
    pub fn of(changelog: &'c Changelog, entry: &'c Entry) -> Self {
        let is_grouped = changelog.document.items[entry.item].parent.is_some();
        Self { entry, parts: entry.parts(changelog), is_new: false, is_judged: false, is_grouped, changelog }
    }

    /// Whether it has a link, and whether an author. Only entries that agree in both end alike.
    pub fn present(&self) -> [bool; 2] {
        [Part::Link, Part::Author].map(|part| self.parts.get(part).is_some())
    }

    pub fn bullet(&self) -> Option<Span> {
        self.entry.bullet(self.changelog).filter(|_| !self.is_grouped)
    }

    pub fn verb(&self) -> Option<Verb> {
        Verb::opening(self.changelog.text(), self.parts.words)
    }

    /// Its first letter. What follows a second prefix, or a phrase and its colon, has no rule to go by.
    pub fn initial(&self) -> Option<Span> {
        let (text, parts) = (self.changelog.text(), &self.parts);
        let is_plain =
            parts.prefix.is_none_or(|it| it.span.end() == parts.words.start() && !it.name.of(text).contains(' '));
        parts.initial(text).filter(|_| is_plain)
    }

    /// That letter in the other case, unless its word may be a name. `is_code` tells whether a word is a command's.
    pub fn recased_initial(&self, is_code: impl Fn(&str) -> bool) -> Option<String> {
        let (text, parts) = (self.changelog.text(), &self.parts);
        let (letter, is_verb) = (self.initial()?.of(text), self.verb().is_some());
        if letter.starts_with(char::is_uppercase) {
            return is_verb.then(|| letter.to_lowercase());
        }
        // The sentence may start with the link.
        let follows_link =
            parts.parts.first().is_some_and(|&(part, span)| part == Part::Link && span.start() == parts.span.start())
                && [Part::Link, Part::Author].iter().any(|&part| parts.is_in_sentence(text, part));
        let (word, _) = split_run(parts.words.of(text), |byte| byte.is_ascii_alphabetic());
        (!follows_link && (is_verb || !is_code(word))).then(|| letter.to_uppercase())
    }

    /// The last of them keeps its full stop.
    pub fn has_several_sentences(&self) -> bool {
        let words = self.parts.text.of(self.changelog.text()).split_ascii_whitespace();
        words.rev().skip(1).any(|word| word.ends_with(['.', '!', '?']))
    }

    /// Whether its sentence has ended before an aside in parentheses.
    pub fn ends_in_aside(&self) -> bool {
        let text = self.parts.text.of(self.changelog.text());
        text.ends_with(')') && text.contains(". (")
    }

    /// The full stop after its link and its author, or the place for one.
    pub fn closing_stop(&self) -> Option<Span> {
        self.parts.closing_stop.filter(|_| self.parts.is_regular(self.changelog.text()))
    }

    /// That of adding a full stop after its words. The sentence may go on, into a link, a list or a block of code.
    pub fn safety_of_stop(&self) -> Safety {
        let form = Layout::of(self.changelog.text(), self.parts).map(|layout| layout.form()).unwrap_or_default();
        let is_set_off = form.ends_with("{wording}") || form.contains("{wording} (") || form.contains("{wording} [");
        if self.parts.span == self.entry.span && is_set_off { Safety::Safe } else { Safety::Unsafe }
    }

    /// The least edit that gives it `layout`. The new text is absent if that may drop a word of its own.
    pub fn laid_out(&self, layout: &Layout, leads_with_prefix: bool) -> (Span, Option<String>) {
        let (text, parts) = (self.changelog.text(), &self.parts);
        let lead = if leads_with_prefix { parts.prefix_in_text().of(text) } else { "" };
        let written =
            |part| &parts.get(part).unwrap_or_default().of(text)[if part == Part::Text { lead.len() } else { 0 }..];
        let rewritten = lead.to_owned() + &layout.write(written);
        let (old, new) = difference(parts.span.of(text), &rewritten);
        (Span::locate(text, old), (!parts.may_lose_word_to(text, layout)).then(|| new.to_owned()))
    }
}
