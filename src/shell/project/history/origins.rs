//! Where the entries of all the changelogs came from.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::changelog::PackageChangelog;
use super::git_history::GitHistory;
use crate::changelog::history::{Patch, trace_origins};
use crate::facts::Origins;
use crate::rule::node::Need;
use crate::shell::error::RunError;

const PARTIAL: &str = "this clone lacks the old versions of its files, so no missing link was looked up; \
                       fetch them with `git fetch --refetch --no-filter`";

/// Gives a line for the user if the clone cannot tell.
pub(super) fn gather(
    git: &GitHistory<'_>,
    changelogs: &mut [PackageChangelog<'_>],
) -> Result<Option<&'static str>, RunError> {
    let mut wanting: Vec<_> = changelogs.iter_mut().filter(|changelog| changelog.target.needs(Need::Origins)).collect();
    let places: Vec<_> = wanting.iter().map(|changelog| changelog.place.clone()).collect();
    let Some(origins) = trace(git, &places)?.map(Arc::new) else { return Ok(Some(PARTIAL)) };
    wanting.iter_mut().for_each(|changelog| changelog.history.origins = Some(Arc::clone(&origins)));
    Ok(None)
}

fn trace(git: &GitHistory<'_>, places: &[PathBuf]) -> Result<Option<Origins>, RunError> {
    let landings = git.graph.landings(None, git.head.name());
    // Where pull requests are rebased, nothing tells them from direct commits.
    if landings.iter().all(|landing| landing.numbers.is_empty()) {
        return Ok(Some(Origins::default()));
    }
    let Some(edits) = git.repository.edits(&git.head, places)? else { return Ok(None) };
    let mut lines = edits.by_commit();
    let mut patches = Vec::new();
    for landing in &landings {
        let own: Vec<_> = landing.commits.iter().filter_map(|it| lines.remove(it.id.as_str())).flatten().collect();
        patches.extend((!own.is_empty()).then(|| (landing.tip, Patch::new(landing.origin(), &own))));
    }
    let tips: Vec<_> = patches.iter().filter(|(_, patch)| patch.origin.is_some()).map(|(tip, _)| *tip).collect();
    let Some(paths) = git.repository.changed_paths(&tips)? else { return Ok(None) };
    let changelogs: FxHashSet<_> = places.iter().collect();
    for (tip, patch) in &mut patches {
        // What changes nothing else writes up a change that was made before.
        let changes_more = paths.get(&tip.id).is_some_and(|paths| paths.iter().any(|it| !changelogs.contains(it)));
        patch.origin = patch.origin.filter(|_| changes_more);
    }
    Ok(Some(trace_origins(patches.into_iter().map(|(_, patch)| patch))))
}
