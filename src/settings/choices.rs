//! Which rules run, and how: the `[rules]` table, `--select` and `--ignore`.

use rustc_hash::FxHashMap;

use super::{Catalogue, Flags};
use crate::data::{Data, Result, Shape};
use crate::finding::Severity;
use crate::rule::{Definition, Rule};

/// What `[rules]` may say of a rule: whether it runs, and with which severity if not its own.
const LEVELS: [(&str, (bool, Option<Severity>)); 4] = [
    ("error", (true, Some(Severity::Error))),
    ("warning", (true, Some(Severity::Warning))),
    ("on", (true, None)),
    ("off", (false, None)),
];

pub(super) struct Choices<'c> {
    catalogue: &'c Catalogue,
    by_rule: FxHashMap<&'c str, Choice<'c>>,
}

#[derive(Default)]
struct Choice<'c> {
    is_enabled: Option<bool>,
    severity: Option<Severity>,
    parameters: Vec<(&'c str, &'c Data)>,
}

impl<'c> Choices<'c> {
    pub fn new(catalogue: &'c Catalogue) -> Self {
        Self { catalogue, by_rule: FxHashMap::default() }
    }

    /// Lays a `[rules]` table over the choices so far. In it, a rule's own line wins over its group's.
    pub fn apply(&mut self, table: &'c Data) -> Result<()> {
        let mut pairs: Vec<_> = table.pairs()?.iter().collect();
        pairs.sort_by_key(|(key, _)| self.catalogue.rules().any(|rule| key.text().is_ok_and(|name| name == rule.name)));
        for (key, value) in pairs {
            for rule in self.catalogue.matching(key.text()?, Some(key))? {
                self.choice(rule).apply(rule, value)?;
            }
        }
        Ok(())
    }

    pub fn apply_flags(&mut self, flags: &Flags) -> Result<()> {
        if !flags.select.is_empty() {
            self.catalogue.rules().for_each(|rule| self.choice(rule).is_enabled = Some(false));
        }
        for (names, is_enabled) in [(&flags.select, true), (&flags.ignore, false)] {
            for name in names {
                self.catalogue
                    .matching(name, None)?
                    .into_iter()
                    .for_each(|rule| self.choice(rule).is_enabled = Some(is_enabled));
            }
        }
        Ok(())
    }

    /// The rules that run. What the user wrote is compiled even if it is off, so that no mistake lies in wait.
    pub fn compile(mut self) -> Result<Vec<Rule>> {
        let mut rules = Vec::new();
        for definition in self.catalogue.rules() {
            let choice = self.choice(definition);
            let is_enabled = choice.is_enabled.unwrap_or(definition.is_enabled);
            if is_enabled || !definition.is_built_in() || !choice.parameters.is_empty() {
                let rule = Rule::compile(definition, choice.severity, &choice.parameters)?;
                rules.extend(is_enabled.then_some(rule));
            }
        }
        Ok(rules)
    }

    fn choice(&mut self, rule: &'c Definition) -> &mut Choice<'c> {
        self.by_rule.entry(&rule.name).or_default()
    }
}

impl<'c> Choice<'c> {
    fn apply(&mut self, rule: &Definition, value: &'c Data) -> Result<()> {
        let pairs = match &value.shape {
            Shape::Table(pairs) => pairs,
            Shape::Text(_) => return self.set_level(value),
            _ => return Err(value.mistyped("\"error\", \"warning\", \"on\", \"off\" or a table")),
        };
        // Nobody sets the parameters of a rule that they do not want.
        self.is_enabled = Some(true);
        for (key, value) in pairs {
            if key.text()? == "severity" {
                self.set_level(value)?;
            } else {
                rule.validate_parameter(key, value)?;
                self.parameters.push((key.text()?, value));
            }
        }
        Ok(())
    }

    fn set_level(&mut self, value: &Data) -> Result<()> {
        let (is_enabled, severity) = value.choice("severity", &LEVELS)?;
        (self.is_enabled, self.severity) = (Some(is_enabled), severity.or(self.severity));
        Ok(())
    }
}
