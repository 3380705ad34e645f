//! What the title of a pull request says of its entry.

use super::learned::PinnedConvention;
use crate::changelog::entry::{Tense, Verb};
use crate::changelog::model::Changelog;
use crate::changelog::names::category_of_type;
use crate::syntax::{self, Format};
use crate::text::{Span, capitalized};

/// Forges allow no more.
const LONGEST_TITLE: usize = 1024;
const USUAL_CATEGORIES: [&str; 6] = ["added", "changed", "deprecated", "removed", "fixed", "security"];

pub(crate) struct Title {
    /// As it is written, with the space after it.
    pub(super) prefix: String,
    /// Whether that names a type of change, as `fix(cli): ` does.
    pub(super) has_type: bool,
    /// `cli` in that, and in `cli: `
    pub scope: Option<String>,
    /// By its type, or else by its verb.
    pub category: Option<&'static str>,
    pub is_breaking: bool,
    /// Without the prefix and a full stop.
    pub words: String,
    verb: Option<Verb>,
    /// Whether the words start with an everyday word, whose case is a matter of style.
    has_plain_initial: bool,
}

impl Title {
    /// Nothing unless it reads as one entry that says something. A squash adds the number `pr` to its end.
    pub fn read(title: &str, pr: Option<&str>) -> Option<Self> {
        let title = pr.and_then(|pr| title.trim_end().strip_suffix(&format!("(#{pr})"))).unwrap_or(title);
        let words: Vec<_> =
            title.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty()).collect();
        let line = Some(format!("- {}", words.join(" "))).filter(|line| line.len() <= LONGEST_TITLE)?;
        let changelog = Changelog::new(syntax::parse(line, Format::Markdown).ok()?, &PinnedConvention::default());
        let (text, [entry]) = (changelog.text(), &changelog.entries[..]) else { return None };
        let parts = entry.parts(&changelog);
        let (prefix, verb) = (parts.prefix_in_text(), Verb::opening(text, parts.words));
        let own = parts.prefix.filter(|_| !prefix.is_empty());
        let name = own.map(|prefix| prefix.name.of(text));
        let change_type = own.map(|prefix| prefix.change_type(text)).filter(|it| category_of_type(it).is_some());
        let scope =
            parts.scope.map(|scope| scope.of(text)).filter(|&scope| change_type.is_none() || Some(scope) != name);
        // A citation that ends it is among its words, so that it is not lost.
        let end = parts.closing_stop.unwrap_or(parts.stop);
        let end = if end.end() == text.len() { end.start() } else { text.len() };
        let start = if prefix.is_empty() { entry.span.start() } else { prefix.end() };
        let starts_with_words = start == parts.words.start();
        let by_verb = || category_of_type(&verb.as_ref()?.in_tense(Tense::Imperative));
        let category = change_type.and_then(category_of_type).or_else(by_verb);
        (parts.ends_in_paragraph(&changelog.document) && !entry.says_nothing(&changelog)).then(|| Self {
            prefix: prefix.of(text).to_owned(),
            has_type: change_type.is_some(),
            scope: scope.filter(|_| !prefix.is_empty()).map(str::to_owned),
            category,
            is_breaking: name.is_some_and(|name| name.ends_with('!')),
            words: Span::new(start, end).of(text).to_owned(),
            has_plain_initial: starts_with_words && parts.initial(text).is_some(),
            verb: verb.filter(|_| starts_with_words),
        })
    }

    /// The categories that its entry may go under, the best first.
    pub fn categories(&self) -> impl Iterator<Item = &'static str> + Clone {
        self.is_breaking.then_some("breaking").into_iter().chain(self.category).chain(["changed", "added"])
    }

    /// The best of them that Keep a Changelog has.
    pub fn usual_category(&self) -> &'static str {
        self.category.filter(|category| USUAL_CATEGORIES.contains(category)).unwrap_or("changed")
    }

    pub(super) fn words_in(&self, tense: Option<Tense>, is_lower_case: bool) -> String {
        let words = match self.verb.as_ref().zip(tense) {
            Some((verb, tense)) => verb.in_tense(tense) + &self.words[verb.span.len()..],
            None => self.words.clone(),
        };
        match () {
            () if is_lower_case && self.verb.is_some() => words[..1].to_lowercase() + &words[1..],
            () if !is_lower_case && self.has_plain_initial => capitalized(&words),
            () => words,
        }
    }
}
