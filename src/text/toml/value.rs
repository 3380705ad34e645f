//! A TOML value with its place, and the ways to read one.

use std::borrow::Cow;
use std::sync::Arc;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::error::{Result, SettingsError, TomlFile};
use super::tokens::{Flat, Placed, Token};
use crate::text::{OffsetMap, Span};

#[derive(Clone, Debug)]
pub(crate) struct TomlValue {
    pub kind: ValueKind,
    pub span: Span,
    pub file: Arc<TomlFile>,
}

#[derive(Clone, Debug)]
pub(crate) enum ValueKind {
    String(Cow<'static, str>),
    Integer(i64),
    Bool(bool),
    List(Vec<TomlValue>),
    /// Keys, which are text, with their values, in the order written.
    Table(Vec<(TomlValue, TomlValue)>),
    Other(&'static str),
}

impl TomlValue {
    /// Parses a file of the user's.
    pub fn parse(name: impl Into<String>, text: &str) -> Result<Self> {
        let name = name.into();
        expect_light(&name, text)?;
        Self::read(TomlFile { name, text: OffsetMap::new(text).0.into(), is_built_in: false })
    }

    /// Parses the whole of its file anew.
    pub fn reread(&self) -> Result<Self> {
        Self::read(TomlFile::clone(&self.file))
    }

    fn read(file: TomlFile) -> Result<Self> {
        let file = Arc::new(file);
        let flat = Flat::parse(&file.text, &[]).map_err(|error| SettingsError {
            place: Some((Arc::clone(&file), Span::from(error.span().unwrap_or_default()).widened(&file.text))),
            ..SettingsError::new(error.message().trim_end())
        })?;
        Ok(Self::take(&mut flat.tokens.iter(), &mut flat.strings.as_str(), |text| text.to_owned().into(), &file))
    }

    /// A file that was parsed at build time, into `tokens` and `strings`.
    pub fn built_in(name: &str, text: &'static str, tokens: &[Placed], mut strings: &'static str) -> Self {
        let file = TomlFile { name: name.into(), text: text.into(), is_built_in: true };
        Self::take(&mut tokens.iter(), &mut strings, Cow::Borrowed, &Arc::new(file))
    }

    /// A table without keys.
    pub fn empty() -> Self {
        Self::built_in("", "", &[], "")
    }

    /// Takes one value off the front of `tokens` and `strings`.
    fn take<'s>(
        tokens: &mut std::slice::Iter<'_, Placed>,
        strings: &mut &'s str,
        keep: fn(&'s str) -> Cow<'static, str>,
        file: &Arc<TomlFile>,
    ) -> Self {
        let &(token, start, end) = tokens.next().unwrap_or(&(Token::Table(0), 0, 0));
        let mut next = || Self::take(tokens, strings, keep, file);
        let kind = match token {
            Token::List(length) => ValueKind::List((0..length).map(|_| next()).collect()),
            Token::Table(length) => ValueKind::Table((0..length).map(|_| (next(), next())).collect()),
            Token::Text(length) => {
                let (text, rest) = strings.split_at_checked(length as usize).unwrap_or_default();
                *strings = rest;
                ValueKind::String(keep(text))
            }
            Token::Integer(number) => ValueKind::Integer(number),
            Token::Flag(flag) => ValueKind::Bool(flag),
            Token::HugeNumber => ValueKind::Other("a huge number"),
            Token::Fraction => ValueKind::Other("a fraction"),
            Token::Date => ValueKind::Other("a date"),
        };
        Self { kind, span: Span::new(start as usize, end as usize), file: Arc::clone(file) }
    }

    pub fn error(&self, message: impl Into<String>) -> SettingsError {
        SettingsError { place: Some((Arc::clone(&self.file), self.span)), ..SettingsError::new(message) }
    }

    pub fn mistyped(&self, expected: &str) -> SettingsError {
        self.error(format!("expected {expected}, found {}", self.type_name()))
    }

    pub fn type_name(&self) -> &'static str {
        match self.kind {
            ValueKind::String(_) => "a string",
            ValueKind::Integer(_) => "a number",
            ValueKind::Bool(_) => "true or false",
            ValueKind::List(_) => "a list",
            ValueKind::Table(_) => "a table",
            ValueKind::Other(name) => name,
        }
    }

    /// The value as its file spells it.
    pub fn written(&self) -> &str {
        self.span.of(&self.file.text)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let ValueKind::String(text) = &self.kind { Some(text) } else { None }
    }

    pub fn text(&self) -> Result<&str> {
        self.as_str().ok_or_else(|| self.mistyped("a string"))
    }

    pub fn string(&self) -> Result<String> {
        self.text().map(str::to_owned)
    }

    pub fn bool(&self) -> Result<bool> {
        if let ValueKind::Bool(flag) = self.kind { Ok(flag) } else { Err(self.mistyped("true or false")) }
    }

    pub fn number(&self, allowed: std::ops::RangeInclusive<usize>) -> Result<usize> {
        let ValueKind::Integer(number) = self.kind else { return Err(self.mistyped("a number")) };
        let number = usize::try_from(number).ok().filter(|number| allowed.contains(number));
        number.ok_or_else(|| self.error(format!("expected a number from {} to {}", allowed.start(), allowed.end())))
    }

    pub fn list(&self) -> Result<&[Self]> {
        if let ValueKind::List(values) = &self.kind { Ok(values) } else { Err(self.mistyped("a list")) }
    }

    /// The elements of a list, or else the value alone.
    pub fn one_or_more(&self) -> &[Self] {
        if let ValueKind::List(values) = &self.kind { values } else { std::slice::from_ref(self) }
    }

    pub fn strings(&self) -> Result<Vec<String>> {
        self.list()?.iter().map(Self::string).collect()
    }

    pub fn pairs(&self) -> Result<&[(Self, Self)]> {
        if let ValueKind::Table(pairs) = &self.kind { Ok(pairs) } else { Err(self.mistyped("a table")) }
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
        let ValueKind::Table(pairs) = &self.kind else { return None };
        pairs
            .iter()
            .find(|(name, _)| matches!(&name.kind, ValueKind::String(name) if **name == *key))
            .map(|(_, value)| value)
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
