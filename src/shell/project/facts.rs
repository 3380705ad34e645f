//! Gathers all that the findings of each file depend on, besides its versions and its settings.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::deleted::versions_left;
use super::discover::Project;
use super::fragments::Systems;
use super::gate::{self, Demand, Demands, MissingFragment};
use super::history::{self, HistoryRequest};
use super::load::Target;
use crate::facts::{Facts, merged_pull_requests, merges_advisory};
use crate::lint::Loaded;
use crate::rule::node::Need;
use crate::shell::config::PullRequest;
use crate::shell::error::RunError;
use crate::shell::files::is_changelog_name;
use crate::shell::snapshot::Revisions;

/// How many commits are read to learn which numbers are those of merged pull requests.
const COMMITS_FOR_NUMBERS: usize = 2000;

/// A contributor adds a fragment or two. More, beside a deleted release, are those that it had consumed.
const FEWEST_RESTORED: usize = 3;

/// What the command line says and asks for.
pub(crate) struct Request<'r> {
    pub pull_request: PullRequest<'r>,
    pub requires_entry: bool,
    pub history: HistoryRequest<'r>,
}

pub(crate) struct Gathered {
    /// Those of each target.
    pub facts: Vec<Facts>,
    pub missing: Vec<MissingFragment>,
    /// Lines that say what was skipped for want of facts.
    pub skipped: Vec<&'static str>,
}

pub(crate) fn gather(
    request: Request<'_>,
    targets: &[Target],
    project: &Project<'_>,
    systems: &mut Systems<'_>,
) -> Result<Gathered, RunError> {
    let (pull_request, revisions) = (request.pull_request, project.revisions());
    let judges_numbers = pull_request.number.is_some() && targets.iter().any(|target| target.needs(Need::Base));
    let read_log = || revisions.map(|it| it.repository.recent_messages(COMMITS_FOR_NUMBERS));
    let mut log = None;
    // The files are loaded while git reads the log.
    let (demands, moved) = rayon::in_place_scope(|scope| {
        if judges_numbers {
            scope.spawn(|_| log = read_log());
        }
        let demands = request.requires_entry.then(|| gate::demands(pull_request, targets, project, systems));
        (demands, revisions.map(|it| moved_versions(targets, project, it)))
    });
    let log = log.or_else(|| targets.iter().any(|target| may_tell_of_commits(target, project)).then(read_log)?);
    let merged = log.as_ref().map(|log| Arc::new(merged_pull_requests(log.split('\0'))));
    let is_changelog_only = revisions.is_some_and(|it| touches_only_changelogs(it, targets, project));
    let consumes_fragments =
        revisions.filter(|_| log.is_some()).is_some_and(|it| has_fragments(1, it, systems, Revisions::is_gone));
    let restores_fragments = revisions
        .filter(|_| moved.iter().flatten().any(Option::is_some))
        .is_some_and(|it| has_fragments(FEWEST_RESTORED, it, systems, Revisions::adds));
    let ends_in_advisory = log.as_deref().is_some_and(merges_advisory);
    let is_committed = match revisions.filter(|it| !it.is_staged && (ends_in_advisory || is_changelog_only)) {
        Some(revisions) => revisions.tip()?.is_some(),
        None => false,
    };
    let Demands { mut by_target, missing } = demands.transpose()?.unwrap_or_default();
    let (mut histories, skipped) = history::gather(request.history, targets, project, systems)?;
    let mut half_bumps = revisions.map(|it| history::half_bumps(targets, project, it)).unwrap_or_default().into_iter();
    let mut moved = moved.unwrap_or_default().into_iter();
    let facts = |(index, target): (usize, &Target)| {
        let Demand { is_required, changed_path, elsewhere } = by_target.remove(&index).unwrap_or_default();
        let mut history = histories.remove(&index).unwrap_or_default();
        history.versions_elsewhere.extend(moved.next().flatten().into_iter().flatten());
        Ok(Facts {
            pr: pull_request.number.map(|number| number.to_string()),
            author: pull_request.author.map(str::to_owned),
            merged: merged.clone(),
            is_staged: revisions.is_some_and(|revisions| revisions.is_staged),
            is_changelog_only,
            consumes_fragments,
            restores_fragments,
            is_advisory: ends_in_advisory && is_committed,
            is_changelog_commit: is_changelog_only && is_committed,
            exempt_label: project.configs.for_file(&target.path)?.exempt_label().map(str::to_owned),
            requires_entry: is_required,
            changed_path,
            elsewhere,
            half_bump: half_bumps.next().flatten(),
            history,
        })
    };
    Ok(Gathered { facts: targets.iter().enumerate().map(facts).collect::<Result<_, RunError>>()?, missing, skipped })
}

