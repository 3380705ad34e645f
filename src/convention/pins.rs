//! The `[convention]` table.

use crate::changelog::Trackers;
use crate::data::{Data, Result};
use crate::forge::Forge;

/// The parts of a convention that the user has settled. What is absent is learned.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pins {
    pub trackers: Trackers,
    pub repository: Option<String>,
    pub former_repositories: Vec<String>,
    pub requires_links: Option<bool>,
    pub requires_authors: Option<bool>,
    pub release_level: Option<usize>,
    pub section_level: Option<usize>,
    pub is_oldest_first: Option<bool>,
}

impl Pins {
    /// Lays `table` over what is pinned so far.
    pub fn apply(&mut self, table: &Data) -> Result<()> {
        const NEEDS: [(&str, Option<bool>); 3] = [("required", Some(true)), ("optional", Some(false)), ("learn", None)];
        const ORDERS: [(&str, Option<bool>); 3] =
            [("newest-first", Some(false)), ("oldest-first", Some(true)), ("learn", None)];
        const KEYS: [&str; 10] = [
            "repository",
            "former-repositories",
            "host",
            "forge",
            "ticket-keys",
            "links",
            "authors",
            "release-level",
            "section-level",
            "order",
        ];
        let level = |value: &Data| match value.text() {
            Ok("learn") => Ok(None),
            _ => value.number(1..=6).map(Some),
        };
        for (key, value) in table.expect_keys(&KEYS)?.pairs()? {
            match key.text()? {
                "repository" => self.repository = Some(repository(value)?),
                "former-repositories" => {
                    self.former_repositories = value.list()?.iter().map(repository).collect::<Result<_>>()?
                }
                "host" => self.trackers.host = Some(host(value)?),
                "forge" => self.trackers.forge = Some(value.choice("forge", &Forge::NAMED)?),
                "ticket-keys" => self.trackers.ticket_keys = value.strings()?,
                "links" => self.requires_links = value.choice("setting", &NEEDS)?,
                "authors" => self.requires_authors = value.choice("setting", &NEEDS)?,
                "release-level" => self.release_level = level(value)?,
                "section-level" => self.section_level = level(value)?,
                _ => self.is_oldest_first = value.choice("order", &ORDERS)?,
            }
        }
        Ok(())
    }
}

fn repository(value: &Data) -> Result<String> {
    let name = value.text()?;
    let is_path = name.contains('/') && !name.contains([':', ' ']) && !name.split('/').any(str::is_empty);
    if is_path { Ok(name.to_owned()) } else { Err(value.error("expected `owner/name`, without a host")) }
}

fn host(value: &Data) -> Result<String> {
    let name = value.text()?;
    if name.is_empty() || name.contains(['/', ' ']) {
        return Err(value.error("expected a host name, such as `git.example.org`"));
    }
    Ok(name.trim_start_matches("www.").to_owned())
}
