//! The keys that a preset, a configuration and an override share.
//!
//! A new key is one new field here. Its comment is its description in the JSON Schema.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::convention::ConventionTable;
use super::globs::Globs;
use crate::changelog::Version;
use crate::finding::Severity;
use crate::syntax::Format;
use crate::text::toml::parsed;

/// Fields that start with `_` are read from the TOML itself, because mistakes in them show only later and must still
/// point into the file.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Layer {
    /// A well-known style of changelog, whose settings yours can change.
    #[serde(rename = "preset")]
    _preset: Option<String>,
    /// The severity and the parameters of rules. A key is the name of a rule or of a group.
    #[serde(rename = "rules")]
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    _rules: IgnoredAny,
    /// Conditions that rules share, by name.
    #[serde(rename = "conditions")]
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    _conditions: IgnoredAny,
    /// The format of standard input, and of a file whose extension does not show it. It is `markdown` by default.
    pub(super) format: Option<Format>,
    /// How the changelog is written. What is not set here is learned from the file.
    pub(super) convention: ConventionTable,
    /// Words and names that are spelt right.
    pub spelling: SpellingTable,
    /// A version. Nothing is reported in the releases below it.
    pub(super) ignore_before: Option<VersionLimit>,
    /// The least severity that makes the exit status 1. It is `warning` by default.
    pub(super) fail_on: Option<FailOn>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct SpellingTable {
    /// Words and identifiers that are right, in any letter case.
    pub(super) allow: Vec<String>,
    /// Patterns for source files. The identifiers in them are right.
    pub sources: Globs,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FailOn {
    Note,
    Warning,
    Error,
    Never,
}

impl FailOn {
    pub const NAMED: [(&str, Self); 4] =
        [("note", Self::Note), ("warning", Self::Warning), ("error", Self::Error), ("never", Self::Never)];

    /// The least severity that fails, if any does.
    pub fn severity(self) -> Option<Severity> {
        match self {
            Self::Note => Some(Severity::Note),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
            Self::Never => None,
        }
    }
}

/// Holds nothing for a date. Read as a version, that would lie above every release, and so silence them all.
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String"))]
pub(super) struct VersionLimit(pub Option<String>);

impl<'de> Deserialize<'de> for VersionLimit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parsed(deserializer, |text| {
            let version = Version::read(text.trim_start_matches('v')).filter(|version| text.ends_with(version.text));
            let version = version.ok_or("expected a version, such as \"1.4.0\"")?;
            Ok(Self((!is_date(text)).then(|| version.text.to_owned())))
        })
    }
}

/// `2025-01-31`, `2025-01` or `31-01-2025`. With dots, such numbers are a calendar version.
pub(super) fn is_date(text: &str) -> bool {
    text.contains('-') && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
}
