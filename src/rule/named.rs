//! What rules refer to by name: their parameters, and the conditions of `rules/conditions.toml` and of `[conditions]`.

use std::sync::{Arc, LazyLock};

use super::key::{Key, Shape, expect_keys, key};
use crate::embedded::Embedded;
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

/// The keys that hold a condition, in a check and in its `has`.
pub(crate) const CONDITION_KEYS: [&str; 7] =
    ["when", "unless", "report-when", "report-unless", "note-when", "note-unless", "safe-when"];

#[derive(Clone)]
pub(crate) struct NamedCondition {
    pub name: String,
    #[cfg_attr(not(test), expect(dead_code, reason = "only the generated manual shows it"))]
    pub about: String,
    /// Tables of tests, of which one must hold.
    alternatives: Vec<TomlValue>,
}

#[derive(Clone)]
pub(crate) struct NamedConditions(Vec<NamedCondition>);

struct BuiltIn {
    conditions: Arc<NamedConditions>,
    /// Those of each condition, in the same order.
    parameters: Vec<Vec<Parameter>>,
}

fn built_in() -> Result<&'static BuiltIn> {
    static BUILT_IN: LazyLock<Result<BuiltIn>> = LazyLock::new(|| {
        let file = Embedded::find("", "conditions").map_or_else(TomlValue::empty, Embedded::data);
        let mut conditions = NamedConditions(Vec::new());
        conditions.apply_keys(&file, &["about", "when", "params"])?;
        let parameters = file.pairs()?.iter().map(|(_, table)| Parameter::read_all(table)).collect::<Result<_>>()?;
        Ok(BuiltIn { conditions: Arc::new(conditions), parameters })
    });
    BUILT_IN.as_ref().map_err(Clone::clone)
}

/// The parameters of all the built-in conditions.
pub(super) fn shared_parameters<'p>() -> impl Iterator<Item = &'p Parameter> {
    built_in().into_iter().flat_map(|it| it.parameters.iter().flatten())
}

/// The parameters of the built-in conditions that `checks` name. They count as the rule's own.
pub(super) fn inherited_parameters<'c>(checks: impl Iterator<Item = &'c TomlValue>) -> Vec<&'static Parameter> {
    let tables = checks.flat_map(|check| [check].into_iter().chain(check.get("has")));
    let values = tables.flat_map(|table| match &table.kind {
        ValueKind::Table(pairs) => pairs.as_slice(),
        _ => &[],
    });
    let names: Vec<_> = values.flat_map(|(_, value)| value.one_or_more()).filter_map(TomlValue::as_str).collect();
    let all = built_in().into_iter().flat_map(|it| it.conditions.0.iter().zip(&it.parameters));
    all.filter(|(condition, _)| names.contains(&condition.name.as_str())).flat_map(|(_, it)| it).collect()
}

impl NamedConditions {
    pub fn built_in() -> Result<Arc<Self>> {
        built_in().map(|built_in| Arc::clone(&built_in.conditions))
    }

    pub fn iter(&self) -> impl Iterator<Item = &NamedCondition> {
        self.0.iter()
    }

    /// Lays a `[conditions]` table over these: `when` defines or replaces a condition, and `extend` adds to it.
    pub fn apply(&mut self, table: &TomlValue) -> Result<()> {
        self.apply_keys(table, &["about", "when", "extend"])
    }

    fn apply_keys(&mut self, table: &TomlValue, keys: &[&str]) -> Result<()> {
        for (name, definition) in table.pairs()? {
            if let Some(when) = definition.expect_keys(keys)?.get("when") {
                let name = name.string()?;
                let about = definition.optional("about", TomlValue::string)?.unwrap_or_default();
                self.0.retain(|known| known.name != name);
                self.0.push(NamedCondition { name, about, alternatives: tables(when)? });
            }
            let index = self.position(name)?;
            self.0[index].alternatives.extend(definition.optional("extend", tables)?.unwrap_or_default());
        }
        Ok(())
    }

    /// Puts the alternatives of each named condition in the place of its name.
    pub(super) fn expand(&self, check: &mut TomlValue, arguments: &Arguments<'_>) -> Result<()> {
        let ValueKind::Table(pairs) = &mut check.kind else { return Ok(()) };
        for (key, value) in pairs {
            let has_name = || value.one_or_more().iter().any(|it| it.as_str().is_some());
            if CONDITION_KEYS.contains(&key.text()?) && has_name() {
                value.kind = ValueKind::List(self.alternatives(value, arguments)?);
            } else if key.text()? == "has" {
                self.expand(value, arguments)?;
            }
        }
        Ok(())
    }

    fn alternatives(&self, condition: &TomlValue, arguments: &Arguments<'_>) -> Result<Vec<TomlValue>> {
        let mut all = Vec::new();
        for member in condition.one_or_more() {
            if member.as_str().is_none() {
                all.push(member.clone());
                continue;
            }
            for mut alternative in self.0[self.position(member)?].alternatives.iter().cloned() {
                arguments.fill(&mut alternative)?;
                all.push(alternative);
            }
        }
        Ok(all)
    }

    fn position(&self, place: &TomlValue) -> Result<usize> {
        let name = place.text()?;
        let found = self.iter().position(|known| known.name == name);
        found.ok_or_else(|| place.unknown("condition", name, self.iter().map(|known| known.name.as_str())))
    }
}

/// A named condition names no other, so none can lead back to itself.
fn tables(condition: &TomlValue) -> Result<Vec<TomlValue>> {
    condition.one_or_more().iter().map(|table| table.pairs().map(|_| table.clone())).collect()
}
