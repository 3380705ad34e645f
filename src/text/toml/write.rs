//! Writes TOML strings.

use toml_writer::{ToTomlValue, TomlStringBuilder};

use crate::text::escape::printable;

/// A TOML string on one line, with escapes for whatever a reviewer could not see.
pub(crate) fn quoted(text: &str) -> String {
    let is_hidden =
        |c: char| !c.is_ascii() && (c.is_whitespace() || printable(c.encode_utf8(&mut [0; 4])).contains('\u{fffd}'));
    let mut quoted = String::new();
    for character in TomlStringBuilder::new(text).as_basic().to_toml_value().chars() {
        if is_hidden(character) {
            quoted += &format!("\\u{:04X}", u32::from(character));
        } else {
            quoted.push(character);
        }
    }
    quoted
}
