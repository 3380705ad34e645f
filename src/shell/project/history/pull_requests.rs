//! The pull requests that brought old entries, and those that a release brings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::changelog::{GitHistory, PackageChangelog};
use crate::changelog::history::{Patch, PlannedRelease, Tagging, trace_origins};
use crate::facts::{Landing, Origins};
use crate::rule::node::Need;
use crate::shell::error::RunError;
use crate::shell::project::discover::Project;
use crate::shell::project::package::folder_of;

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
    let tips: BTreeMap<_, _> = releases.iter().flat_map(|(all, _)| all).map(|it| (&it.tip.id, it.tip)).collect();
    let Some(paths) = git.repository.changed_paths(&Vec::from_iter(tips.into_values()))? else {
        return Ok(Some(NO_TREES));
    };
    let packages = packages(git, project);
    for (landings, changelog) in releases {
        let config = project.configs.for_file(&changelog.target.path)?;
        let is_own = |path: &PathBuf| {
            let owner = path.ancestors().find(|folder| *folder == changelog.folder || packages.contains(*folder));
            owner == Some(&changelog.folder)
                && *path != changelog.place
                && !config.exempts_path(&git.repository.root.join(path))
        };
        let counts = |landing: &&Landing<'_>| {
            // A commit that changes nothing can belong only to the whole.
            paths.get(&landing.tip.id).map_or(changelog.folder == Path::new(""), |paths| paths.iter().any(is_own))
                && !landing.authors().any(|author| config.exempts_request(Some(author), &[]))
        };
        let merged = landings.iter().filter(counts).flat_map(Landing::pull_requests).collect();
        if let Some(plan) = &mut changelog.history.plan {
            plan.merged = Some(merged);
        }
    }
    Ok(None)
}

/// The pull requests from the previous tag to the release's own, or to HEAD. Nothing without a previous tag.
fn landings<'p>(
    git: &'p GitHistory<'_>,
    project: &Project<'_>,
    changelog: &PackageChangelog<'_>,
) -> Option<Vec<Landing<'p>>> {
    let (parsed, history) = (project.loader.changelog(changelog.target)?, &changelog.history);
    let planned = PlannedRelease::new(&parsed, history.plan.as_ref()?)?;
    let tagging = Tagging::new(&parsed, &git.tags, &history.package, &history.versions_elsewhere);
    let previous = &git.tagged[planned.previous_tag(&parsed, &tagging, &git.tags)?];
    let tip = tagging.own_tag(planned.release?).map_or(git.head.name(), |tag| &git.tagged[tag]);
    let mut landings = git.graph.landings(Some(previous), tip);
    landings.retain(|landing| !landing.numbers.is_empty());
    Some(landings)
}

/// Whichever files are being checked, every changelog in the repository makes a package.
fn packages(git: &GitHistory<'_>, project: &Project<'_>) -> BTreeSet<PathBuf> {
    let root = &git.repository.root;
    let places = project.all_changelogs(root).iter().filter_map(|it| git.repository.locate(it));
    places.map(|place| folder_of(project.snapshot, root, &place)).collect()
}
