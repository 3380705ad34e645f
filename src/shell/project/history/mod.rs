//! Gathers what the repository says of each changelog, as far as an enabled rule needs it.

mod merged;
mod origins;
mod owner;
mod past;
mod plan;
mod published;

pub(crate) use plan::changelog_of_tag;
pub(crate) use published::gather_published;

use std::path::PathBuf;
use std::sync::Arc;

use super::target::Target;
use crate::rule::node::Need;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::git::Repository;
use crate::shell::progress::with_progress;
use owner::Owned;
use past::Past;

const SHALLOW: &str = "this clone is shallow, so the checks against tags and pull requests were skipped; \
                       fetch the history with `git fetch --unshallow --tags`";
const NO_COMMITS: &str = "this repository has no commits, so the checks against tags and pull requests were skipped";
const NO_TAGS: &str =
    "this clone has no tags, so the checks against them were skipped; fetch them with `git fetch --tags`";

/// What the command line asks for.
#[derive(Clone, Copy)]
pub(crate) struct HistoryRequest<'r> {
    pub whole_history: bool,
    /// With the version or tag, if one is named.
    pub release: Option<Option<&'r str>>,
    /// The files and folders that were named.
    pub paths: &'r [PathBuf],
}

/// Fills in the facts of `targets`. Gives a line that says what was skipped for want of facts, if anything was.
pub(crate) fn gather(
    request: HistoryRequest<'_>,
    configs: &mut ConfigCache,
    targets: &mut [Target],
) -> Result<Option<&'static str>, RunError> {
    if !request.whole_history && request.release.is_none() {
        return Ok(None);
    }
    let repository = Repository::find("--history and --release")?;
    let changelogs = targets.iter_mut().filter(|target| target.kind.is_changelog());
    let mut changelogs = changelogs.map(|target| Owned::new(&repository, target)).collect::<Result<Vec<_>, _>>()?;
    if let Some(name) = request.release {
        plan::assign(name, request.paths, &repository.root, configs, &mut changelogs)?;
    }
    let needs = |need: Need| changelogs.iter().any(|it| it.needs(need) && (request.whole_history || it.is_planned()));
    let (wants_origins, wants_merged) = (request.whole_history && needs(Need::Origins), needs(Need::Merged));
    let wants_tags = (request.whole_history && needs(Need::History))
        || (request.release.is_some() && (needs(Need::Release) || wants_merged));
    if !wants_tags && !wants_origins {
        return Ok(None);
    }
    if repository.is_shallow()? {
        return Ok(Some(SHALLOW));
    }
    let Some(head) = repository.resolve("HEAD")? else { return Ok(Some(NO_COMMITS)) };
    let past = with_progress("Reading the commits and tags", || Past::read(&repository, head, wants_tags))?;
    for changelog in &mut changelogs {
        let history = &mut changelog.target.facts.history;
        (history.tags, history.is_requested) = (Arc::clone(&past.tags), request.whole_history);
    }
    let mut skipped = (wants_tags && past.tags.is_empty()).then_some(NO_TAGS);
    if request.whole_history {
        owner::share_versions(&mut changelogs);
    }
    if wants_origins {
        skipped = skipped.or(with_progress("Tracing the entries", || origins::gather(&past, &mut changelogs))?);
    }
    if wants_merged {
        let work = || merged::gather(&past, configs, &mut changelogs);
        skipped = skipped.or(with_progress("Reading the merged pull requests", work)?);
    }
    Ok(skipped)
}
