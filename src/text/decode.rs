//! Decodes a file, encodes it again byte for byte, and compares one that cannot be decoded with its conversion.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{Lines, Position, Unit};

/// The largest file that is read.
pub(crate) const MAX_BYTES: usize = 64 << 20;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("the file is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("this is a binary file, or UTF-16 without a byte order mark")]
    Binary,
    #[error(
        "line {}, column {} is not valid {encoding}; retype that character, or convert the whole file from its \
         encoding to UTF-8, as `iconv -f WINDOWS-1252 -t UTF-8` does",
        at.line,
        at.column
    )]
    Malformed { at: Position, encoding: &'static str },
}

/// A file's text, without its byte order mark, and how it was stored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Source {
    pub text: String,
    /// The encoding that its byte order mark names. A file without one is UTF-8.
    marked_as: Option<&'static Encoding>,
}

impl Source {
    pub fn decode(bytes: &[u8]) -> Result<Self, DecodeError> {
        if bytes.len() > MAX_BYTES {
            return Err(DecodeError::TooLarge);
        }
        let marked_as = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let mut decoder = marked_as.unwrap_or(UTF_8).new_decoder_with_bom_removal();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.ok_or(DecodeError::TooLarge)?);
        let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
        if result != DecoderResult::InputEmpty {
            let at = Lines::new(&text, Unit::Character).position(text.len());
            let is_binary = decoder.encoding() == UTF_8 && bytes.contains(&0);
            let malformed = DecodeError::Malformed { at, encoding: decoder.encoding().name() };
            return Err(if is_binary { DecodeError::Binary } else { malformed });
        }
        if text.as_bytes().contains(&0) {
            return Err(DecodeError::Binary);
        }
        Ok(Self { text, marked_as })
    }

    /// Another text that is stored as this one is.
    pub fn with_text(&self, text: String) -> Self {
        Self { text, marked_as: self.marked_as }
    }

    /// What precedes the text in the file. Nothing in UTF-16, whose lines git and forges cannot patch.
    pub fn utf8_mark(&self) -> Option<&'static str> {
        self.marked_as.map_or(Some(""), |encoding| (encoding == UTF_8).then_some("\u{feff}"))
    }

    /// `text` stored as this file was.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.marked_as.is_some() { "\u{feff}" } else { "" };
        let units = mark.encode_utf16().chain(text.encode_utf16());
        match self.marked_as {
            Some(encoding) if encoding == UTF_16LE => units.flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => units.flat_map(u16::to_be_bytes).collect(),
            _ => [mark, text].concat().into_bytes(),
        }
    }
}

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
