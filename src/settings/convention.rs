//! The `[convention]` table.

use std::fmt;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::changelog::{Forge, PinnedConvention};
use crate::text::toml::parsed;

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
