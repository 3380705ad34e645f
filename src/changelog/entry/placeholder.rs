//! What stands in a changelog only to be replaced: filler for an entry, a template's handle, an invitation to write.

use memchr::memchr2_iter;

use super::own_words::is_connective;
use super::sentence::Verb;
use crate::changelog::citation::Credit;
use crate::changelog::model::{Changelog, Entry};
use crate::changelog::names::{is_one_of, words};
use crate::changelog::parts::{EntryParts, Part};
use crate::text::Span;

const FILLER_WORDS: [&str; 8] = ["todo", "tbd", "tba", "wip", "fixme", "xxx", "lorem", "ipsum"];
/// These say something after a scope, as in "Docs: changelog".
const VAGUE_WORDS: [&str; 6] = ["placeholder", "changelog", "entry", "description", "later", "foo"];
/// Without hyphens and underscores.
const STAND_IN_HANDLES: [&str; 7] = ["user", "username", "author", "handle", "name", "todo", "tbd"];
const STAND_IN_QUALIFIERS: [&str; 5] = ["your", "my", "github", "gitlab", "gh"];
/// Invitations are short.
const MOST_WORDS_OF_A_PROMPT: usize = 10;

impl Entry {
    /// Whether its own words are none, or only such as `TODO`. Code and a link to a page say something.
    pub fn says_nothing(&self, changelog: &Changelog) -> bool {
        let summary = self.summary(changelog);
        let summary = summary.strip_prefix("TODO:").map_or(summary.as_ref(), |_| "");
        let is_filler = |word: &str| is_one_of(word, &FILLER_WORDS);
        let is_idle = |text: &str| {
            !text.contains(|c: char| c.is_ascii_digit() || c == '`')
                && words(text).all(|word| is_filler(word) || is_one_of(word, &VAGUE_WORDS) || is_connective(word))
        };
        let after_scope = || EntryParts::within(changelog, self, self.span).words.of(changelog.text());
        is_idle(summary)
            || (words(summary).any(is_filler) && is_idle(after_scope()) && words(after_scope()).any(is_filler))
    }

    /// A template's handle in the place of its author.
    pub fn stand_in<'c>(&self, changelog: &'c Changelog) -> Option<&'c Credit> {
        let credits = self.parts(changelog).attributions_in(changelog, Part::Author).credits;
        credits.iter().find(|credit| credit.is_stand_in(changelog.text()))
    }
}

impl Credit {
    /// Whether it is a template's handle, such as `@yourname` or `@github-username`.
    pub fn is_stand_in(&self, text: &str) -> bool {
        let handle = self.handle.of(text).to_ascii_lowercase().replace(['-', '_'], "");
        let handle = handle.strip_suffix("here").unwrap_or(&handle);
        let unqualified = STAND_IN_QUALIFIERS.iter().fold(handle, |rest, word| rest.strip_prefix(word).unwrap_or(rest));
        STAND_IN_HANDLES.contains(&unqualified) || (handle.len() > 2 && handle.bytes().all(|byte| byte == b'x'))
    }
}

/// Whether `text` invites the next contributor, as "Your contribution here.", "Your change" and "Add here" do.
pub(super) fn is_prompt(text: &str) -> bool {
    let is_your = |word: &str| word.eq_ignore_ascii_case("your");
    let ends_here = |text: &str| {
        let mut words = words(text);
        words.next_back() == Some("here") && words.nth(MOST_WORDS_OF_A_PROMPT).is_none()
    };
    let is_bare = || words(text).next().is_some_and(is_your) && text.split_whitespace().count() == 2;
    // Directions in brackets may follow it.
    let opening = || text.split(['(', '<']).next().unwrap_or(text);
    // Without a link, a short order can only point to its own place.
    let order = text.strip_prefix("Please ").unwrap_or(text).trim_end_matches(['.', '!']);
    let is_plain = order.ends_with(" here")
        && order.split_whitespace().nth(3).is_none()
        && Verb::opening(order, Span::new(0, order.len())).is_some();
    let is_invitation = || is_bare() || ends_here(text) || ends_here(opening());
    // Few entries have a `y` and an `o` side by side, which is seen sooner than their words.
    let may_say_your = memchr2_iter(b'y', b'Y', text.as_bytes()).any(|at| text[at + 1..].starts_with(['o', 'O']));
    is_plain || (may_say_your && words(text).take(5).any(is_your) && is_invitation())
}

/// Whether `text` is only the label that an entry would start with, such as `[FEATURE]` or `**Fixed:**`.
pub(super) fn is_bare_label(text: &str) -> bool {
    let text = text.trim_matches('*');
    let label = text.strip_suffix(':').or_else(|| text.strip_prefix('[')?.strip_suffix(']'));
    label.is_some_and(|label| {
        label.len() > 2 && label.trim_end_matches('*').bytes().all(|byte| byte.is_ascii_alphabetic())
    })
}
