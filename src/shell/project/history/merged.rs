//! The pull requests that a release brings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::owner::{Owned, folder_of, parse};
use super::past::Past;
use crate::changelog::history::{PlannedRelease, Tagging};
use crate::facts::Landing;
use crate::rule::node::Need;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::project::discover;

const NO_TREES: &str = "this clone lacks the old lists of its files, so the merged pull requests were not checked; \
                        fetch them with `git fetch --refetch --filter=blob:none`";

/// Gives a line for the user if the clone cannot tell.
pub(super) fn gather(
    past: &Past<'_>,
    configs: &mut ConfigCache,
    changelogs: &mut [Owned<'_>],
) -> Result<Option<&'static str>, RunError> {
    let wanting = changelogs.iter_mut().filter(|changelog| changelog.is_planned() && changelog.needs(Need::Merged));
    let releases: Vec<_> = wanting.filter_map(|changelog| Some((landings(past, changelog)?, changelog))).collect();
    if releases.is_empty() {
        return Ok(None);
    }
    let tips: BTreeMap<_, _> = releases.iter().flat_map(|(all, _)| all).map(|it| (&it.tip.id, it.tip)).collect();
    let Some(paths) = past.repository.changed_paths(&Vec::from_iter(tips.into_values()))? else {
        return Ok(Some(NO_TREES));
    };
    let packages = packages(past, configs);
    for (landings, changelog) in releases {
        let config = configs.for_file(&changelog.target.path)?;
        let is_own = |path: &PathBuf| {
            let owner = path.ancestors().find(|folder| *folder == changelog.folder || packages.contains(*folder));
            owner == Some(&changelog.folder)
                && *path != changelog.place
                && !config.exempts_path(&past.repository.root.join(path))
        };
        let counts = |landing: &&Landing<'_>| {
            // A commit that changes nothing can belong only to the whole.
            paths.get(&landing.tip.id).map_or(changelog.folder == Path::new(""), |paths| paths.iter().any(is_own))
                && !landing.authors().any(|author| config.exempts_request(Some(author), &[]))
        };
        let merged = landings.iter().filter(counts).flat_map(Landing::pull_requests).collect();
        if let Some(plan) = &mut changelog.target.facts.history.plan {
            plan.merged = Some(merged);
        }
    }
    Ok(None)
}

/// The pull requests from the previous tag to the release's own, or to HEAD. Nothing without a previous tag.
fn landings<'p>(past: &'p Past<'_>, changelog: &Owned<'_>) -> Option<Vec<Landing<'p>>> {
    let (parsed, history) = (parse(changelog.target)?, &changelog.target.facts.history);
    let planned = PlannedRelease::new(&parsed, history.plan.as_ref()?)?;
    let tagging = Tagging::new(&parsed, &past.tags, history);
    let previous = &past.tagged[planned.previous_tag(&parsed, &tagging, &past.tags)?];
    let tip = tagging.own_tag(planned.release?).map_or(past.head.name(), |tag| &past.tagged[tag]);
    let mut landings = past.graph.landings(Some(previous), tip);
    landings.retain(|landing| !landing.numbers.is_empty());
    Some(landings)
}

/// Whichever files are being checked, every changelog in the repository makes a package.
fn packages(past: &Past<'_>, configs: &mut ConfigCache) -> BTreeSet<PathBuf> {
    let root = &past.repository.root;
    let places = discover::search(root, configs).into_iter().flatten().filter_map(|it| past.repository.locate(&it));
    places.map(|place| folder_of(root, &place)).collect()
}
