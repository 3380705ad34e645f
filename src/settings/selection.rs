//! Which rules run, and how: the `[rules]` table, `--select` and `--ignore`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::registry::RuleRegistry;
use crate::finding::Severity;
use crate::rule::{NamedConditions, Rule, RuleDefinition, RuleSource};
use crate::syntax::Format;
use crate::text::toml::{Result, TomlValue, ValueKind};

/// What `[rules]` may say of a rule: whether it runs, and with which severity if not its own.
pub(crate) const LEVELS: [(&str, (bool, Option<Severity>)); 5] = [
    ("error", (true, Some(Severity::Error))),
    ("warning", (true, Some(Severity::Warning))),
    ("note", (true, Some(Severity::Note))),
    ("on", (true, None)),
    ("off", (false, None)),
];

pub(super) struct RuleSelection<'c> {
    registry: &'c RuleRegistry,
    by_rule: FxHashMap<&'c str, Choice>,
}

#[derive(Default)]
struct Choice {
    is_enabled: Option<bool>,
    severity: Option<Severity>,
    parameters: Vec<(String, TomlValue)>,
}

impl<'c> RuleSelection<'c> {
    pub fn new(registry: &'c RuleRegistry) -> Self {
        Self { registry, by_rule: FxHashMap::default() }
    }

    /// Lays a `[rules]` table over the choices so far. In it, a rule's own line wins over its group's.
    pub fn apply(&mut self, table: &'c TomlValue) -> Result<()> {
        let hint = "`[rules]` configures rules, and `[[rule]]` defines one of your own";
        let mut pairs: Vec<_> = table.pairs().map_err(|error| error.help(hint))?.iter().collect();
        pairs.sort_by_key(|(key, _)| self.registry.rules().any(|rule| key.text().is_ok_and(|name| name == rule.name)));
        for (key, value) in pairs {
            for rule in self.registry.matching(key.text()?, Some(key))? {
                self.choice(rule).apply(rule, value)?;
            }
        }
        Ok(())
    }

    pub fn apply_flags(&mut self, flags: &CliOverrides) -> Result<()> {
        if !flags.select.is_empty() {
            self.registry.rules().for_each(|rule| self.choice(rule).is_enabled = Some(false));
        }
        for (names, is_enabled) in [(&flags.select, true), (&flags.ignore, false)] {
            for name in names {
                self.registry
                    .matching(name, None)?
                    .into_iter()
                    .for_each(|rule| self.choice(rule).is_enabled = Some(is_enabled));
            }
        }
        Ok(())
    }

    /// The rules that run. What the user wrote is compiled even if it is off, so that no mistake lies in wait.
    pub fn compile(mut self, conditions: &Arc<NamedConditions>) -> Result<Vec<Rule>> {
        let (mut rules, registry) = (Vec::new(), self.registry);
        // The tests compile every built-in rule whole, and so vouch for it.
        let trusts_built_in = !cfg!(test) && Arc::ptr_eq(conditions, &NamedConditions::built_in()?);
        for definition in registry.rules() {
            let Choice { is_enabled, severity, parameters } =
                self.by_rule.remove(&*definition.name).unwrap_or_default();
            let is_enabled = is_enabled.unwrap_or(definition.is_enabled);
            let is_as_built = definition.is_built_in() && parameters.is_empty();
            if is_enabled || !is_as_built {
                let (shared, conditions) = (Arc::clone(definition), Arc::clone(conditions));
                let source = RuleSource { definition: shared, severity, parameters, conditions };
                let mut rule = Rule::compile(source, trusts_built_in && is_as_built)?;
                if registry.is_custom(&rule.group) {
                    rule.group.clear();
                }
                rules.extend(is_enabled.then_some(rule));
            }
        }
        Ok(rules)
    }

    fn choice(&mut self, rule: &'c RuleDefinition) -> &mut Choice {
        self.by_rule.entry(&rule.name).or_default()
    }
}

impl Choice {
    fn apply(&mut self, rule: &RuleDefinition, value: &TomlValue) -> Result<()> {
        let pairs = match &value.kind {
            ValueKind::Table(pairs) => pairs,
            ValueKind::String(_) => return self.set_level(value),
            _ => return Err(value.mistyped("\"error\", \"warning\", \"note\", \"on\", \"off\" or a table")),
        };
        // Nobody sets the parameters of a rule that they do not want.
        self.is_enabled = Some(true);
        for (key, value) in pairs {
            if key.text()? == "severity" {
                self.set_level(value)?;
            } else {
                rule.validate_parameter(key, value)?;
                self.parameters.push((key.string()?, value.clone()));
            }
        }
        Ok(())
    }

    fn set_level(&mut self, value: &TomlValue) -> Result<()> {
        let (is_enabled, severity) = value.choice("severity", &LEVELS)?;
        (self.is_enabled, self.severity) = (Some(is_enabled), severity.or(self.severity));
        Ok(())
    }
}

/// What the command line says, which wins over any file.
#[derive(Clone, Debug, Default)]
pub(crate) struct CliOverrides {
    pub preset: Option<String>,
    pub format: Option<Format>,
    pub select: Vec<String>,
    pub ignore: Vec<String>,
}
