//! The pull requests that brought old entries, and those that a release brings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::changelog::{GitHistory, PackageChangelog};
use crate::changelog::history::{JoinedHistory, Patch, trace_origins};
use crate::facts::{Landing, Merged, Origins};
use crate::rule::node::Need;
use crate::shell::config::PullRequest;
use crate::shell::error::RunError;
use crate::shell::project::discover::Project;

const PARTIAL: &str = "this clone lacks the old versions of its files, so no missing link was looked up; \
                       fetch them with `git fetch --refetch --no-filter`";

/// Gives a line for the user if the clone cannot tell.
pub(super) fn gather_origins(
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

/// How many earlier pull requests show which kinds a changelog lists.
const MOST_EARLIER: usize = 300;

const NO_TREES: &str = "this clone lacks the old lists of its files, so the merged pull requests were not checked; \
                        fetch them with `git fetch --refetch --filter=blob:none`";

/// Gives a line for the user if the clone cannot tell.
pub(super) fn gather_merged(
    git: &GitHistory<'_>,
    project: &Project<'_>,
    changelogs: &mut [PackageChangelog<'_>],
) -> Result<Option<&'static str>, RunError> {
    let wanting =
        changelogs.iter_mut().filter(|changelog| changelog.is_planned() && changelog.target.needs(Need::Merged));
    let releases: Vec<_> =
        wanting.filter_map(|changelog| Some((landings(git, project, changelog)?, changelog))).collect();
    if releases.is_empty() {
        return Ok(None);
    }
    let all = releases.iter().flat_map(|(landings, _)| landings).flatten();
    let tips: BTreeMap<_, _> = all.map(|it| (&it.tip.id, it.tip)).collect();
    let Some(paths) = git.repository.changed_paths(&Vec::from_iter(tips.into_values()))? else {
        return Ok(Some(NO_TREES));
    };
    for (landings, changelog) in releases {
        let (config, folder) = (project.configs.for_file(&changelog.target.path)?, &changelog.folder);
        let is_own = |path: &&PathBuf| {
            let owner = path.ancestors().find(|above| above == folder || git.packages.contains(*above));
            owner == Some(folder) && **path != changelog.place && !config.exempts_path(&git.repository.root.join(path))
        };
        let pull_requests = |landing: &Landing<'_>| {
            let changed = paths.get(&landing.tip.id);
            let own = changed.into_iter().flatten().filter(is_own);
            let areas: BTreeSet<_> = own.filter_map(|path| path.strip_prefix(folder).ok()?.iter().next()).collect();
            let areas: String = areas.iter().flat_map(|area| ["/".into(), area.to_string_lossy()]).collect();
            // A commit that changes nothing can belong only to the whole.
            let counts = (!areas.is_empty() || (changed.is_none() && folder == Path::new("")))
                && !landing.authors().any(|author| {
                    let (author, title) = (Some(author), Some(landing.title()));
                    config.exempts_request(PullRequest { author, title, ..PullRequest::default() })
                });
            if counts { landing.pull_requests(&areas) } else { Vec::new() }
        };
        let [new, earlier] = landings.map(|landings| landings.iter().flat_map(pull_requests).collect());
        if let Some(plan) = &mut changelog.history.plan {
            plan.merged = Some(Merged { new, earlier });
        }
    }
    Ok(None)
}

/// The pull requests from the previous tag to the release's own, or to HEAD, and the last ones before them. Nothing
/// without a previous tag.
fn landings<'p>(
    git: &'p GitHistory<'_>,
    project: &Project<'_>,
    changelog: &PackageChangelog<'_>,
) -> Option<[Vec<Landing<'p>>; 2]> {
    let parsed = project.loader.changelog(changelog.target)?;
    let JoinedHistory { tagging, planned, .. } = JoinedHistory::new(&parsed, &changelog.history);
    let planned = planned?;
    let previous = &git.tagged[*planned.lower_tags(&parsed, &tagging, &git.tags).first()?];
    let tip = tagging.own_tag(planned.release?).map_or(git.head.name(), |tag| &git.tagged[tag]);
    // What the changelog no longer has, or never had, says nothing of its habits.
    let listed = tagging.of_release.iter().flatten().filter(|&&tag| git.tags[tag].is_reached);
    let oldest = listed.min_by_key(|&&tag| git.tags[tag].commit_date).map_or(previous, |&tag| &git.tagged[tag]);
    let between = |since: &str, tip: &str| {
        let mut landings = git.graph.landings(Some(since), tip);
        landings.retain(|landing| !landing.numbers.is_empty());
        landings
    };
    let mut earlier = between(oldest, previous);
    earlier.drain(..earlier.len().saturating_sub(MOST_EARLIER));
    Some([between(previous, tip), earlier])
}
