//! Gathers all that the findings of each file depend on, besides its versions and its settings.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::deleted::versions_left;
use super::discover::{Project, is_page};
use super::evidence::Evidence;
use super::fragments::Systems;
use super::gate::{self, Demand, Demands, MissingFragment};
use super::generated;
use super::history::{self, HistoryRequest};
use super::load::Target;
use crate::facts::{Facts, merged_pull_requests, merges_advisory};
use crate::lint::Loaded;
use crate::rule::node::Need;
use crate::shell::config::PullRequest;
use crate::shell::error::RunError;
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
    let pr = pull_request.number.map(|number| number.to_string());
    let (mut log, mut bypassed) = (None, BTreeMap::new());
    let mut load_files = || {
        let moved = revisions.map(|it| moved_versions(targets, project, it));
        bypassed.extend(revisions.iter().flat_map(|it| generated::bypassed(pr.as_deref(), it, project, systems)));
        let demands = request.requires_entry.then(|| gate::demands(pull_request, targets, &bypassed, project, systems));
        (demands, moved)
    };
    // Starting threads would be a tenth of a small run that has no log to read.
    let (demands, moved) = if judges_numbers && revisions.is_some() {
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| log = read_log());
            load_files()
        })
    } else {
        load_files()
    };
    let log = log.or_else(|| targets.iter().any(|target| may_tell_of_commits(target, project)).then(read_log)?);
    let merged = log.as_ref().map(|log| Arc::new(merged_pull_requests(log.split('\0'))));
    let is_changelog_only = revisions.is_some_and(|it| touches_only_changelogs(it, targets, project));
    let removes_releases = moved.iter().flatten().any(Option::is_some);
    let fragments = revisions.filter(|_| log.is_some() || removes_releases).map(|it| systems.changed_fragments(it));
    let count = |is_wanted: fn(&Revisions, &Path) -> bool| {
        fragments.iter().flatten().filter(|place| revisions.is_some_and(|it| is_wanted(it, place))).count()
    };
    let consumes_fragments = log.is_some() && count(Revisions::is_gone) > 0;
    let restores_fragments = removes_releases && count(Revisions::adds) >= FEWEST_RESTORED;
    let ends_in_advisory = log.as_deref().is_some_and(merges_advisory);
    let is_committed = match revisions.filter(|it| !it.is_staged && (ends_in_advisory || is_changelog_only)) {
        Some(revisions) => revisions.tip()?.is_some(),
        None => false,
    };
    let Demands { mut by_target, missing } = demands.transpose()?.unwrap_or_default();
    let (mut histories, skipped) = history::gather(request.history, targets, project, systems)?;
    let mut half_bumps = revisions.map(|it| history::half_bumps(targets, project, it)).unwrap_or_default().into_iter();
    let mut moved = moved.unwrap_or_default().into_iter();
    let evidence = revisions.map(|it| Evidence::gather(pull_request.title, targets, project, it, systems));
    let Evidence { deletion, misnames } = evidence.transpose()?.unwrap_or_default();
    let facts = |(index, target): (usize, &Target)| {
        let place = revisions.and_then(|revisions| revisions.repository.locate(&target.path));
        let Demand { is_required, changed_path, unknown_fragment, elsewhere } =
            by_target.remove(&index).unwrap_or_default();
        let mut history = histories.remove(&index).unwrap_or_default();
        history.versions_elsewhere.extend(moved.next().flatten().into_iter().flatten());
        Ok(Facts {
            pr: pr.clone(),
            author: pull_request.author.map(str::to_owned),
            title: pull_request.title.map(str::to_owned),
            merged: merged.clone(),
            is_staged: revisions.is_some_and(|revisions| revisions.is_staged),
            is_changelog_only,
            consumes_fragments,
            restores_fragments,
            is_advisory: ends_in_advisory && is_committed,
            is_changelog_commit: is_changelog_only && is_committed,
            is_new_file: revisions.zip(place.as_ref()).is_some_and(|(revisions, place)| revisions.adds(place)),
            deletion: Arc::clone(&deletion),
            bypassed: place.and_then(|place| bypassed.remove(&place)),
            misnames: Arc::clone(&misnames),
            exempt_label: project.configs.for_file(&target.path)?.exempt_label().map(str::to_owned),
            requires_entry: is_required,
            changed_path,
            unknown_fragment,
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

/// For each target, the versions that other files have, if the change takes any release out of it.
fn moved_versions(targets: &[Target], project: &Project<'_>, revisions: &Revisions) -> Vec<Option<Vec<String>>> {
    // An archive may have any name.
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
