//! All the rules that a project can use: the built-in ones and its own.

use super::embedded;
use crate::data::{Data, Result, SettingsError};
use crate::rule::Definition;

/// The group of the rules that users write.
pub(crate) const CUSTOM_GROUP: &str = "custom";

pub(crate) struct Catalogue {
    built_in: &'static [Definition],
    custom: Vec<Definition>,
}

impl Catalogue {
    /// Adds `from_files`, and the `[[rule]]` tables of `config`, to the built-in rules.
    pub fn new(config: Option<&Data>, mut from_files: Vec<Definition>) -> Result<Self> {
        if let Some(config) = config {
            from_files.extend(config.each("rule", |rule| Definition::read(rule.clone(), CUSTOM_GROUP, None))?);
        }
        let mut catalogue = Self { built_in: embedded::rules()?, custom: Vec::new() };
        for rule in from_files {
            if rule.name == CUSTOM_GROUP || catalogue.names().any(|name| name == rule.name) {
                let place = rule.data.get("name").unwrap_or(&rule.data);
                return Err(place.error(format!("there is already a rule or a group named `{}`", rule.name)));
            }
            catalogue.custom.push(rule);
        }
        // Test builds check the built-in rules too.
        let unchecked = catalogue.rules().filter(|rule| cfg!(test) || !rule.is_built_in());
        unchecked.into_iter().try_for_each(|rule| catalogue.check_supersedes(rule))?;
        Ok(catalogue)
    }

    pub fn rules(&self) -> impl Iterator<Item = &Definition> {
        self.built_in.iter().chain(&self.custom)
    }

    pub fn get(&self, name: &str) -> Result<&Definition> {
        self.rules().find(|rule| rule.name == name).ok_or_else(|| {
            SettingsError::new(format!("unknown rule `{name}`"))
                .suggest(name, self.rules().map(|rule| rule.name.as_str()))
        })
    }

    /// The names of rules and groups.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.rules().flat_map(|rule| [rule.name.as_str(), rule.group.as_str()])
    }

    /// The rule of this name, or the rules of this group. `place` is where the name is written, if in a file.
    pub(super) fn matching(&self, name: &str, place: Option<&Data>) -> Result<Vec<&Definition>> {
        let found: Vec<_> = self.rules().filter(|rule| rule.name == name || rule.group == name).collect();
        if found.is_empty() {
            let message = format!("unknown rule or group `{name}`");
            let error = place.map_or_else(|| SettingsError::new(&message), |place| place.error(&message));
            return Err(error.help("`changelint rules` lists them").suggest(name, self.names()));
        }
        Ok(found)
    }

    fn check_supersedes(&self, start: &Definition) -> Result<()> {
        let mut reached = vec![start];
        let mut next = 0;
        while let Some(&rule) = reached.get(next) {
            for name in &rule.supersedes {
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
