//! What the checks of a rule are compiled from. Most checks are never needed in a run, so each part waits until it is.

use std::sync::Arc;

use super::defaults;
use super::definition::RuleDefinition;
use super::named::NamedConditions;
use super::parameters::Arguments;
use crate::finding::Severity;
use crate::text::toml::{Result, TomlValue, ValueKind};

pub(crate) struct RuleSource {
    pub definition: Arc<RuleDefinition>,
    /// From the user, in place of that of every check.
    pub severity: Option<Severity>,
    /// Later ones win.
    pub parameters: Vec<(String, TomlValue)>,
    pub conditions: Arc<NamedConditions>,
}

impl RuleSource {
    pub(super) fn arguments(&self) -> Arguments<'_> {
        self.definition.arguments(&self.parameters)
    }

    /// The value of `key` in a check or else in the defaults, as it is written.
    pub(super) fn written(&self, check: usize, key: &str) -> Option<&TomlValue> {
        self.definition.checks()[check].get(key).or_else(|| self.definition.data.get("defaults")?.get(key))
    }

    /// The wanted keys of a check, with the defaults, the parameters and the named conditions put in.
    pub(super) fn spell_out(&self, check: usize, is_wanted: impl Fn(&str) -> bool) -> Result<TomlValue> {
        let arguments = self.arguments();
        let spell_out = |written: &TomlValue| {
            let pairs = written.pairs()?.iter().filter(|(key, _)| key.as_str().is_some_and(&is_wanted));
            let (kind, file) = (ValueKind::Table(pairs.cloned().collect()), Arc::clone(&written.file));
            let mut table = TomlValue { kind, file, span: written.span };
            arguments.fill(&mut table)?;
            self.conditions.expand(&mut table, &arguments)?;
            Ok(table)
        };
        let mut table = spell_out(&self.definition.checks()[check])?;
        self.definition.data.optional("defaults", |shared| defaults::apply(&spell_out(shared)?, &mut table))?;
        Ok(table)
    }
}
