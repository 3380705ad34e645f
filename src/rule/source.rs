//! What the checks of a rule are compiled from. Most checks are never needed in a run, so each part waits until it is.

use std::sync::Arc;

use super::definition::RuleDefinition;
use super::kind::is_kind;
use super::named::{Arguments, NamedConditions};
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
        self.definition.data.optional("defaults", |shared| apply_defaults(&spell_out(shared)?, &mut table))?;
        Ok(table)
    }
}

/// Adds `defaults` to `check`. The conditions of both apply; elsewhere the check wins, also key by key in a table.
fn apply_defaults(defaults: &TomlValue, check: &mut TomlValue) -> Result<()> {
    let has_kind = check.pairs()?.iter().any(|(key, _)| key.as_str().is_some_and(is_kind));
    let ValueKind::Table(pairs) = &mut check.kind else { return Err(check.mistyped("a table")) };
    for (key, default) in defaults.pairs()? {
        let name = key.text()?;
        match (pairs.iter_mut().find(|(own, _)| own.as_str() == Some(name)), name) {
            (None, _) if has_kind && is_kind(name) => {}
            (None, _) => pairs.push((key.clone(), default.clone())),
            (Some((_, own)), "when" | "report-when" | "note-unless") => own.kind = both(default, own)?,
            (Some((_, own)), "unless" | "report-unless" | "note-when") => {
                own.kind = ValueKind::List([default.one_or_more(), own.one_or_more()].concat());
            }
            (Some((_, own)), _) => add_missing_keys(default, own),
        }
    }
    Ok(())
}

/// The condition that holds where both do: each alternative of the one, joined to each of the other.
fn both(one: &TomlValue, other: &TomlValue) -> Result<ValueKind> {
    let pairs = one.one_or_more().iter().flat_map(|one| other.one_or_more().iter().map(move |other| (one, other)));
    let join = |(one, other): (&TomlValue, &TomlValue)| {
        Ok(TomlValue { kind: ValueKind::Table([one.pairs()?, other.pairs()?].concat()), ..other.clone() })
    };
    pairs.map(join).collect::<Result<_>>().map(ValueKind::List)
}

fn add_missing_keys(default: &TomlValue, own: &mut TomlValue) {
    match (&default.kind, &mut own.kind) {
        (ValueKind::Table(defaults), ValueKind::Table(pairs)) => {
            let is_missing = |key: &TomlValue| pairs.iter().all(|(own, _)| own.as_str() != key.as_str());
            let missing: Vec<_> = defaults.iter().filter(|(key, _)| is_missing(key)).cloned().collect();
            pairs.extend(missing);
        }
        // `habit = true` is a table without keys.
        (ValueKind::Table(_), ValueKind::Bool(true)) => *own = default.clone(),
        _ => {}
    }
}
