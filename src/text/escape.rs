//! Keeps text from a changelog, and file names, from acting on whatever reads the output.

use std::path::Path;

/// Whether `character`, which lies at `offset` in `text`, would act on a terminal or a CI log if it were printed.
pub(crate) fn is_hazard(text: &str, offset: usize, character: char) -> bool {
    let (before, rest) = text.split_at_checked(offset).unwrap_or_default();
    match character {
        // The runners of GitHub and Azure obey these anywhere in a line.
        '[' => before.ends_with("##") || before.ends_with("##vso"),
        // A problem matcher would take what comes before for the place of a finding.
        ':' => {
            before.ends_with(|last: char| last.is_ascii_digit())
                && [": error", ": warning", ": note"].iter().any(|severity| rest.starts_with(severity))
        }
        // Line separators, and the marks that reorder text on the screen.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        // XML forbids these.
        '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    }
}

/// One character for each of `text`: itself, or a harmless one that looks like it.
pub(crate) fn defused(text: &str) -> impl Iterator<Item = char> {
    text.char_indices().map(|(offset, character)| match character {
        _ if !is_hazard(text, offset, character) => character,
        '\t' => ' ',
        '[' => '\u{ff3b}',
        ':' => '\u{ff1a}',
        _ => char::REPLACEMENT_CHARACTER,
    })
}

/// `text` on one line, safe for a terminal and for a CI log.
pub(crate) fn printable(text: &str) -> String {
    let line: String = defused(text).collect();
    // `::` begins a workflow command, and the second colon may be the one that follows a path.
    let start = line.trim_start();
    if start.starts_with("::") || start == ":" { line.replacen(':', "\u{ff1a}", 1) } else { line }
}

/// Whether `line` may be printed as it is, with its tabs.
pub(crate) fn is_harmless(line: &str) -> bool {
    printable(line) == line.replace('\t', " ")
}

pub(crate) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
