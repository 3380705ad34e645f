//! TOML as a flat list. The build script shares this file, so that the built-in rules are not parsed on every run:
//! that would add half to the instructions of a run on a small file.

use std::ops::Range;

use toml::de::{DeTable, DeValue, Error};

/// A value. Its `Debug` form is its Rust source.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Token {
    /// The next so many bytes of the strings.
    Text(u32),
    Integer(i64),
    Flag(bool),
    /// So many values follow.
    List(u32),
    /// So many keys follow, in the order written, each with its value after it.
    Table(u32),
    /// The types that no setting has.
    HugeNumber,
    Fraction,
    Date,
}

/// A token, with where it starts and ends in its file.
pub(crate) type Placed = (Token, u32, u32);

#[derive(Default)]
pub(crate) struct Flat {
    pub tokens: Vec<Placed>,
    pub strings: String,
}

impl Flat {
    /// Leaves out the top-level keys in `skipped`.
    pub fn parse(text: &str, skipped: &[&str]) -> Result<Self, Error> {
        let (mut flat, mut table) = (Self::default(), DeTable::parse(text)?.into_inner());
        skipped.iter().for_each(|&key| _ = table.remove(key));
        flat.add(&DeValue::Table(table), 0..0);
        Ok(flat)
    }

    fn add(&mut self, value: &DeValue<'_>, place: Range<usize>) {
        let mut push = |token| self.tokens.push((token, narrow(place.start), narrow(place.end)));
        match value {
            DeValue::String(text) => self.add_text(text, place),
            DeValue::Boolean(flag) => push(Token::Flag(*flag)),
            DeValue::Integer(number) => {
                push(i64::from_str_radix(number.as_str(), number.radix()).map_or(Token::HugeNumber, Token::Integer))
            }
            DeValue::Float(_) => push(Token::Fraction),
            DeValue::Datetime(_) => push(Token::Date),
            DeValue::Array(values) => {
                push(Token::List(narrow(values.len())));
                values.iter().for_each(|value| self.add(value.get_ref(), value.span()));
            }
            DeValue::Table(table) => {
                push(Token::Table(narrow(table.len())));
                let mut pairs: Vec<_> = table.iter().collect();
                pairs.sort_by_key(|(key, _)| key.span().start);
                for (key, value) in pairs {
                    self.add_text(key.get_ref(), key.span());
                    self.add(value.get_ref(), value.span());
                }
            }
        }
    }

    fn add_text(&mut self, text: &str, place: Range<usize>) {
        self.tokens.push((Token::Text(narrow(text.len())), narrow(place.start), narrow(place.end)));
        self.strings.push_str(text);
    }
}

/// Every run reads the built-in tokens from the disk, so they are kept small. The limit on a file keeps numbers in range.
fn narrow(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
