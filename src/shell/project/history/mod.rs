//! Gathers what the repository says of each changelog, as far as an enabled rule needs it.

mod bump;
mod changelog;
mod choice;
mod leftovers;
mod plan;
mod pull_requests;

pub(super) use bump::half_bumps;
pub(crate) use choice::changelog_of_tag;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::discover::Project;
use super::fragments::Systems;
use super::load::Target;
use crate::facts::History;
use crate::rule::node::Need;
use crate::shell::error::RunError;
use crate::shell::git::{CommitSummary, Repository};
use crate::shell::progress::with_progress;
use changelog::{GitHistory, PackageChangelog};

const SHALLOW: &str = "this clone is shallow, so the checks against tags and pull requests were skipped; \
                       fetch the history with `git fetch --unshallow --tags`";
const NO_COMMITS: &str = "this repository has no commits, so the checks against tags and pull requests were skipped";
const NO_TAGS: &str =
    "this clone has no tags, so the checks against them were skipped; fetch them with `git fetch --tags`";
const NO_MANIFEST: &str = "no manifest declares the package's version, so none was compared with the release; \
                           if a file does, name it under `[manifest]` in the configuration";

/// What the command line asks for.
#[derive(Clone, Copy)]
pub(crate) struct HistoryRequest<'r> {
    pub whole_history: bool,
    /// With the version or tag, if one is named.
    pub release: Option<Option<&'r str>>,
    /// The files and folders that were named.
    pub paths: &'r [PathBuf],
}

/// The history of each changelog, by its index among `targets`, and lines that say what was skipped for want of facts.
pub(super) fn gather(
    request: HistoryRequest<'_>,
    targets: &[Target],
    project: &Project<'_>,
    systems: &mut Systems<'_>,
) -> Result<(BTreeMap<usize, History>, Vec<&'static str>), RunError> {
    if !request.whole_history && request.release.is_none() {
        return Ok(Default::default());
    }
    let repository = Repository::find("--history and --release")?;
    let chosen = targets.iter().enumerate().filter(|(_, it)| it.subject.is_changelog() && it.deleted.is_none());
    let changelogs = chosen.clone().map(|(_, target)| PackageChangelog::new(target, project, &repository));
    let mut changelogs = changelogs.collect::<Result<Vec<_>, _>>()?;
    let head = repository.head();
    if let Some(name) = request.release {
        plan::assign(name, request.paths, &repository.root, project, systems, &mut changelogs)?;
        plan::add_commit(&repository, head.as_ref(), &mut changelogs);
    }
    let mut skipped = Vec::from_iter(fill_in(request, project, &repository, head, &mut changelogs)?);
    let lacks_manifest = |it: &PackageChangelog<'_>| it.history.plan.as_ref().is_some_and(|it| it.declared.is_empty());
    skipped.extend(changelogs.iter().any(lacks_manifest).then_some(NO_MANIFEST));
    Ok((chosen.zip(changelogs).map(|((index, _), changelog)| (index, changelog.history)).collect(), skipped))
}

fn fill_in(
    request: HistoryRequest<'_>,
    project: &Project<'_>,
    repository: &Repository,
    head: Option<CommitSummary>,
    changelogs: &mut [PackageChangelog<'_>],
) -> Result<Option<&'static str>, RunError> {
    let needs =
        |need: Need| changelogs.iter().any(|it| it.target.needs(need) && (request.whole_history || it.is_planned()));
    let (wants_origins, wants_merged) = (request.whole_history && needs(Need::Origins), needs(Need::Merged));
    let wants_tags = (request.whole_history && needs(Need::History))
        || (request.release.is_some() && (needs(Need::Release) || wants_merged));
    if !wants_tags && !wants_origins {
        return Ok(None);
    }
    if repository.is_shallow()? {
        return Ok(Some(SHALLOW));
    }
    let Some(head) = head else { return Ok(Some(NO_COMMITS)) };
    let git =
        with_progress("Reading the commits and tags", || GitHistory::read(repository, project, head, wants_tags))?;
    for changelog in changelogs.iter_mut() {
        let history = &mut changelog.history;
        (history.tags, history.is_requested) = (Arc::clone(&git.tags), request.whole_history);
    }
    plan::consult_tags(&git, project, changelogs);
    let mut skipped = (wants_tags && git.tags.is_empty()).then_some(NO_TAGS);
    if request.whole_history {
        changelog::share_versions(project, changelogs);
    }
    if wants_origins {
        skipped = skipped.or(with_progress("Tracing the entries", || pull_requests::gather_origins(&git, changelogs))?);
    }
    if wants_merged {
        let work = || pull_requests::gather_merged(&git, project, changelogs);
        skipped = skipped.or(with_progress("Reading the merged pull requests", work)?);
    }
    Ok(skipped)
}
