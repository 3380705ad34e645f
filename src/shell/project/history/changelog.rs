//! A changelog whose history is being gathered, and the commits and tags that it is gathered from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use crate::changelog::history::index_tags;
use crate::facts::{CommitGraph, History, Tag, TagIndex};
use crate::shell::error::RunError;
use crate::shell::git::{Commit, CommitSummary, Repository};
use crate::shell::project::discover::Project;
use crate::shell::project::load::Target;
use crate::shell::project::package::folder_of;

/// Its paths start at the root of the repository.
pub(super) struct PackageChangelog<'t> {
    pub target: &'t Target,
    pub place: PathBuf,
    /// That of its package.
    pub folder: PathBuf,
    pub history: History,
    /// Whether its release is one of several that a version alone may mean.
    pub is_optional: bool,
}

impl<'t> PackageChangelog<'t> {
    pub fn new(target: &'t Target, project: &Project<'_>, repository: &Repository) -> Result<Self, RunError> {
        let cause = "it lies outside the current folder's git repository, so it has no history to compare with";
        let place = repository.locate(&target.path).ok_or_else(|| RunError::in_file(&target.path, cause))?;
        let folder = folder_of(project.snapshot, &repository.root, &place);
        repository.expect_own(&folder, &target.path)?;
        let history = History { package: project.loader.package_in(&repository.root, &folder), ..History::default() };
        Ok(Self { target, place, folder, history, is_optional: false })
    }

    pub fn is_planned(&self) -> bool {
        self.history.plan.is_some()
    }
}

/// Where a package has several changelogs, such as one for each major version, each learns what the others list.
pub(super) fn share_versions(project: &Project<'_>, changelogs: &mut [PackageChangelog<'_>]) {
    let mut packages: BTreeMap<_, Vec<_>> = BTreeMap::new();
    changelogs.iter_mut().for_each(|changelog| packages.entry(changelog.folder.clone()).or_default().push(changelog));
    for members in packages.into_values().filter(|members| members.len() > 1) {
        let parsed = members.iter().filter_map(|member| project.loader.changelog(member.target));
        let all: Vec<_> = parsed.flat_map(|changelog| changelog.versions()).collect();
        members.into_iter().for_each(|member| member.history.versions_elsewhere = all.clone());
    }
}

pub(super) struct GitHistory<'r> {
    pub repository: &'r Repository,
    pub head: Commit,
    pub graph: CommitGraph,
    pub tags: Arc<TagIndex>,
    /// The commit of each tag.
    pub tagged: Vec<String>,
    /// The folder of each package. Whichever files are being checked, every changelog in the repository makes one.
    pub packages: BTreeSet<PathBuf>,
}

impl<'r> GitHistory<'r> {
    pub fn read(
        repository: &'r Repository,
        project: &Project<'_>,
        CommitSummary { commit: head, tree, .. }: CommitSummary,
        with_tags: bool,
    ) -> Result<Self, RunError> {
        let graph = repository.commit_graph(&head)?;
        let tags = if with_tags { repository.tags(None)? } else { Vec::new() };
        let (tags, tagged): (Vec<_>, Vec<_>) = {
            let is_reached = graph.reached_from(head.name());
            let placed = |(tag, tagged): (Tag, CommitSummary)| {
                let is_reached = is_reached(tagged.commit.name());
                (
                    Tag { is_reached, is_behind: is_reached && tree != tagged.tree, ..tag },
                    tagged.commit.name().to_owned(),
                )
            };
            tags.into_iter().map(placed).unzip()
        };
        let (root, snapshot) = (&repository.root, project.snapshot);
        let places = project.all_changelogs(root).iter().filter_map(|it| repository.locate(it));
        let packages: BTreeSet<_> = places.map(|place| folder_of(snapshot, root, &place)).collect();
        let tags = index_tags(tags, packages.iter().map(|folder| project.loader.package_in(root, folder)));
        Ok(Self { repository, head, graph, tags: Arc::new(tags), tagged, packages })
    }
}
