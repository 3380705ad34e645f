//! TOML values that remember where they were written, so that every mistake can point into its file.
//!
//! serde's errors lose their place once a parameter from one file is put into a rule from another.

use std::fmt;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::source::{Clean, Encoding, Lines, Unit};
use crate::span::Span;
use crate::spelling::nearest;

pub(crate) type Result<T, E = SettingsError> = std::result::Result<T, E>;

#[derive(Debug)]
pub(crate) struct TomlFile {
    pub name: String,
    pub text: String,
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

/// A mistake in a configuration or in a rule. It displays as `file:line:column: message`.
#[derive(Clone, Debug)]
pub struct SettingsError {
    /// Absent for a mistake in a flag.
    pub(crate) place: Option<(Arc<TomlFile>, Span)>,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl SettingsError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { place: None, message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Names the valid choice nearest to `name`, or all of them if none is near and they are few.
    pub(crate) fn suggest<'c>(self, name: &str, choices: impl IntoIterator<Item = &'c str>) -> Self {
        let choices: Vec<_> = choices.into_iter().collect();
        match nearest(name, choices.iter().copied()) {
            Some(choice) => self.help(format!("did you mean `{choice}`?")),
            None if (1..=40).contains(&choices.len()) => {
                self.help(format!("expected one of `{}`", choices.join("`, `")))
            }
            None => self,
        }
    }
}

impl fmt::Display for SettingsError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((file, span)) = &self.place {
            let position = Lines::new(&file.text, Unit::Character).position(span.start);
            write!(formatter, "{}:{}:{}: ", file.name, position.line, position.column)?;
        }
        formatter.write_str(&self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(formatter, "; {help}"))
    }
}

impl std::error::Error for SettingsError {}

impl Data {
    /// Parses a file of the user's, which was stored in `encoding`.
    pub fn parse(name: impl Into<String>, text: &str, encoding: Encoding) -> Result<Self> {
        Self::parse_file(TomlFile { name: name.into(), text: Clean::new(text).0, is_built_in: false, encoding })
    }

    pub fn parse_built_in(name: impl Into<String>, text: &str) -> Result<Self> {
        Self::parse_file(TomlFile {
            name: name.into(),
            text: text.to_owned(),
            is_built_in: true,
            encoding: Encoding::Utf8,
        })
    }

    fn parse_file(file: TomlFile) -> Result<Self> {
        let file = Arc::new(file);
        let table = DeTable::parse(&file.text).map_err(|error| SettingsError {
            place: Some((Arc::clone(&file), Span::from(error.span().unwrap_or_default()).widened(&file.text))),
            ..SettingsError::new(error.message().trim_end())
        })?;
        Ok(Self::convert(Spanned::new(0..0, DeValue::Table(table.into_inner())), &file))
    }

    fn convert(value: Spanned<DeValue<'_>>, file: &Arc<TomlFile>) -> Self {
        let span = value.span().into();
        let shape = match value.into_inner() {
            DeValue::String(text) => Shape::Text(text.into_owned()),
            DeValue::Boolean(flag) => Shape::Flag(flag),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or(Shape::Other("a huge number"), Shape::Integer),
            DeValue::Array(values) => Shape::List(values.into_iter().map(|value| Self::convert(value, file)).collect()),
            DeValue::Table(table) => {
                let key =
                    |key: Spanned<_>| Self::convert(Spanned::new(key.span(), DeValue::String(key.into_inner())), file);
                let mut pairs: Vec<_> =
                    table.into_iter().map(|(name, value)| (key(name), Self::convert(value, file))).collect();
                pairs.sort_by_key(|(key, _)| key.span.start);
                Shape::Table(pairs)
            }
            DeValue::Float(_) => Shape::Other("a fraction"),
            DeValue::Datetime(_) => Shape::Other("a date"),
        };
        Self { shape, span, file: Arc::clone(file) }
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
