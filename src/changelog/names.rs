//! What well-known words and names of headings mean. The lists are under `rules/names`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// No listed name is longer.
const LONGEST: usize = 30;

/// The meaning of each name.
struct Names(FxHashMap<&'static str, &'static str>);

static CATEGORIES: LazyLock<Names> = LazyLock::new(|| Names::read(include_str!("../../rules/names/categories.txt")));
static UNRELEASED: LazyLock<Names> = LazyLock::new(|| Names::read(include_str!("../../rules/names/unreleased.txt")));
static TITLES: LazyLock<Names> = LazyLock::new(|| Names::read(include_str!("../../rules/names/titles.txt")));
static LISTS: LazyLock<Names> = LazyLock::new(|| Names::read(include_str!("../../rules/names/lists.txt")));

impl Names {
    fn read(list: &'static str) -> Self {
        let lines = list.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "));
        Self(lines.flat_map(|(meaning, names)| names.split(", ").map(move |name| (name, meaning))).collect())
    }

    fn meaning(&self, name: &str) -> Option<&'static str> {
        let mut buffer = [0; LONGEST];
        let lower_case = buffer.get_mut(..name.len())?;
        lower_case.copy_from_slice(name.as_bytes());
        lower_case.make_ascii_lowercase();
        self.0.get(str::from_utf8(lower_case).ok()?).copied()
    }
}

/// The category that a section's name stands for, if it is a well-known name.
pub(super) fn category(name: &str) -> Option<&'static str> {
    if name.len() > LONGEST {
        return None;
    }
    let name = words(name).collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    ["", "s", "es"].iter().find_map(|ending| CATEGORIES.meaning(name.strip_suffix(ending)?))
}

/// The same for the type of a pull request or of a fragment, such as `feat`.
pub(crate) fn category_of_type(name: &str) -> Option<&'static str> {
    TITLES.meaning(name).or_else(|| category(name))
}

/// Every category, in alphabetical order.
pub(crate) fn category_names() -> Vec<&'static str> {
    BTreeSet::from_iter(CATEGORIES.0.values().copied()).into_iter().collect()
}

/// A misspelt "Unreleased" still heads the unreleased changes.
pub(super) fn says_unreleased(word: &str) -> bool {
    let is_near = || word.len() >= 9 && strsim::osa_distance(&word.to_ascii_lowercase(), "unreleased") == 1;
    UNRELEASED.meaning(word) == Some("word") || (word.starts_with(['U', 'u']) && is_near())
}

/// Whether the words of a heading are a name for the unreleased changes, such as `Next release`.
pub(super) fn is_unreleased_name(words: &[&str]) -> bool {
    let is_filler = |word: &&&str| UNRELEASED.meaning(word) == Some("filler");
    let is_name = |words: &[&str]| UNRELEASED.meaning(&words.join(" ")) == Some("name");
    let rest = &words[words.iter().take_while(is_filler).count()..];
    is_name(words) || is_name(&rest[..rest.len() - rest.iter().rev().take_while(is_filler).count()])
}

pub(super) fn is_topic_word(word: &str) -> bool {
    UNRELEASED.meaning(word) == Some("topic")
}

pub(super) fn mentions_template(text: &str) -> bool {
    words(text).any(|word| UNRELEASED.meaning(word) == Some("template"))
}

pub(super) fn lists_people(name: &str) -> bool {
    words(name).nth(5).is_none() && mentions_people(name)
}

/// Whether a paragraph leads into a list that may be of people, as "Thanks to all who took part:" does.
pub(super) fn introduces_people(paragraph: &str) -> bool {
    paragraph.ends_with(':') && mentions_people(paragraph)
}

fn mentions_people(text: &str) -> bool {
    words(text).any(|word| LISTS.meaning(word) == Some("people"))
}

pub(super) fn lists_downloads(name: &str) -> bool {
    words(name).next().is_some_and(|word| LISTS.meaning(word) == Some("downloads"))
}

/// The runs of letters in `text`.
pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

pub(super) fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| word.eq_ignore_ascii_case(listed))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_name_can_be_found() {
        for names in [&CATEGORIES, &UNRELEASED, &TITLES, &LISTS] {
            assert!(!names.0.is_empty());
            names.0.iter().for_each(|(name, meaning)| assert_eq!(names.meaning(name), Some(*meaning), "{name}"));
        }
    }

    #[test]
    fn a_category_is_known_in_any_case_and_number() {
        assert_eq!(["Bug Fixes", "BUG-FIX", "Docs"].map(category), ["fixed", "fixed", "documentation"].map(Some));
        assert_eq!(category("Editor"), None);
    }
}