/// Whether the change gives it entries that may be those of commits which are already made.
fn may_tell_of_commits(target: &Target, project: &Project<'_>) -> bool {
    let Some(revisions) = project.revisions().filter(|_| target.subject.is_changelog()) else { return false };
    let is_changed = revisions.repository.locate(&target.path).is_some_and(|it| revisions.changed.contains_key(&it));
    let loaded = is_changed.then(|| project.loader.loaded(target)).flatten();
    loaded.as_deref().and_then(Loaded::change).is_some_and(|change| {
        !change.new_entries.is_empty() && (!revisions.is_staged || !change.made_releases.is_empty())
    })
}

fn touches_only_changelogs(revisions: &Revisions, targets: &[Target], project: &Project<'_>) -> bool {
    let named = targets.iter().filter(|target| target.subject.is_changelog());
    let named = LazyCell::new(|| BTreeSet::from_iter(named.filter_map(|it| revisions.repository.locate(&it.path))));
    let is_found = |place: &Path| project.is_changelog(&revisions.repository.root.join(place)).unwrap_or(false);
    revisions.changed.keys().all(|place| is_found(place) || named.contains(place))
}

/// Whether at least `count` of the changed files that are `wanted` are fragments.
fn has_fragments(
    count: usize,
    revisions: &Revisions,
    systems: &mut Systems<'_>,
    wanted: fn(&Revisions, &Path) -> bool,
) -> bool {
    let (known, places) = (systems.failures.len(), revisions.changed.keys().filter(|it| wanted(revisions, it)));
    let found =
        places.filter(|place| systems.find(&revisions.repository.root.join(place)).is_some()).take(count).count();
    // It is only evidence. A tool's broken configuration is reported by the check of its own files.
    systems.failures.truncate(known);
    found == count
}

/// For each target, the versions that other files have, if the change takes any release out of it.
fn moved_versions(targets: &[Target], project: &Project<'_>, revisions: &Revisions) -> Vec<Option<Vec<String>>> {
    // An archive may have any name.
    let is_page = |place: &Path| {
        is_changelog_name(place)
            || place.extension().is_some_and(|it| ["md", "mdx", "rst", "txt"].iter().any(|known| it == *known))
    };
    let pages = revisions.changed.keys().filter(|place| is_page(place));
    let arrived = LazyCell::new(|| -> Vec<_> {
        pages.filter_map(|place| project.versions_gained(place, revisions.adds(place))).flatten().collect()
    });
    let loader = &project.loader;
    let removed = |target: &Target| {
        let place = revisions.repository.locate(&target.path).filter(|place| revisions.changed.contains_key(place))?;
        let loaded = (target.subject.is_changelog() && target.needs(Need::Base)).then(|| loader.loaded(target))??;
        let removed = loaded.change()?.removed_releases.iter().map(|release| release.version.clone());
        Some((revisions.adds(&place), removed.collect::<Vec<_>>()))
    };
    let removed: Vec<_> = targets.par_iter().map(removed).collect();
    let moved = |(target, removed): (&Target, Option<(bool, Vec<String>)>)| match (&target.deleted, removed) {
        (Some(place), _) => Some(Vec::from_iter(versions_left(project, revisions, place))),
        // A new file is compared with the one that its text came from, and need not have taken all of that.
        (None, Some((true, removed))) => Some(removed),
        (None, Some((false, removed))) if !removed.is_empty() => Some(arrived.clone()),
        (None, _) => None,
    };
    targets.iter().zip(removed).map(moved).collect()
}
