//! Named conditions, which rules share: those of `rules/conditions.toml`, and those of `[conditions]` tables.

use std::sync::{Arc, LazyLock};

use super::parameters::{Arguments, Parameter};
use crate::embedded::Embedded;
use crate::text::toml::{Result, TomlValue, ValueKind};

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
