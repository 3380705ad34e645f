//! What a changelog habitually does, and what the user has pinned in place of that. Knows no rules.

mod neighbours;
mod pins;
mod survey;

pub(crate) use neighbours::Quorum;
pub(crate) use pins::Pins;
pub(crate) use survey::{Survey, Usual};

use rustc_hash::FxHashMap;

use crate::changelog::Changelog;
use crate::tally::most_common;

/// How many of the newest links say which repository is the project's now.
const RECENT_LINKS: usize = 40;

/// The habits that hold for a whole file. All others are judged among neighbours, by a [`Quorum`].
pub(crate) struct Convention {
    pub is_oldest_first: bool,
    pub repository: Option<String>,
    /// For each release, how many published releases of its package stand on its newer side.
    pub ages: Vec<usize>,
}

impl Convention {
    pub fn learn(changelog: &Changelog, pins: &Pins) -> Self {
        let text = changelog.text();
        let is_oldest_first = pins.is_oldest_first.unwrap_or_else(|| changelog.is_oldest_first());
        let repositories =
            newest_first(&changelog.references, is_oldest_first).filter_map(|it| Some(it.opened?.repository?.of(text)));
        let repository = pins
            .repository
            .clone()
            .or_else(|| most_common(repositories.take(RECENT_LINKS)).map(|(name, _)| name.to_owned()));
        let mut published = FxHashMap::default();
        let mut ages: Vec<_> = newest_first(&changelog.releases, is_oldest_first)
            .map(|release| {
                let count = published.entry(release.package.map(|package| package.of(text))).or_insert(0);
                std::mem::replace(count, *count + usize::from(release.unreleased.is_none()))
            })
            .collect();
        if is_oldest_first {
            ages.reverse();
        }
        Self { is_oldest_first, repository, ages }
    }
}

fn newest_first<T>(nodes: &[T], is_oldest_first: bool) -> impl Iterator<Item = &T> + Clone {
    (0..nodes.len()).map(move |index| &nodes[if is_oldest_first { nodes.len() - 1 - index } else { index }])
}
