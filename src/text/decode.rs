//! Decodes a file, and encodes it again byte for byte.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The largest file that is read.
pub(crate) const MAX_BYTES: usize = 64 << 20;

const UTF_8_BOM: &[u8] = b"\xEF\xBB\xBF";
const UTF_16LE_BOM: &[u8] = b"\xFF\xFE";
const UTF_16BE_BOM: &[u8] = b"\xFE\xFF";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    /// What is assumed of bytes that are not UTF-8.
    Windows1252,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("the file is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("this is a binary file, or UTF-16 without a byte order mark")]
    Binary,
    #[error("the file starts as UTF-16 but is not valid UTF-16")]
    BrokenUtf16,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the fixed text has a character that Windows-1252, the file's encoding, lacks")]
pub(crate) struct EncodeError;

/// A file's text, without its byte order mark, and how it was stored.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub text: String,
    pub encoding: Encoding,
    bom: &'static [u8],
}

impl Source {
    pub fn decode(mut bytes: Vec<u8>) -> Result<Self, DecodeError> {
        if bytes.len() > MAX_BYTES {
            return Err(DecodeError::TooLarge);
        }
        let bom = [UTF_8_BOM, UTF_16LE_BOM, UTF_16BE_BOM].into_iter().find(|bom| bytes.starts_with(bom));
        let bom = bom.unwrap_or_default();
        bytes.drain(..bom.len());
        let (text, encoding) = match bom {
            UTF_16LE_BOM => (decode_utf16(UTF_16LE, &bytes)?, Encoding::Utf16Le),
            UTF_16BE_BOM => (decode_utf16(UTF_16BE, &bytes)?, Encoding::Utf16Be),
            _ => match String::from_utf8(bytes) {
                Ok(text) => (text, Encoding::Utf8),
                Err(error) => {
                    (WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned(), Encoding::Windows1252)
                }
            },
        };
        if memchr::memchr(0, text.as_bytes()).is_some() {
            return Err(DecodeError::Binary);
        }
        Ok(Self { text, encoding, bom })
    }

    /// `text` stored as this file was.
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, EncodeError> {
        let mut bytes = self.bom.to_vec();
        match self.encoding {
            Encoding::Utf8 => bytes.extend(text.as_bytes()),
            Encoding::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Encoding::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Encoding::Windows1252 => match WINDOWS_1252.encode(text) {
                (encoded, _, false) => bytes.extend(encoded.iter()),
                (_, _, true) => return Err(EncodeError),
            },
        }
        Ok(bytes)
    }
}

fn decode_utf16(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> Result<String, DecodeError> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(Into::into).ok_or(DecodeError::BrokenUtf16)
}
