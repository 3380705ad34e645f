//! Keeps text from a changelog, and file names, from acting on whatever reads the output.

use std::path::Path;

/// Controls, line separators, and the marks that reorder text on the screen.
pub(super) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, safe for a terminal and for a CI log.
pub(crate) fn printable(text: &str) -> String {
    let visible: String = text.chars().map(visible).collect();
    // GitHub's runner obeys `##[` anywhere in a line, and `::` at its start.
    let inert = visible.replace("##[", "##\u{ff3b}");
    match inert.trim_start().strip_prefix("::") {
        Some(rest) => format!("\u{ff1a}:{rest}"),
        None => inert,
    }
}

fn visible(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

pub(super) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
