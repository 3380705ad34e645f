//! Where a project tracks its changes.

use super::forge::{Address, Forge};

/// What the user has said about where changes are tracked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trackers {
    /// A self-hosted forge whose host name does not give its software away.
    pub host: Option<String>,
    pub forge: Option<Forge>,
    /// The project keys of tickets. Empty means any that looks like one.
    pub ticket_keys: Vec<String>,
}

impl Trackers {
    pub fn address<'u>(&self, url: &'u str) -> Option<Address<'u>> {
        let pinned = |host: &str| self.forge.filter(|_| Some(host) == self.host.as_deref());
        Address::parse_with(url, |host| pinned(host).or_else(|| Forge::of_host(host)))
    }
}
