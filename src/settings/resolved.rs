//! The settings for one file, and how they are put together.

use std::fmt;
use std::sync::Arc;

use super::layer::Layer;
use super::registry::{self, RuleRegistry, preset_names};
use super::selection::{CliOverrides, RuleSelection};
use crate::changelog::{Changelog, ConventionSummary, PinnedConvention};
use crate::facts::Facts;
use crate::finding::Severity;
use crate::rule::node::Focus;
use crate::rule::{NamedConditions, Rule};
use crate::spelling::AllowedWords;
use crate::syntax::Format;
use crate::text::toml::{Result, SettingsError, TomlValue, keys_of};

/// The rules that run, with their parameters and the pinned convention. Build it once and use it for many texts.
pub struct Settings {
    pub(crate) rules: Vec<Rule>,
    /// The names of all rules and groups, running or not.
    pub(crate) known_names: Vec<String>,
    /// Whether no flag has narrowed the rules that the project runs.
    pub(crate) is_complete: bool,
    /// For a text whose name does not show its format.
    default_format: Option<Format>,
    /// From the command line, for every text.
    forced_format: Option<Format>,
    pub(crate) pins: PinnedConvention,
    pub(crate) allowed_words: AllowedWords,
    pub(crate) ignore_before: Option<String>,
    pub(crate) fail_on: Option<Severity>,
}

impl Settings {
    /// Reads settings written as in `changelint.toml`.
    ///
    /// # Errors
    ///
    /// On any mistake in `text`, and on the keys that name files, such as `include` or `rule-folders`: the
    /// library reads none.
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        let config = TomlValue::parse("changelint.toml", text)?;
        config.expect_keys(&[keys_of::<Layer>(), &["rule"]].concat())?;
        config.optional("spelling", |spelling| spelling.expect_keys(&["allow"]))?;
        Self::build(
            &RuleRegistry::new(Some(&config), Vec::new())?,
            &[&config],
            &CliOverrides::default(),
            AllowedWords::default(),
        )
    }

    /// Later `layers` win over earlier ones, and all of them over the preset.
    pub(crate) fn build(
        registry: &RuleRegistry,
        layers: &[&TomlValue],
        flags: &CliOverrides,
        allowed_words: AllowedWords,
    ) -> Result<Self> {
        let preset = preset(layers, flags)?;
        let known_names = registry.names().map(str::to_owned).collect();
        let is_complete = flags.select.is_empty() && flags.ignore.is_empty();
        let mut settings = Self {
            rules: Vec::new(),
            known_names,
            is_complete,
            default_format: None,
            forced_format: flags.format,
            pins: PinnedConvention::default(),
            allowed_words,
            ignore_before: None,
            fail_on: Some(Severity::Warning),
        };
        let mut choices = RuleSelection::new(registry);
        let mut conditions = NamedConditions::built_in()?;
        for table in preset.iter().chain(layers.iter().copied()) {
            table.optional("rules", |rules| choices.apply(rules))?;
            table.optional("conditions", |table| Arc::make_mut(&mut conditions).apply(table))?;
            settings.apply(table.pick()?);
        }
        choices.apply_flags(flags)?;
        settings.rules = choices.compile(&conditions)?;
        Ok(settings)
    }

    fn apply(&mut self, layer: Layer) {
        self.default_format = layer.format.or(self.default_format);
        layer.convention.apply(&mut self.pins);
        layer.spelling.allow.iter().for_each(|word| self.allowed_words.allow(word));
        self.ignore_before = layer.ignore_before.and_then(|limit| limit.0).or(self.ignore_before.take());
        self.fail_on = layer.fail_on.map_or(self.fail_on, |fail_on| fail_on.severity());
    }

    /// The habits of `changelog`, as the rules that run would judge a new entry by them.
    pub(crate) fn summarize(&self, changelog: &Changelog) -> ConventionSummary {
        ConventionSummary::take(changelog, &self.pins, |part| {
            self.rules.iter().find_map(|rule| rule.threshold_of(part))
        })
    }

    /// The format of a text, given the one that its name shows. Nothing if neither says.
    pub(crate) fn format(&self, by_name: Option<Format>) -> Option<Format> {
        self.forced_format.or(by_name).or(self.default_format)
    }

    /// The names of the running rules that no comment and no baseline silences.
    pub(crate) fn unsilenceable(&self) -> Vec<&str> {
        self.rules.iter().filter(|rule| !rule.is_silenceable).map(|rule| rule.name.as_str()).collect()
    }

    /// Whether this run can show that the rule or group `name` finds nothing. Rules that need git run only sometimes,
    /// and what a habit finds comes and goes with the neighbours.
    pub(crate) fn runs_all_of(&self, name: &str) -> bool {
        let is_named =
            |rule: &Rule| (rule.name == name && !rule.is_habit()) || (rule.group == name && self.is_complete);
        self.rules.iter().any(|rule| is_named(rule) && rule.can_run(&Facts::default(), false, Focus::Changelog))
    }
}

/// The settings of a project without a configuration.
impl Default for Settings {
    fn default() -> Self {
        Self::from_toml("").expect("the built-in rules are valid, as the tests show")
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules: Vec<_> = self.rules.iter().map(|rule| &rule.name).collect();
        formatter.debug_struct("Settings").field("rules", &rules).finish_non_exhaustive()
    }
}

fn preset(layers: &[&TomlValue], flags: &CliOverrides) -> Result<Option<TomlValue>> {
    let written = layers.iter().rev().find_map(|layer| layer.get("preset"));
    let from_file = written.map(|value| {
        let name = value.text()?;
        registry::preset(name).ok_or_else(|| value.unknown("preset", name, preset_names()))
    });
    let from_flag = flags.preset.as_deref().map(|name| {
        registry::preset(name)
            .ok_or_else(|| SettingsError::new(format!("unknown preset `{name}`")).suggest(name, preset_names()))
    });
    Ok(from_flag.transpose()?.or(from_file.transpose()?))
}
