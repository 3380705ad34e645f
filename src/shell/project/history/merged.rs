//! The pull requests that a release brings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::changelog::PackageChangelog;
use super::git_history::GitHistory;
use crate::changelog::history::{PlannedRelease, Tagging};
use crate::facts::Landing;
use crate::rule::node::Need;
use crate::shell::error::RunError;
use crate::shell::project::discover::Project;
use crate::shell::project::package::folder_of;

const NO_TREES: &str = "this clone lacks the old lists of its files, so the merged pull requests were not checked; \
                        fetch them with `git fetch --refetch --filter=blob:none`";

/// Gives a line for the user if the clone cannot tell.
pub(super) fn gather(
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
