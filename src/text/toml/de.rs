//! Reads values into serde's types. A mistake points at the innermost value that it concerns.

use std::fmt::Display;

use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;

use super::error::{Result, SettingsError};
use super::value::{TomlValue, ValueKind};

impl TomlValue {
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        self.placed(T::deserialize(self))
    }

    /// Reads the keys that the struct `T` has, from a table that it shares with others.
    pub fn pick<T: DeserializeOwned>(&self) -> Result<T> {
        let keys = keys_of::<T>();
        let own = self.pairs()?.iter().filter(|(key, _)| key.as_str().is_some_and(|key| keys.contains(&key)));
        Self { kind: ValueKind::Table(own.cloned().collect()), span: self.span, file: self.file.clone() }.deserialize()
    }

    fn placed<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| error.or_at(&self.file, self.span))
    }
}

/// The keys of the struct `T`, which serde names when it asks for one.
pub(crate) fn keys_of<T: DeserializeOwned>() -> &'static [&'static str] {
    let mut keys = &[][..];
    _ = T::deserialize(KeyProbe(&mut keys));
    keys
}

/// A string that `parse` accepts. Unlike `try_from`, this fails while the string's place is still known.
pub(crate) fn parsed<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    struct Parser<F>(F);

    impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Parser<F> {
        type Value = T;

        fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            formatter.write_str("a string")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
            self.0(text).map_err(E::custom)
        }
    }

    deserializer.deserialize_string(Parser(parse))
}

impl de::Error for SettingsError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown value `{name}`")).suggest(name, known.iter().copied())
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(format!("unknown key `{name}`")).suggest(name, known.iter().copied())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(format!("the key `{name}` is missing"))
    }

    fn invalid_type(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::new(format!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }
}

impl<'de> IntoDeserializer<'de, SettingsError> for &TomlValue {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Methods that ask for one type. `$expect` fails in this program's own words if the value has another.
macro_rules! expecting {
    ($($method:ident => $expect:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.$expect()?;
            self.deserialize_any(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for &TomlValue {
    type Error = SettingsError;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(match &self.kind {
            ValueKind::String(text) => visitor.visit_str(text),
            ValueKind::Integer(number) => visitor.visit_i64(*number),
            ValueKind::Bool(flag) => visitor.visit_bool(*flag),
            ValueKind::List(values) => visitor.visit_seq(SeqDeserializer::new(values.iter())),
            ValueKind::Table(pairs) => visitor.visit_map(MapDeserializer::new(pairs.iter().map(|it| (&it.0, &it.1)))),
            ValueKind::Other(name) => Err(de::Error::invalid_type(de::Unexpected::Other(name), &visitor)),
        })
    }

    expecting!(deserialize_string => text, deserialize_bool => bool, deserialize_seq => list, deserialize_map => pairs);

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.placed(visitor.visit_some(self))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.placed(visitor.visit_newtype_struct(self))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        self.placed(visitor.visit_enum(StrDeserializer::new(self.text()?)))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier
    }
}

struct KeyProbe<'k>(&'k mut &'static [&'static str]);

impl<'de> Deserializer<'de> for KeyProbe<'_> {
    type Error = SettingsError;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        Err(SettingsError::new(""))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, keys: &'static [&str], visitor: V) -> Result<V::Value> {
        *self.0 = keys;
        self.deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
