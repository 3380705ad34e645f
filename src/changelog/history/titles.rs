//! Ties an entry to a merged pull request by its title, as whoever writes up a release copies it.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::changelog::entry::numbers;
use crate::changelog::model::{Changelog, Entry};
use crate::facts::MergedPullRequests;
use crate::text::Span;

/// Fewer words, such as "Update dependencies", are the title of many changes.
const FEWEST_WORDS: usize = 3;
/// So many letters of a word stay when its tense changes.
const STEM: usize = 3;

type Key = BTreeSet<String>;

/// The pull requests that a changelog does not cite, by their titles. One that shares its title has no number.
pub(crate) struct UncitedTitles(FxHashMap<Key, Option<u64>>);

impl UncitedTitles {
    pub fn new<'t>(changelog: &Changelog, merged: impl Iterator<Item = (u64, &'t str)>) -> Self {
        let cited = numbers(changelog, Span::new(0, changelog.text().len()));
        let cited: FxHashSet<u64> = cited.filter_map(|number| number.parse().ok()).collect();
        let mut titles = FxHashMap::default();
        for (number, title) in merged {
            let own = (!cited.contains(&number)).then_some(number);
            titles.entry(key(title)).and_modify(|number| *number = None).or_insert(own);
        }
        Self(titles)
    }

    /// The one whose title has the words of `entry`.
    pub fn of(&self, changelog: &Changelog, entry: &Entry) -> Option<u64> {
        let key = entry_key(changelog, entry);
        self.0.get(&key).copied().flatten().filter(|_| key.len() >= FEWEST_WORDS)
    }
}

impl Entry {
    /// Whether its words are the title of a merged pull request that it cites, other than `own`.
    pub fn repeats_title(&self, changelog: &Changelog, merged: &MergedPullRequests, own: Option<&str>) -> bool {
        let cited = numbers(changelog, self.span).filter(|&number| Some(number) != own);
        let mut titles = cited.filter_map(|number| merged.get(&number.parse().ok()?)).peekable();
        titles.peek().is_some() && {
            let words = entry_key(changelog, self);
            titles.any(|merge| key(&merge.title) == words)
        }
    }
}

fn entry_key(changelog: &Changelog, entry: &Entry) -> Key {
    key(entry.parts(changelog).text.of(changelog.text()))
}

/// The words, whatever their case and the tense of the first, without a prefix such as `fix(cli):`.
fn key(title: &str) -> Key {
    let text = title.split_once(": ").filter(|(prefix, _)| !prefix.contains(' ')).map_or(title, |(_, rest)| rest);
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase);
    let verb = words.next().map(|word| word.chars().take(STEM).collect());
    verb.into_iter().chain(words).collect()
}
