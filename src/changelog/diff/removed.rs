//! The published releases that a change takes out of a changelog.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::changelog::history::Tagging;
use crate::changelog::model::Changelog;
use crate::changelog::names::{is_one_of, words};
use crate::changelog::release::Release;
use crate::facts::Tag;
use crate::syntax::Link;
use crate::text::{FxIndexMap, Located, Sorted, Span, after_last};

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
    /// Whether a lower one is, and no higher one.
    pub was_among_newest: bool,
}

/// Words in the names of the pages that hold a project's releases.
const PAGES_OF_NOTES: [&str; 6] = ["changelog", "changes", "history", "news", "notes", "releases"];
/// So many tagged releases in a row show that a project tags them.
const TAGS_IN_A_ROW: usize = 2;

/// The indices of the releases that are out. Where those around a release have tags, its own tag decides. Elsewhere, one
/// without a date may still be in the making, until another follows it.
pub(super) fn published(changelog: &Changelog, tagging: &Tagging) -> Vec<usize> {
    let releases = &changelog.releases;
    let mut packages: FxIndexMap<_, Vec<_>> = FxIndexMap::default();
    for &index in changelog.newest_first(&Vec::from_iter(0..releases.len())) {
        packages.entry(releases[index].package.map(|package| package.of(changelog.text()))).or_default().push(index);
    }
    let is_tagged = |index: &usize| tagging.of_release[*index].is_some();
    let is_out = |newer: &[usize], own: usize, older: &[usize]| {
        let is_being_made = |index: &usize| releases[*index].unreleased.is_some() || releases[*index].date.is_none();
        let lacks_its_tag = !older.is_empty()
            && older.iter().take(TAGS_IN_A_ROW).all(is_tagged)
            && match newer {
                [only] if is_being_made(only) => true,
                [.., next] => is_tagged(next) || releases[*next].unreleased.is_some(),
                [] => true,
            };
        releases[own].unreleased.is_none()
            && (is_tagged(&own) || (!lacks_its_tag && (releases[own].date.is_some() || !newer.is_empty())))
    };
    let of_package = |all: &Vec<usize>| -> Vec<_> {
        (0..all.len()).filter(|&at| is_out(&all[..at], all[at], &all[at + 1..])).map(|at| all[at]).collect()
    };
    packages.values().flat_map(of_package).collect()
}

/// In the order of `head`. `tagging` is that of `base`. Releases are known by their versions, however those are written.
/// The oldest may go if the lines that the change has `written` say where they are now.
pub(super) fn removed_releases(
    base: &Changelog,
    head: &Changelog,
    tagging: &Tagging,
    tags: &[Tag],
    written: &[Span],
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
    if !gone.is_empty() && points_to_older_notes(head, written) {
        // A heading may stay, for the pointer to stand under.
        let filled = head.releases.iter().filter(|it| !head.entries.starting_in(it.body).is_empty());
        let oldest = filled.filter_map(|it| key(head, it)).map(|key| key.numbers).min();
        gone.retain(|&index| key(base, &base.releases[index]).zip(oldest).is_some_and(|(own, it)| own.numbers >= it));
    }
    if gone.is_empty() {
        return Vec::new();
    }
    let old: FxHashSet<_> = base.releases.iter().map(|release| key(base, release)).collect();
    let homes: FxHashMap<_, _> = head.entries.iter().rev().map(|it| (it.span.of(head.text()), it.span)).collect();
    let survivors: Vec<_> =
        base.releases.iter().filter_map(|it| Some((it.span(), kept.get(&key(base, it))?.span()))).collect();
    let lowest = kept.keys().flatten().map(|key| key.numbers).min();
    let highest = kept.keys().flatten().max();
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
            was_among_newest: key(base, release)
                .zip(highest)
                .is_some_and(|(own, highest)| own.numbers > highest.numbers),
            was_among_oldest: key(base, release).zip(lowest).is_none_or(|(own, lowest)| own.numbers < lowest),
        }
    };
    let mut removed: Vec<_> = gone.into_iter().map(describe).collect();
    removed.sort_by_key(|release| release.span);
    removed
}

/// Whether the change has `written` prose that links another changelog, or the forge's list of releases.
pub(super) fn points_to_older_notes(head: &Changelog, written: &[Span]) -> bool {
    let in_prose = |link: &&Link| written.any_overlaps(link.span) && !head.entries.any_overlaps(link.span);
    head.document.links.iter().filter(in_prose).any(|link| {
        let path = link.url.of(head.text()).split(['#', '?']).next().unwrap_or_default().trim_end_matches('/');
        path.rsplit_once("//")
            .map_or(Some(path), |(_, rest)| Some(rest.split_once('/')?.1))
            .is_some_and(|path| words(after_last(path, b"/")).any(|word| is_one_of(word, &PAGES_OF_NOTES)))
    })
}

fn published_one<'r>(one: &'r Release, other: &'r Release) -> &'r Release {
    if one.unreleased.is_none() { one } else { other }
}
