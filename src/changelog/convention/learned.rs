//! What is learned once for a whole file.

use rustc_hash::FxHashMap;

use super::pins::PinnedConvention;
use super::repository;
use crate::changelog::model::Changelog;

/// The habits that hold for a whole file. All others are judged among neighbours, by a [`Threshold`].
pub(crate) struct Convention {
    pub repository: Option<String>,
    /// For each release, how many published releases of its package stand on its newer side.
    pub ages: Vec<usize>,
}

impl Convention {
    pub fn learn(changelog: &Changelog, pins: &PinnedConvention) -> Self {
        let text = changelog.text();
        let repository = pins.repository.clone().or_else(|| repository::learn(changelog).map(str::to_owned));
        let mut published = FxHashMap::default();
        let mut ages: Vec<_> = changelog
            .newest_first(&changelog.releases)
            .map(|release| {
                let count = published.entry(release.package.map(|package| package.of(text))).or_insert(0);
                std::mem::replace(count, *count + usize::from(release.unreleased.is_none()))
            })
            .collect();
        if changelog.is_oldest_first {
            ages.reverse();
        }
        Self { repository, ages }
    }
}
