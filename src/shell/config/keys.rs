//! The keys that only a project's configuration has. It also has those of a [`Layer`](crate::settings::Layer).
//!
//! A new key is one new field here. Its comment is its description in the JSON Schema.

use std::path::PathBuf;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use crate::fragment::Spec;
use crate::settings::{Globs, Pattern};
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
    /// Patterns for the only files whose changes need an entry. By default, those of all files do.
    pub require_paths: Globs,
    /// Patterns for the files whose changes need no entry.
    pub exempt_paths: Globs,
    /// Authors whose pull requests need no entry. A leading `*` matches any start.
    exempt_authors: Vec<String>,
    /// Labels with which a pull request needs no entry.
    pub exempt_labels: Vec<String>,
    /// How the titles start of the pull requests that need no entry. A leading `*` finds the text anywhere.
    exempt_titles: Vec<TitleStart>,
}

/// What is known of a pull request.
#[derive(Clone, Copy, Default)]
pub(crate) struct PullRequest<'r> {
    pub number: Option<u64>,
    pub author: Option<&'r str>,
    pub labels: &'r [String],
    pub title: Option<&'r str>,
}

impl Changes {
    pub fn exempts(&self, PullRequest { author, labels, title, .. }: PullRequest<'_>) -> bool {
        // Not a glob, in which the brackets of `*[bot]` would be a class of characters.
        let is_listed = |author: String| {
            let matches = |name: String| name.strip_prefix('*').map_or(name == author, |end| author.ends_with(end));
            self.exempt_authors.iter().map(|name| folded_handle(name)).any(matches)
        };
        let is_exempt = |label: &String| self.exempt_labels.iter().any(|it| it.to_lowercase() == label.to_lowercase());
        author.map(folded_handle).is_some_and(is_listed)
            || labels.iter().any(is_exempt)
            || title.is_some_and(|title| self.exempt_titles.iter().any(|start| start.matches(title)))
    }
}

/// In lower case. It is no pattern, in which `[skip changelog]` would match nearly every title.
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct TitleStart(String);

impl TitleStart {
    fn matches(&self, title: &str) -> bool {
        let title = title.trim_start().to_lowercase();
        // `chore:` stands for `chore(deps):` too.
        let scoped = title.split_once("):").and_then(|(head, rest)| Some((head.split_once('(')?.0, rest)));
        let unscoped = scoped.map(|(kind, rest)| format!("{kind}:{rest}"));
        let is_match = |it: &String| self.0.strip_prefix('*').map_or(it.starts_with(&self.0), |text| it.contains(text));
        unscoped.iter().chain([&title]).any(is_match)
    }
}

impl<'de> Deserialize<'de> for TitleStart {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parsed(deserializer, |text| match text.trim_end_matches('*') {
            start if start.trim().is_empty() => Err("this would excuse every title".into()),
            start if start.starts_with('^') => Err("expected plain text, such as `chore:`, and no pattern".into()),
            start => Ok(Self(start.to_lowercase())),
        })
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
    pub pattern: Pattern,
}
