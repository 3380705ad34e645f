//! The keys that only a project's configuration has. It also has those of a [`Layer`](crate::settings::Layer).
//!
//! A new key is one new field here. Its comment is its description in the JSON Schema.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::changes::Changes;
use super::manifest::ManifestKeys;
use crate::settings::Globs;

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct ProjectKeys {
    /// Patterns for more files to check, as in `.gitignore`.
    pub(super) include: Globs,
    /// Patterns for files and folders to skip, as in `.gitignore`.
    pub(super) exclude: Globs,
    /// Which changes need no entry, and what counts as one.
    pub(super) changes: Changes,
    /// Where the version is declared, for `--release`, if not in `Cargo.toml`, `package.json` or `pyproject.toml`.
    pub(super) manifest: Option<ManifestKeys>,
    /// Folders that hold rules of your own, one to a file.
    #[serde(rename = "rule-folders")]
    _rule_folders: Vec<String>,
    /// Rules of your own.
    #[serde(rename = "rule")]
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    _rule: IgnoredAny,
    /// Other settings for some paths. Every override that matches a file applies, in order.
    #[serde(rename = "override")]
    #[cfg_attr(test, schemars(with = "serde_json::Value"))]
    _override: IgnoredAny,
}

/// What an override has, beside the keys of a layer.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct OverrideKeys {
    /// Patterns for the files that it applies to.
    pub(super) paths: Globs,
}
