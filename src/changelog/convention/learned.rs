//! What holds for a whole file, be it learned or pinned, such as which repository is the project's own.

use rustc_hash::FxHashMap;

use super::shape::PinnedShape;
use crate::changelog::citation::{Form, IdKind, Reference, Trackers};
use crate::changelog::model::Changelog;
use crate::text::{Sorted, after_last, most_common};

/// The habits that hold for a whole file. All others are judged among neighbours, by a [`Threshold`].
pub(crate) struct Convention {
    pub repository: Option<String>,
    /// For each release, how many published releases of its package stand on its newer side.
    pub ages: Vec<usize>,
}

impl Convention {
    pub fn learn(changelog: &Changelog, pins: &PinnedConvention) -> Self {
        let text = changelog.text();
        let repository = pins.repository.clone().or_else(|| learn_repository(changelog).map(str::to_owned));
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

/// The parts of a convention that the user has settled. What is absent is learned.
#[derive(Clone, Debug, Default)]
pub(crate) struct PinnedConvention {
    pub trackers: Trackers,
    pub repository: Option<String>,
    pub former_repositories: Vec<String>,
    pub requires_links: Option<bool>,
    pub requires_authors: Option<bool>,
    pub release_level: Option<usize>,
    pub section_level: Option<usize>,
    pub is_oldest_first: Option<bool>,
    pub freezes_releases: bool,
    pub shape: PinnedShape,
}

/// How many of the newest links say which repository is the project's now.
pub(super) const RECENT_LINKS: usize = 40;
/// How many of the newest releases are asked.
const RECENT_RELEASES: usize = 5;
/// So many links in a row at the new end of the file are a move, and not a contributor's fork.
const MOVE: usize = 3;

/// `None` if the links could as well be those of a project that this one depends on.
fn learn_repository(changelog: &Changelog) -> Option<&str> {
    let text = changelog.text();
    let in_notes = |reference: &&Reference| reference.form != Form::Definition;
    let recent: Vec<_> = changelog.newest_first(&changelog.references).filter(in_notes).take(RECENT_LINKS).collect();
    let opened = |reference: &Reference| Some(reference.in_url?.repository?.of(text));
    // Only the project's own changes go by a number or a hash alone.
    let is_own_style = |reference: &Reference| reference.in_label.is_some_and(|label| label.repository.is_none());
    let cited: Vec<_> = recent.iter().copied().filter(|it| is_own_style(it)).filter_map(opened).collect();
    let released = release_repositories(changelog);
    let citations = recent.iter().filter(|it| it.citation().is_some_and(|it| it.kind != IdKind::Ticket)).count();
    let usual = majority(&released)
        .or_else(|| majority(&cited).filter(|_| cited.len() * 4 >= citations))
        .or_else(|| cited_by_many_entries(changelog));
    // A project that moved keeps its name, or else its newest release shows the new one.
    let has_moved = |newest: &&str| {
        let run = cited.iter().take_while(|other| *other == newest).count();
        let is_namesake = usual.is_some_and(|usual| after_last(usual, b"/") == after_last(newest, b"/"));
        released.first() == Some(newest) || (is_namesake && run >= MOVE && !cited[run..].contains(newest))
    };
    let released_twice = released.first().filter(|&newest| released.get(1) == Some(newest));
    released_twice.or(cited.first().filter(|newest| has_moved(newest))).copied().or(usual)
}

/// The repositories that the newest releases link, newest first.
fn release_repositories(changelog: &Changelog) -> Vec<&str> {
    let urls = changelog.newest_first(&changelog.releases).take(RECENT_RELEASES);
    let urls = urls.filter_map(|release| release.url.or_else(|| changelog.full_changelog_url(release)));
    urls.filter_map(|url| changelog.address(url)?.repository).collect()
}

/// For a file that cites with whole URLs, or with links on its own words.
fn cited_by_many_entries(changelog: &Changelog) -> Option<&str> {
    let recent = changelog.newest_first(&changelog.entries).take(RECENT_LINKS);
    let last_citations = recent.clone().filter_map(|entry| changelog.references.starting_in(entry.span).last());
    let opened = last_citations.clone().filter_map(|it| Some(it.in_url?.repository?.of(changelog.text())));
    let (repository, count) = most_common(opened)?;
    let is_usual = count >= MOVE && count * 3 >= last_citations.count() * 2 && count * 3 >= recent.count();
    // Where a number alone means this project, a whole URL means another.
    let has_bare_numbers = || {
        let bare = changelog.references.iter().filter(|it| it.url.is_none()).filter_map(|it| it.in_label);
        bare.filter(|it| it.kind == IdKind::Number).count() * 2 >= changelog.references.len()
    };
    (is_usual && !has_bare_numbers()).then_some(repository)
}

fn majority<'t>(repositories: &[&'t str]) -> Option<&'t str> {
    most_common(repositories.iter().copied()).filter(|(_, count)| count * 2 > repositories.len()).map(|(name, _)| name)
}
