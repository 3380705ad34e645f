//! Recognises an entry by how it starts, also after it was wrapped anew or had a typo mended.
//!
//! The start is all that a baseline keeps of an entry: its first line, as it was wrapped then.

use std::collections::BTreeMap;

/// How many letters and digits of an entry are compared.
const LONGEST: usize = 80;
/// How many openings on each side of an entry's own, in the alphabet, it is compared with.
const MOST_CANDIDATES: usize = 8;

/// The letters, in lower case, and the digits that a text starts with.
type Opening = Vec<char>;

/// Old entries' starts, each in a group `G` and with a value `V`.
pub(super) struct Openings<G, V>(BTreeMap<(G, Opening), Vec<V>>);

impl<G: Ord + Clone, V> Openings<G, V> {
    pub fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn insert(&mut self, group: G, text: &str, value: V) {
        self.0.entry((group, opening(text))).or_default().push(value);
    }

    /// The value of an opening in `group` that the entry with `text` still has, or nearly. Each is given once.
    pub fn take(&mut self, group: G, text: &str) -> Option<V> {
        let own = (group, opening(text));
        // An opening that was only wrapped anew is a prefix, and so sorts just before.
        let before = self.0.range(..=&own).rev().take(MOST_CANDIDATES);
        let mut near = before.chain(self.0.range(&own..).take(MOST_CANDIDATES)).map(|(key, _)| key);
        let key = near.find(|(group, old)| *group == own.0 && starts_like(&own.1, old))?.clone();
        let mut values = self.0.remove(&key)?;
        let value = values.pop();
        if !values.is_empty() {
            self.0.insert(key, values);
        }
        value
    }
}

fn opening(text: &str) -> Opening {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).take(LONGEST).collect()
}

/// Whether `new` starts with `old`, but for a typo or two. Another number is no typo.
fn starts_like(new: &[char], old: &[char]) -> bool {
    let digits = |text: &[char]| text.iter().filter(|c| c.is_numeric()).collect::<String>();
    let allowed = (2 + old.len() / 10).min(old.len() / 4);
    let (old_digits, new_digits) = (digits(old), digits(new));
    !old.is_empty()
        && old_digits.chars().zip(new_digits.chars()).all(|(old, new)| old == new)
        && (new.starts_with(old) || distance_to_start(old, new) <= allowed)
}

/// The fewest edits that turn `old` into a prefix of `new`. `strsim` compares only whole texts.
fn distance_to_start(old: &[char], new: &[char]) -> usize {
    let mut row: Vec<usize> = (0..=new.len()).collect();
    for (done, letter) in old.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], done + 1);
        for (index, other) in new.iter().enumerate() {
            let best = (diagonal + usize::from(letter != other)).min(row[index].min(row[index + 1]) + 1);
            diagonal = std::mem::replace(&mut row[index + 1], best);
        }
    }
    row.into_iter().min().unwrap_or_default()
}
