//! Compares a file that could not be decoded with its conversion, without a guess at what its encoding was.

use rustc_hash::{FxHashMap, FxHashSet};

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The text of `old`, in which each unreadable line is the line of `new` that has the same ASCII words.
pub(crate) fn before_conversion(old: &[u8], new: &str) -> String {
    // In UTF-16 without a byte order mark, every ASCII character has a NUL beside it.
    let old = String::from_utf8_lossy(old).replace('\0', "");
    let kept: FxHashSet<_> = old.split(LINE_ENDS).collect();
    let mut converted: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for line in new.split(LINE_ENDS).filter(|line| !line.is_ascii() && !kept.contains(line)) {
        converted.entry(ascii_words(line)).or_default().push(line);
    }
    // From the end, since new entries go on top.
    let mut restore = |line| converted.get_mut(&ascii_words(line))?.pop();
    let lines = old.split_inclusive(LINE_ENDS).rev().flat_map(|whole| {
        let line = whole.trim_end_matches(LINE_ENDS);
        let is_unreadable = line.contains(char::REPLACEMENT_CHARACTER);
        [&whole[line.len()..], is_unreadable.then(|| restore(line)).flatten().unwrap_or(line)]
    });
    lines.collect::<Vec<_>>().into_iter().rev().collect()
}

/// No encoding has a space inside a character, so a conversion leaves these as they are.
fn ascii_words(line: &str) -> Vec<&str> {
    line.split_ascii_whitespace().filter(|word| word.is_ascii()).collect()
}
