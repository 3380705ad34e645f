//! The keys that a preset, a configuration and an override share.
//!
//! A new key is one new field here. Its comment is its description in the JSON Schema.

use std::fmt;

use serde::de::{self, IgnoredAny, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::globs::Globs;
use super::shape::{BackticksPin, LayoutPin, NamedPin};
use crate::changelog::{Forge, PinnedConvention, StopPlace, Tense, Version};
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

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct ConventionTable {
    /// The project's repository, as `owner/name`.
    repository: Option<Repository>,
    /// Its earlier names, to which links may still lead.
    former_repositories: Option<Vec<Repository>>,
    /// The host of a forge of your own, such as `git.example.org`.
    host: Option<Host>,
    /// The software that runs on that host.
    forge: Option<Forge>,
    /// The projects of tickets: `WID` for `WID-12`.
    ticket_keys: Option<Vec<String>>,
    /// Whether an entry must cite a pull request, an issue, a commit or a ticket.
    links: Option<Requirement>,
    /// Whether an entry must credit its author.
    authors: Option<Requirement>,
    /// The heading level of releases.
    release_level: Option<Level>,
    /// The heading level of sections.
    section_level: Option<Level>,
    /// The order of the releases.
    order: Option<Order>,
    /// Whether a change may edit a release that is published. By default it may.
    published_releases: Option<PublishedReleases>,
    /// The list marker of a new entry.
    bullet: Option<NamedPin<&'static str>>,
    /// Whether a new entry starts with a scope or a tag.
    scope: Option<NamedPin<bool>>,
    /// Whether its first word, after any scope, has a capital.
    capital: Option<NamedPin<bool>>,
    /// The tense of that word, if it is a verb.
    tense: Option<NamedPin<Tense>>,
    /// Whether it has a full stop, and where.
    full_stop: Option<NamedPin<StopPlace>>,
    /// The order and the punctuation of its parts, such as `{wording} ({link}) by {author}`.
    layout: Option<LayoutPin>,
    /// Whether its names from the program stand in backticks, or patterns for those that must.
    backticks: Option<BackticksPin>,
}

impl ConventionTable {
    /// Lays this table over what is pinned so far.
    pub fn apply(self, pins: &mut PinnedConvention) {
        fn set<T>(pin: &mut T, value: Option<T>) {
            if let Some(value) = value {
                *pin = value;
            }
        }
        let former = self.former_repositories.map(|all| all.into_iter().map(|it| it.0).collect());
        set(&mut pins.repository, self.repository.map(|it| Some(it.0)));
        set(&mut pins.former_repositories, former);
        set(&mut pins.trackers.host, self.host.map(|it| Some(it.0)));
        set(&mut pins.trackers.forge, self.forge.map(Some));
        set(&mut pins.trackers.ticket_keys, self.ticket_keys);
        set(&mut pins.requires_links, self.links.map(Requirement::is_required));
        set(&mut pins.requires_authors, self.authors.map(Requirement::is_required));
        set(&mut pins.release_level, self.release_level.map(|it| it.0));
        set(&mut pins.section_level, self.section_level.map(|it| it.0));
        set(&mut pins.is_oldest_first, self.order.map(Order::is_oldest_first));
        set(&mut pins.freezes_releases, self.published_releases.map(|it| it == PublishedReleases::Frozen));
        set(&mut pins.shape.bullet, self.bullet.map(|it| it.0));
        set(&mut pins.shape.scope, self.scope.map(|it| it.0));
        set(&mut pins.shape.capital, self.capital.map(|it| it.0));
        set(&mut pins.shape.tense, self.tense.map(|it| it.0));
        set(&mut pins.shape.full_stop, self.full_stop.map(|it| it.0));
        set(&mut pins.shape.layout, self.layout.map(|it| it.0));
        set(&mut pins.shape.backticks, self.backticks.map(|it| it.0));
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum Requirement {
    Required,
    Optional,
    Learn,
}

impl Requirement {
    fn is_required(self) -> Option<bool> {
        (self != Self::Learn).then_some(self == Self::Required)
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum Order {
    NewestFirst,
    OldestFirst,
    Learn,
}

impl Order {
    fn is_oldest_first(self) -> Option<bool> {
        (self != Self::Learn).then_some(self == Self::OldestFirst)
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum PublishedReleases {
    Editable,
    Frozen,
}

#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Repository(String);

impl<'de> Deserialize<'de> for Repository {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parsed(deserializer, |name| {
            let is_path = name.contains('/') && !name.contains([':', ' ']) && !name.split('/').any(str::is_empty);
            if is_path { Ok(Self(name.to_owned())) } else { Err("expected `owner/name`, without a host".into()) }
        })
    }
}

#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Host(String);

impl<'de> Deserialize<'de> for Host {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parsed(deserializer, |name| {
            if name.is_empty() || name.contains(['/', ' ']) {
                return Err("expected a host name, such as `git.example.org`".into());
            }
            Ok(Self(name.trim_start_matches("www.").to_owned()))
        })
    }
}

/// Holds nothing for `"learn"`.
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(test, schemars(with = "serde_json::Value", extend("enum" = [1, 2, 3, 4, 5, 6, "learn"])))]
struct Level(Option<usize>);

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LevelVisitor)
    }
}

struct LevelVisitor;

impl Visitor<'_> for LevelVisitor {
    type Value = Level;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number from 1 to 6, or \"learn\"")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Level, E> {
        let level = usize::try_from(number).ok().filter(|level| (1..=6).contains(level));
        level.map(|level| Level(Some(level))).ok_or_else(|| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Level, E> {
        if text == "learn" { Ok(Level(None)) } else { Err(E::invalid_value(Unexpected::Str(text), &self)) }
    }
}
