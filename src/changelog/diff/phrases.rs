//! Tells whether one text still says what another did.

use rustc_hash::FxHashSet;

/// The words of a text, alone and in pairs. They show what it says, however it is wrapped or marked up.
pub(crate) struct Phrases {
    words: FxHashSet<String>,
    pairs: FxHashSet<String>,
}

impl Phrases {
    pub fn of(text: &str) -> Self {
        let words = words(text);
        Self { pairs: pairs(&words).collect(), words: words.into_iter().collect() }
    }

    /// Whether it says nearly the same as `text`, somewhere.
    pub fn has_phrases_of(&self, text: &str) -> bool {
        let words = words(text);
        let (found, all) = (pairs(&words).filter(|pair| self.pairs.contains(pair)).count(), pairs(&words).count());
        if all == 0 { words.iter().all(|word| self.words.contains(word)) } else { 4 * found >= 3 * all }
    }

    /// Whether it has two fifths of `text`, in any order. A word counts by its length, since any text has the short ones.
    pub(super) fn has_words_of(&self, text: &str) -> bool {
        let words = words(text);
        let found: usize = words.iter().filter(|word| self.words.contains(*word)).map(String::len).sum();
        5 * found >= 2 * words.iter().map(String::len).sum::<usize>()
    }
}

/// In lower case. Versions are left out, since the update to one takes the place of the update to another.
fn words(text: &str) -> Vec<String> {
    let is_version =
        |chunk: &&str| chunk.as_bytes().windows(3).any(|it| matches!(it, [b'0'..=b'9', b'.', b'0'..=b'9']));
    let chunks = text.split_whitespace().filter(|chunk| !is_version(chunk));
    let words = chunks.flat_map(|chunk| chunk.split(|c: char| !c.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn pairs(words: &[String]) -> impl Iterator<Item = String> {
    words.windows(2).map(|pair| pair.join(" "))
}
