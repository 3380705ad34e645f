//! All the rules that a project can use: the built-in ones and its own.
//!
//! A later release may give a rule or a group the name of a user's rule. Whatever the user writes then means the user's
//! rule, and nothing that is built in does.

use std::sync::{Arc, LazyLock};

use crate::embedded::{Embedded, FILES, MANIFESTS, PRESETS, SYSTEMS};
use crate::fragment::Spec;
use crate::rule::RuleDefinition;
use crate::text::toml::{Result, SettingsError, TomlValue};

/// The group of the rules that users write.
pub(crate) const CUSTOM_GROUP: &str = "custom";

pub(crate) struct RuleRegistry {
    built_in: &'static [Arc<RuleDefinition>],
    custom: Vec<Arc<RuleDefinition>>,
}

impl RuleRegistry {
    /// Adds `from_files`, and the `[[rule]]` tables of `config`, to the built-in rules.
    pub fn new(config: Option<&TomlValue>, mut from_files: Vec<RuleDefinition>) -> Result<Self> {
        if let Some(tables) = config.and_then(|config| config.get("rule")) {
            let hint = "write `[rules]` to configure rules, or `[[rule]]` to define one of your own";
            for table in tables.list().map_err(|error| error.help(hint))? {
                from_files.push(RuleDefinition::read(table.clone(), CUSTOM_GROUP, None)?);
            }
        }
        let mut registry = Self { built_in: built_in_rules()?, custom: Vec::new() };
        for rule in from_files {
            if rule.name == CUSTOM_GROUP || registry.is_custom(&rule.name) {
                let place = rule.data.get("name").unwrap_or(&rule.data);
                return Err(place.error(format!("there is already a rule or a group named `{}`", rule.name)));
            }
            registry.custom.push(Arc::new(rule));
        }
        // The tests vouch for the built-in rules, so any circle has one of the user's in it.
        registry
            .rules()
            .filter(|rule| cfg!(test) || !rule.is_built_in())
            .try_for_each(|it| registry.check_supersedes(it))?;
        Ok(registry)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Arc<RuleDefinition>> {
        self.built_in.iter().filter(|rule| !self.is_custom(&rule.name)).chain(&self.custom)
    }

    /// Whether a rule of the user's has this name.
    pub(super) fn is_custom(&self, name: &str) -> bool {
        self.custom.iter().any(|rule| rule.name == name)
    }

    pub fn get(&self, name: &str) -> Result<&RuleDefinition> {
        self.rules().find(|rule| rule.name == name).map(Arc::as_ref).ok_or_else(|| {
            SettingsError::new(format!("unknown rule `{name}`"))
                .suggest(name, self.rules().map(|rule| rule.name.as_str()))
        })
    }

    /// The names of rules and groups.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.rules().flat_map(|rule| [rule.name.as_str(), rule.group.as_str()])
    }

    /// The rule of this name, or the rules of this group. `place` is where the name is written, if in a file.
    pub(super) fn matching(&self, name: &str, place: Option<&TomlValue>) -> Result<Vec<&RuleDefinition>> {
        let mut found: Vec<_> =
            self.rules().filter(|rule| rule.name == name || rule.group == name).map(Arc::as_ref).collect();
        if found.is_empty() {
            let message = format!("unknown rule or group `{name}`");
            let error = place.map_or_else(|| SettingsError::new(&message), |place| place.error(&message));
            return Err(error.help("`changelint rules` lists them").suggest(name, self.names()));
        }
        if self.is_custom(name) {
            let is_in_preset = place.is_some_and(|place| place.file.is_built_in);
            found.retain(|rule| rule.is_built_in() == is_in_preset);
        }
        Ok(found)
    }

    fn check_supersedes(&self, start: &RuleDefinition) -> Result<()> {
        let mut reached = vec![start];
        let mut next = 0;
        while let Some(&rule) = reached.get(next) {
            for name in &rule.supersedes {
                if rule.is_built_in() && self.is_custom(name.text()?) {
                    continue;
                }
                let other =
                    self.get(name.text()?).map_err(|error| SettingsError { place: name.error("").place, ..error })?;
                if other.name == start.name {
                    return Err(name.error(format!("`supersedes` leads in a circle back to `{}`", start.name)));
                }
                if reached.iter().all(|seen| seen.name != other.name) {
                    reached.push(other);
                }
            }
            next += 1;
        }
        Ok(())
    }
}

fn built_in_rules() -> Result<&'static [Arc<RuleDefinition>]> {
    static RULES: LazyLock<Result<Vec<Arc<RuleDefinition>>>> = LazyLock::new(|| {
        let files = FILES.iter().filter(|file| !["", MANIFESTS, PRESETS, SYSTEMS].contains(&file.folder));
        files.map(|file| RuleDefinition::read(file.data(), file.folder, Some(file.name)).map(Arc::new)).collect()
    });
    RULES.as_deref().map_err(Clone::clone)
}

pub(crate) fn preset_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter(|file| file.folder == PRESETS).map(|file| file.name)
}

pub(super) fn preset(name: &str) -> Option<TomlValue> {
    Embedded::find(PRESETS, name).map(Embedded::data)
}

pub(crate) fn built_in_systems() -> Result<&'static [Spec]> {
    static SPECS: LazyLock<Result<Vec<Spec>>> = LazyLock::new(|| {
        FILES.iter().filter(|file| file.folder == SYSTEMS).map(|file| file.data().deserialize()).collect()
    });
    SPECS.as_deref().map_err(Clone::clone)
}
