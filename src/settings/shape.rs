//! Reads the keys of `[convention]` that pin the shape of an entry.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::pattern::Pattern;
use crate::changelog::{Backticks, Layout, Pin, StopPlace, Tense};
use crate::text::toml::parsed;

/// A value of a pin, as a configuration writes it.
pub(super) trait PinValue: Clone + 'static {
    const NAMED: &'static [(&'static str, Self)];
}

impl PinValue for &'static str {
    const NAMED: &'static [(&'static str, Self)] = &[("-", "-"), ("*", "*"), ("+", "+")];
}

impl PinValue for bool {
    const NAMED: &'static [(&'static str, Self)] = &[("required", true), ("forbidden", false)];
}

impl PinValue for Tense {
    const NAMED: &'static [(&'static str, Self)] = &[
        (Self::Imperative.name(), Self::Imperative),
        (Self::Present.name(), Self::Present),
        (Self::Past.name(), Self::Past),
    ];
}

impl PinValue for StopPlace {
    const NAMED: &'static [(&'static str, Self)] = &[
        ("required", Self::Either),
        ("after-wording", Self::AfterWording),
        ("at-end", Self::AtEnd),
        ("forbidden", Self::Nowhere),
    ];
}

/// The values that every pin has, or else what `read` makes of `text`.
fn pin<T>(text: &str, read: impl FnOnce() -> Result<T, String>) -> Result<Pin<T>, String> {
    match text {
        "learn" => Ok(Pin::Learn),
        "optional" => Ok(Pin::Optional),
        _ => read().map(Pin::To),
    }
}

pub(super) struct NamedPin<T>(pub Pin<T>);

impl<T: PinValue> NamedPin<T> {
    fn names() -> Vec<&'static str> {
        T::NAMED.iter().map(|(name, _)| *name).chain(["optional", "learn"]).collect()
    }
}

impl<'de, T: PinValue> Deserialize<'de> for NamedPin<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = || format!("expected one of `{}`", Self::names().join("`, `"));
        let named = |text: &str| T::NAMED.iter().find(|(name, _)| *name == text).map(|(_, value)| value.clone());
        parsed(deserializer, |text| pin(text, || named(text).ok_or_else(expected)).map(Self))
    }
}

#[cfg(test)]
impl<T: PinValue> schemars::JsonSchema for NamedPin<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        Self::names().concat().into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "enum": Self::names() })
    }
}

#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
pub(super) struct LayoutPin(pub Pin<Layout>);

impl<'de> Deserialize<'de> for LayoutPin {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = |form: &str| {
            if form.ends_with('.') || form.contains("{wording}.") {
                return Err("leave the full stop out of the layout, and pin it with `full-stop`".into());
            }
            Layout::from_form(form).ok_or("expected a form such as `{wording} ({link}) by {author}`".into())
        };
        parsed(deserializer, |text| pin(text, || read(text)).map(Self))
    }
}

#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(with = "serde_json::Value", extend("anyOf" = [
    { "enum": ["required", "optional", "learn"] },
    { "type": "array", "items": { "type": "string" } },
])))]
pub(super) struct BackticksPin(pub Pin<Backticks>);

impl<'de> Deserialize<'de> for BackticksPin {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BackticksVisitor).map(Self)
    }
}

struct BackticksVisitor;

impl<'de> Visitor<'de> for BackticksVisitor {
    type Value = Pin<Backticks>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("`required`, `optional`, `learn` or a list of patterns")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        let all = || (text == "required").then_some(Backticks::AllCode).ok_or_else(String::new);
        pin(text, all).map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let patterns = std::iter::from_fn(|| list.next_element().transpose()).map(|it| it.map(|Pattern(regex)| regex));
        Ok(Pin::To(Backticks::Matching(patterns.collect::<Result<_, _>>()?)))
    }
}
