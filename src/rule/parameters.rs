//! Parameters: the values in a rule that a configuration can replace.

use super::key::{Key, Shape, expect_keys, key};
use crate::text::toml::{Result, SettingsError, TomlValue, ValueKind};

pub(super) const PARAMETER_KEYS: &[Key] = &[
    key("default", Shape::Any, "Its value, unless a configuration gives another of the same type."),
    key("about", Shape::Text, "What it means."),
];

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub name: String,
    pub about: String,
    pub default: TomlValue,
}

impl Parameter {
    /// Reads the `params` of `owner`.
    pub(super) fn read_all(owner: &TomlValue) -> Result<Vec<Self>> {
        let read = |(name, value): &(TomlValue, TomlValue)| {
            expect_keys(value, &[PARAMETER_KEYS])?;
            let about = value.optional("about", TomlValue::string)?.unwrap_or_default();
            Ok(Self { name: name.string()?, about, default: value.require("default")?.clone() })
        };
        owner.optional("params", TomlValue::pairs)?.unwrap_or_default().iter().map(read).collect()
    }
}

/// The values that the parameters of one rule have.
pub(super) struct Arguments<'a> {
    pub rule: &'a str,
    pub declared: Vec<&'a Parameter>,
    /// Later ones win.
    pub configured: &'a [(String, TomlValue)],
}

impl Arguments<'_> {
    /// `place` is where `name` is written.
    pub fn get(&self, name: &str, place: &TomlValue) -> Result<&TomlValue> {
        let declared = self.declared.iter().find(|it| it.name == name).ok_or_else(|| self.unknown(name, place))?;
        Ok(self.configured.iter().rev().find(|(key, _)| key == name).map_or(&declared.default, |(_, value)| value))
    }

    fn unknown(&self, name: &str, place: &TomlValue) -> SettingsError {
        let error = place.error(format!("the rule `{}` has no parameter `{name}`", self.rule));
        error.suggest(name, self.declared.iter().map(|parameter| parameter.name.as_str()))
    }

    /// Replaces each string in `data` that is exactly `"{params.name}"` with that parameter.
    pub fn fill(&self, data: &mut TomlValue) -> Result<()> {
        match &mut data.kind {
            ValueKind::List(values) => values.iter_mut().try_for_each(|value| self.fill(value)),
            ValueKind::Table(pairs) => pairs.iter_mut().try_for_each(|(_, value)| self.fill(value)),
            _ => {
                if let Some(value) = self.named_by(data)? {
                    *data = value.clone();
                }
                Ok(())
            }
        }
    }

    /// The parameter, if `data` is such a string.
    pub fn named_by(&self, data: &TomlValue) -> Result<Option<&TomlValue>> {
        let name = data.as_str().and_then(|text| text.strip_prefix("{params.")?.strip_suffix('}'));
        name.filter(|name| !name.contains('}')).map(|name| self.get(name, data)).transpose()
    }

    /// The parameter as a part of a sentence.
    pub fn text(&self, name: &str, place: &TomlValue) -> Result<String> {
        let shown = |value: &TomlValue| value.text().unwrap_or_else(|_| value.written()).to_owned();
        Ok(self.get(name, place)?.one_or_more().iter().map(shown).collect::<Vec<_>>().join(", "))
    }
}
