//! TOML as a flat list. The build script shares this file, so that the built-in rules are not parsed on every run.

use std::ops::Range;

use toml::de::{DeTable, DeValue, Error};

/// A value. Its `Debug` form is its Rust source.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Token {
    /// The next so many bytes of the strings.
    Text(usize),
    Integer(i64),
    Flag(bool),
    /// So many values follow.
    List(usize),
    /// So many keys follow, in the order written, each with its value after it.
    Table(usize),
    /// A type that no setting has, by the name that an error gives it.
    Other(&'static str),
}

/// A token, with where it starts and ends in its file.
pub(crate) type Placed = (Token, usize, usize);

#[derive(Default)]
pub(crate) struct Flat {
    pub tokens: Vec<Placed>,
    pub strings: String,
}

impl Flat {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut flat = Self::default();
        flat.add(&DeValue::Table(DeTable::parse(text)?.into_inner()), 0..0);
        Ok(flat)
    }

    fn add(&mut self, value: &DeValue<'_>, place: Range<usize>) {
        let mut push = |token| self.tokens.push((token, place.start, place.end));
        match value {
            DeValue::String(text) => self.add_text(text, place),
            DeValue::Boolean(flag) => push(Token::Flag(*flag)),
            DeValue::Integer(number) => push(
                i64::from_str_radix(number.as_str(), number.radix())
                    .map_or(Token::Other("a huge number"), Token::Integer),
            ),
            DeValue::Float(_) => push(Token::Other("a fraction")),
            DeValue::Datetime(_) => push(Token::Other("a date")),
            DeValue::Array(values) => {
                push(Token::List(values.len()));
                values.iter().for_each(|value| self.add(value.get_ref(), value.span()));
            }
            DeValue::Table(table) => {
                push(Token::Table(table.len()));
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
        self.tokens.push((Token::Text(text.len()), place.start, place.end));
        self.strings.push_str(text);
    }
}
