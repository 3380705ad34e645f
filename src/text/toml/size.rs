//! The limit on what a TOML file may hold.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// In units of about 200 bytes of memory. A baseline with the most findings that a file can have is within it.
const MOST_WEIGHT: usize = 3_000_000;
const TABLE_WEIGHT: usize = 5;

pub(super) fn is_light(text: &str) -> bool {
    let weight = |kind| match kind {
        TokenKind::Dot | TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => TABLE_WEIGHT,
        TokenKind::Equals | TokenKind::Newline | TokenKind::Comma => 1,
        _ => 0,
    };
    text.len() < MOST_WEIGHT / TABLE_WEIGHT
        || Source::new(text).lex().map(|token| weight(token.kind())).sum::<usize>() <= MOST_WEIGHT
}
