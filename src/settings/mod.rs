//! Turns a preset, a configuration and flags into the settings for one file. Does no I/O.

mod catalogue;
mod choices;
mod embedded;

pub(crate) use catalogue::{CUSTOM_GROUP, Catalogue};
pub(crate) use embedded::preset_names;

use std::fmt;

use crate::changelog::Version;
use crate::convention::Pins;
use crate::data::{Data, Result, SettingsError};
use crate::rule::Rule;
use crate::source::Encoding;
use crate::spelling::Lexicon;
use choices::Choices;

/// The keys that a preset, a configuration and an override share.
pub(crate) const LAYER_KEYS: [&str; 5] = ["preset", "rules", "convention", "spelling", "ignore-before"];

/// The group of the rules that judge a change, and so find nothing without a base revision.
pub(crate) const CHANGES_GROUP: &str = "changes";

/// The rules that run, with their parameters and the pinned convention. Build it once and use it for many texts.
pub struct Settings {
    pub(crate) rules: Vec<Rule>,
    /// The names of all rules and groups, running or not.
    pub(crate) known_names: Vec<String>,
    /// Whether no flag has narrowed the rules that the project runs.
    pub(crate) is_complete: bool,
    pub(crate) pins: Pins,
    pub(crate) lexicon: Lexicon,
    pub(crate) ignore_before: Option<String>,
}

/// What the command line says, which wins over any file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flags {
    pub preset: Option<String>,
    pub select: Vec<String>,
    pub ignore: Vec<String>,
}

impl Settings {
    /// Reads settings written as in `changelint.toml`.
    ///
    /// # Errors
    ///
    /// On any mistake in `text`, and on the keys that name files, such as `include` or `rule-folders`: the
    /// library reads none.
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        let config = Data::parse("changelint.toml", text, Encoding::Utf8)?;
        config.expect_keys(&[&LAYER_KEYS[..], &["rule"]].concat())?;
        config.optional("spelling", |spelling| spelling.expect_keys(&["allow"]))?;
        Self::build(&Catalogue::new(Some(&config), Vec::new())?, &[&config], &Flags::default(), Lexicon::default())
    }

    /// Later `layers` win over earlier ones, and all of them over the preset.
    pub(crate) fn build(catalogue: &Catalogue, layers: &[&Data], flags: &Flags, lexicon: Lexicon) -> Result<Self> {
        let preset = preset(layers, flags)?;
        let known_names = catalogue.names().map(str::to_owned).collect();
        let is_complete = flags.select.is_empty() && flags.ignore.is_empty();
        let mut settings =
            Self { rules: Vec::new(), known_names, is_complete, pins: Pins::default(), lexicon, ignore_before: None };
        let mut choices = Choices::new(catalogue);
        for layer in preset.iter().chain(layers.iter().copied()) {
            layer.optional("rules", |rules| choices.apply(rules))?;
            layer.optional("convention", |convention| settings.pins.apply(convention))?;
            if let Some(spelling) = layer.get("spelling") {
                spelling
                    .expect_keys(&["allow", "sources"])?
                    .each("allow", |word| word.text().map(|word| settings.lexicon.allow(word)))?;
            }
            settings.ignore_before = layer.optional("ignore-before", version)?.or(settings.ignore_before);
        }
        choices.apply_flags(flags)?;
        settings.rules = choices.compile()?;
        Ok(settings)
    }

    /// Whether this run can show that the rule or group `name` finds nothing. Rules on changes run only sometimes.
    pub(crate) fn runs_all_of(&self, name: &str) -> bool {
        let is_named = |rule: &Rule| rule.name == name || (rule.group == name && self.is_complete);
        self.rules.iter().any(|rule| is_named(rule) && rule.group != CHANGES_GROUP)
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

fn preset(layers: &[&Data], flags: &Flags) -> Result<Option<Data>> {
    let written = layers.iter().rev().find_map(|layer| layer.get("preset"));
    let from_file = written.map(|value| {
        let name = value.text()?;
        embedded::preset(name).ok_or_else(|| value.unknown("preset", name, preset_names()))
    });
    let from_flag = flags.preset.as_deref().map(|name| {
        embedded::preset(name)
            .ok_or_else(|| SettingsError::new(format!("unknown preset `{name}`")).suggest(name, preset_names()))
    });
    Ok(from_flag.transpose()?.or(from_file.transpose()?))
}

fn version(value: &Data) -> Result<String> {
    let text = value.text()?;
    let version = Version::read(text.trim_start_matches('v')).filter(|version| text.ends_with(version.text));
    version.map(|version| version.text.to_owned()).ok_or_else(|| value.error("expected a version, such as \"1.4.0\""))
}
