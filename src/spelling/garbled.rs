//! Characters that nobody meant: UTF-8 that was read in another encoding, and letters of another script in a word.

use encoding_rs::{Encoding, MACINTOSH, WINDOWS_1252};

use crate::text::{Span, run_length};

/// Cyrillic and Greek letters, and in the same order the Latin ones that they look like.
const LOOK_ALIKES: [&str; 2] = ["аеіјорсѕухАВЕІЈКМНОРСЅТХοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "aeijopcsyxABEIJKMHOPCSTXoABEZHIKMNOPTYX"];
/// How far to look for a sign that the characters are meant.
const REACH: usize = 80;

pub(crate) struct Garbled {
    pub span: Span,
    /// Absent if some of it is lost.
    pub meant: Option<String>,
}

/// The stretches such as `â€™`, which are one character's UTF-8 bytes, each read as a character of its own.
pub(crate) fn wrongly_decoded(text: &str) -> impl Iterator<Item = Garbled> {
    non_ascii_runs(text).filter_map(|span| {
        let run = span.of(text);
        // The encoders are slow to refuse what they lack, such as emoji and other scripts.
        if !run.starts_with(|c| matches!(c, ..'\u{370}' | '\u{2000}'..'\u{2300}' | char::REPLACEMENT_CHARACTER)) {
            return None;
        }
        let (before, after) = (span.before(text, REACH), span.after(text, REACH));
        let meant = [WINDOWS_1252, MACINTOSH].into_iter().find_map(|encoding| redecoded(run, encoding));
        let is_in_word = before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric);
        // The last byte of `”` has no character, and is often dropped.
        let is_damaged = run.contains("â€") || (run.contains(char::REPLACEMENT_CHARACTER) && is_in_word);
        // An entry about such a fault quotes it, or has the right text beside it.
        let is_quoted = before.ends_with(['"', '\'']) && after.starts_with(['"', '\'']);
        let is_explained = meant.as_deref().is_some_and(|meant| before.contains(meant) || after.contains(meant));
        ((meant.is_some() || is_damaged) && !is_quoted && !is_explained).then_some(Garbled { span, meant })
    })
}

fn redecoded(run: &str, encoding: &'static Encoding) -> Option<String> {
    let (bytes, _, is_lossy) = encoding.encode(run);
    let meant = String::from_utf8(bytes.into_owned()).ok().filter(|_| !is_lossy)?;
    // A letter before a quotation mark can be UTF-8 by chance, but then of one character that is seldom used.
    let is_usual = |c: char| matches!(c, '\u{a0}'..='\u{17f}' | '\u{2000}'..='\u{30ff}' | '\u{fe00}'..);
    (meant.chars().count() > 1 || meant.starts_with(is_usual)).then_some(meant)
}

/// The words in Latin letters that hold a Cyrillic or Greek letter of the same shape.
pub(crate) fn look_alikes(text: &str) -> impl Iterator<Item = Garbled> {
    let mut searched = 0;
    non_ascii_runs(text).filter_map(move |run| {
        if run.start() < searched {
            return None;
        }
        let letter = run.start() + run.of(text).find(|c| latin(c).is_some())?;
        let start = text[..letter].trim_end_matches(char::is_alphabetic).len();
        searched = text.len() - text[letter..].trim_start_matches(char::is_alphabetic).len();
        let span = Span::new(start, searched);
        // Text in those scripts puts its own endings on Latin names.
        let is_native = |c: char| is_greek_or_cyrillic(c) && latin(c).is_none();
        let is_in_native_text =
            span.before(text, REACH).contains(is_native) || span.after(text, REACH).contains(is_native);
        let meant: String = span.of(text).chars().map(|c| latin(c).unwrap_or(c)).collect();
        let is_latin = meant.is_ascii() && span.of(text).contains(|c: char| c.is_ascii());
        (is_latin && !is_in_native_text).then_some(Garbled { span, meant: Some(meant) })
    })
}

/// The Latin letter that `letter` looks like.
fn latin(letter: char) -> Option<char> {
    let mut pairs = is_greek_or_cyrillic(letter).then(|| LOOK_ALIKES[0].chars().zip(LOOK_ALIKES[1].chars()))?;
    pairs.find_map(|(other, latin)| (other == letter).then_some(latin))
}

fn is_greek_or_cyrillic(letter: char) -> bool {
    matches!(letter, '\u{370}'..='\u{52f}')
}

fn non_ascii_runs(text: &str) -> impl Iterator<Item = Span> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + Encoding::ascii_valid_up_to(&text.as_bytes()[end..]);
        end = start + run_length(&text[start..], |byte| !byte.is_ascii());
        (start < end).then(|| Span::new(start, end))
    })
}
