//! The keys that only a project's configuration has. It also has those of a [`Layer`](crate::settings::Layer).
//!
//! A new key is one new field here. Its comment is its description in the JSON Schema.

use std::path::PathBuf;

use regex::Regex;
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use crate::fragment::Spec;
use crate::settings::Globs;
use crate::text::toml::parsed;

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
    /// Where the version is declared, for `--release`, if not in a manifest that changelint knows.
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

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Changes {
    /// Patterns for the files that each hold one entry. With these, no fragment system is looked for.
    pub fragments: Globs,
    /// Fragment systems of your own.
    pub system: Vec<Spec>,
    /// The tag of one more fenced block that holds the note in a pull request's description.
    pub note_fence: Option<String>,
    /// The heading under which a description has its note.
    pub note_heading: Option<String>,
    /// Patterns for the files whose changes need no entry.
    pub exempt_paths: Globs,
    /// Authors whose pull requests need no entry. A leading `*` matches any start.
    exempt_authors: Vec<String>,
    /// Labels with which a pull request needs no entry.
    pub exempt_labels: Vec<String>,
}

impl Changes {
    pub fn exempts(&self, author: Option<&str>, labels: &[String]) -> bool {
        // Not a glob, in which the brackets of `*[bot]` would be a class of characters.
        let is_listed = |author: String| {
            let matches = |name: String| name.strip_prefix('*').map_or(name == author, |end| author.ends_with(end));
            self.exempt_authors.iter().map(|name| folded_handle(name)).any(matches)
        };
        let is_exempt = |label: &String| self.exempt_labels.iter().any(|it| it.to_lowercase() == label.to_lowercase());
        author.map(folded_handle).is_some_and(is_listed) || labels.iter().any(is_exempt)
    }
}

fn folded_handle(name: &str) -> String {
    name.trim_start_matches('@').to_lowercase()
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct ManifestKeys {
    /// The file, from the folder of the package.
    pub path: PathBuf,
    /// A regular expression whose first group is the version.
    #[serde(deserialize_with = "pattern")]
    #[cfg_attr(test, schemars(with = "String"))]
    pub pattern: Regex,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    // The last line of the crate's message names the cause.
    let cause = |error: regex::Error| error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
    parsed(deserializer, |text| Regex::new(text).map_err(|error| format!("invalid pattern: {}", cause(error))))
}
