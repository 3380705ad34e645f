//! Decodes a file, and encodes it again byte for byte.

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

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
