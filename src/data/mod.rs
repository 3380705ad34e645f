//! TOML values that remember where they were written, so that every mistake can point into its file.
//!
//! serde's errors lose their place once a parameter from one file is put into a rule from another.

mod error;
pub(crate) mod tokens;

pub use error::SettingsError;

use std::borrow::Cow;
use std::sync::Arc;

use crate::source::{Clean, Encoding};
use crate::span::Span;
use tokens::{Flat, Placed, Token};

pub(crate) type Result<T, E = SettingsError> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) struct TomlFile {
    pub name: String,
    pub text: Cow<'static, str>,
    pub is_built_in: bool,
    pub encoding: Encoding,
}

#[derive(Clone, Debug)]
pub(crate) struct Data {
    pub shape: Shape,
    pub span: Span,
    pub file: Arc<TomlFile>,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Text(String),
    Integer(i64),
    Flag(bool),
    List(Vec<Data>),
    /// Keys, which are text, with their values, in the order written.
    Table(Vec<(Data, Data)>),
    Other(&'static str),
}

impl Data {
    /// Parses a file of the user's, which was stored in `encoding`.
    pub fn parse(name: impl Into<String>, text: &str, encoding: Encoding) -> Result<Self> {
        let file =
            Arc::new(TomlFile { name: name.into(), text: Clean::new(text).0.into(), is_built_in: false, encoding });
        let flat = Flat::parse(&file.text).map_err(|error| SettingsError {
            place: Some((Arc::clone(&file), Span::from(error.span().unwrap_or_default()).widened(&file.text))),
            ..SettingsError::new(error.message().trim_end())
        })?;
        Ok(Self::take(&mut flat.tokens.iter(), &mut flat.strings.as_str(), &file))
    }

    /// A file that was parsed at build time, into `tokens` and `strings`.
    pub fn built_in(name: String, text: &'static str, tokens: &[Placed], mut strings: &str) -> Self {
        let file = TomlFile { name, text: text.into(), is_built_in: true, encoding: Encoding::Utf8 };
        Self::take(&mut tokens.iter(), &mut strings, &Arc::new(file))
    }

    /// A table without keys.
    pub fn empty() -> Self {
        Self::built_in(String::new(), "", &[], "")
    }

    /// Takes one value off the front of `tokens` and `strings`.
    fn take(tokens: &mut std::slice::Iter<'_, Placed>, strings: &mut &str, file: &Arc<TomlFile>) -> Self {
        let &(token, start, end) = tokens.next().unwrap_or(&(Token::Table(0), 0, 0));
        let mut next = || Self::take(tokens, strings, file);
        let shape = match token {
            Token::List(length) => Shape::List((0..length).map(|_| next()).collect()),
            Token::Table(length) => Shape::Table((0..length).map(|_| (next(), next())).collect()),
            Token::Text(length) => {
                let (text, rest) = strings.split_at_checked(length).unwrap_or_default();
                *strings = rest;
                Shape::Text(text.to_owned())
            }
            Token::Integer(number) => Shape::Integer(number),
            Token::Flag(flag) => Shape::Flag(flag),
            Token::Other(name) => Shape::Other(name),
        };
        Self { shape, span: Span::new(start, end), file: Arc::clone(file) }
    }

    pub fn error(&self, message: impl Into<String>) -> SettingsError {
        SettingsError { place: Some((Arc::clone(&self.file), self.span)), ..SettingsError::new(message) }
    }

    pub fn mistyped(&self, expected: &str) -> SettingsError {
        self.error(format!("expected {expected}, found {}", self.type_name()))
    }

    pub fn type_name(&self) -> &'static str {
        match self.shape {
            Shape::Text(_) => "a string",
            Shape::Integer(_) => "a number",
            Shape::Flag(_) => "true or false",
            Shape::List(_) => "a list",
            Shape::Table(_) => "a table",
            Shape::Other(name) => name,
        }
    }

    /// The value as its file spells it.
    pub fn written(&self) -> &str {
        self.span.of(&self.file.text)
    }

    pub fn text(&self) -> Result<&str> {
        if let Shape::Text(text) = &self.shape { Ok(text) } else { Err(self.mistyped("a string")) }
    }

    pub fn string(&self) -> Result<String> {
        self.text().map(str::to_owned)
    }

    pub fn flag(&self) -> Result<bool> {
        if let Shape::Flag(flag) = self.shape { Ok(flag) } else { Err(self.mistyped("true or false")) }
    }

    pub fn number(&self, allowed: std::ops::RangeInclusive<usize>) -> Result<usize> {
        let Shape::Integer(number) = self.shape else { return Err(self.mistyped("a number")) };
        let number = usize::try_from(number).ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| self.error(format!("expected a number from {} to {}", allowed.start(), allowed.end())))
    }

    pub fn list(&self) -> Result<&[Self]> {
        if let Shape::List(values) = &self.shape { Ok(values) } else { Err(self.mistyped("a list")) }
    }

    /// The elements of a list, or else the value alone.
    pub fn one_or_more(&self) -> &[Self] {
        if let Shape::List(values) = &self.shape { values } else { std::slice::from_ref(self) }
    }

    pub fn strings(&self) -> Result<Vec<String>> {
        self.list()?.iter().map(Self::string).collect()
    }

    pub fn pairs(&self) -> Result<&[(Self, Self)]> {
        if let Shape::Table(pairs) = &self.shape { Ok(pairs) } else { Err(self.mistyped("a table")) }
    }

    /// The value that this string names among `choices`. `what` says what they are, for the error.
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T> {
        let name = self.text()?;
        let found = choices.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
        found.ok_or_else(|| self.unknown(what, name, choices.iter().map(|&(known, _)| known)))
    }

    pub fn unknown<'c>(&self, what: &str, name: &str, choices: impl IntoIterator<Item = &'c str>) -> SettingsError {
        self.error(format!("unknown {what} `{name}`")).suggest(name, choices)
    }

    /// Fails unless this is a table with none but the `known` keys.
    pub fn expect_keys(&self, known: &[&str]) -> Result<&Self> {
        for (key, _) in self.pairs()? {
            let name = key.text()?;
            if !known.contains(&name) {
                return Err(key.unknown("key", name, known.iter().copied()));
            }
        }
        Ok(self)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Shape::Table(pairs) = &self.shape else { return None };
        pairs.iter().find(|(name, _)| matches!(&name.shape, Shape::Text(name) if name == key)).map(|(_, value)| value)
    }

    pub fn require(&self, key: &str) -> Result<&Self> {
        self.get(key).ok_or_else(|| self.error(format!("the key `{key}` is missing")))
    }

    /// Reads the value of `key`, if it is there.
    pub fn optional<'d, T>(&'d self, key: &str, read: impl FnOnce(&'d Self) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Reads each element of the list at `key`, if it is there.
    pub fn each<'d, T>(&'d self, key: &str, read: impl FnMut(&'d Self) -> Result<T>) -> Result<Vec<T>> {
        self.optional(key, Self::list)?.unwrap_or_default().iter().map(read).collect()
    }
}
