//! The published releases that a change takes out of a changelog.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::changelog::history::Tagging;
use crate::changelog::model::Changelog;
use crate::changelog::release::Release;
use crate::facts::Tag;
use crate::text::{Located, Sorted, Span};

#[derive(Clone)]
pub(crate) struct RemovedRelease {
    /// The heading that its entries now stand under, or else that of a release next to where it was.
    pub span: Span,
    pub name: String,
    pub version: String,
    pub tag: Option<String>,
    /// Whether it is marked as unreleased now, or its first entry is.
    pub is_unreleased: bool,
    /// Whether its first entry stands under a version that the base had not.
    pub is_renamed: bool,
    /// Whether no lower version is left.
    pub was_among_oldest: bool,
}

/// The indices of the releases that are out. One without a date or a tag may still be in the making, until another
/// follows it.
pub(super) fn published(changelog: &Changelog, tagging: &Tagging) -> Vec<usize> {
    let mut packages = FxHashSet::default();
    let mut indices: Vec<_> = (0..changelog.releases.len()).collect();
    if changelog.is_oldest_first {
        indices.reverse();
    }
    indices.retain(|&index| {
        let release = &changelog.releases[index];
        let is_newest = packages.insert(release.package.map(|package| package.of(changelog.text())));
        release.unreleased.is_none() && (release.date.is_some() || !is_newest || tagging.of_release[index].is_some())
    });
    indices
}

/// In the order of `head`. `tagging` is that of `base`. Releases are known by their versions, however those are written.
pub(super) fn removed_releases(
    base: &Changelog,
    head: &Changelog,
    tagging: &Tagging,
    tags: &[Tag],
) -> Vec<RemovedRelease> {
    let key = |changelog: &Changelog, release: &Release| Some(release.parsed_version(changelog.text())?.key());
    let mut kept = FxHashMap::default();
    for release in &head.releases {
        kept.entry(key(head, release))
            .and_modify(|it: &mut &Release| *it = published_one(it, release))
            .or_insert(release);
    }
    let mut gone = published(base, tagging);
    gone.retain(|&index| {
        let own = key(base, &base.releases[index]);
        own.is_some() && kept.get(&own).is_none_or(|now| now.unreleased.is_some())
    });
    if gone.is_empty() {
        return Vec::new();
    }
    let old: FxHashSet<_> = base.releases.iter().map(|release| key(base, release)).collect();
    let homes: FxHashMap<_, _> = head.entries.iter().rev().map(|it| (it.span.of(head.text()), it.span)).collect();
    let survivors: Vec<_> =
        base.releases.iter().filter_map(|it| Some((it.span(), kept.get(&key(base, it))?.span()))).collect();
    let lowest = kept.keys().flatten().map(|key| key.numbers).min();
    let describe = |index: usize| {
        let release = &base.releases[index];
        let first_entry = base.entries.starting_in(release.body).first();
        let home = first_entry.and_then(|entry| head.release_of(homes.get(entry.span.of(base.text()))?.start()));
        let home = kept.get(&key(base, release)).copied().or(home);
        let next = survivors.get(survivors.partition_point(|(old, _)| *old < release.span())).or(survivors.last());
        RemovedRelease {
            span: home.map(Located::span).or(next.map(|(_, new)| *new)).unwrap_or_else(|| head.first_line()),
            name: release.name(base.text()),
            version: release.version.map_or("", |version| version.of(base.text())).to_owned(),
            tag: tagging.of_release[index].map(|tag| tags[tag].name.clone()),
            is_unreleased: home.is_some_and(|home| home.unreleased.is_some()),
            is_renamed: home.is_some_and(|home| home.unreleased.is_none() && !old.contains(&key(head, home))),
            was_among_oldest: key(base, release).zip(lowest).is_none_or(|(own, lowest)| own.numbers < lowest),
        }
    };
    let mut removed: Vec<_> = gone.into_iter().map(describe).collect();
    removed.sort_by_key(|release| release.span);
    removed
}

fn published_one<'r>(one: &'r Release, other: &'r Release) -> &'r Release {
    if one.unreleased.is_none() { one } else { other }
}
