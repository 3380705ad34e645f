//! The limit on what a TOML file may hold.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::error::{Result, SettingsError};

/// In units of about 200 bytes of memory. A baseline with the most findings that a file can have is within it.
const MOST_WEIGHT: usize = 3_100_000;
const TABLE_WEIGHT: usize = 5;

/// `name` is what an error calls the file.
pub(crate) fn expect_light(name: &str, text: &str) -> Result<()> {
    let weight = |kind| match kind {
        TokenKind::Dot | TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => TABLE_WEIGHT,
        TokenKind::Equals | TokenKind::Newline | TokenKind::Comma => 1,
        _ => 0,
    };
    let total = || Source::new(text).lex().map(|token| weight(token.kind())).sum::<usize>();
    if text.len() < MOST_WEIGHT / TABLE_WEIGHT || total() <= MOST_WEIGHT {
        return Ok(());
    }
    Err(SettingsError::new(format!("{name}: it has more keys and tables than the limit on memory allows")))
}
