//! Which changelogs a release is for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::changelog::Changelog;
use crate::changelog::history::TagName;
use crate::facts::Package;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, current_folder, precedence};
use crate::shell::git::Repository;
use crate::shell::project::discover::Project;
use crate::shell::project::load::Target;
use crate::shell::project::package::{Manifests, folder_of};
use crate::shell::snapshot::Snapshot;

pub(super) struct Candidate<'c> {
    /// Its position among all.
    pub index: usize,
    pub path: &'c Path,
    /// That of its package, from the root.
    pub folder: PathBuf,
    pub package: Package,
    /// Whether the command line names it.
    pub is_named: bool,
    /// Absent if it cannot be read.
    pub parsed: Option<Arc<Changelog>>,
    /// The folder of the package that is released, if that has no changelog of its own.
    pub member: Option<PathBuf>,
}

/// Keeps one changelog of each package that may be meant, and says whether the tag or the command line names those.
pub(super) fn choose(
    candidates: &mut Vec<Candidate<'_>>,
    tag: Option<TagName<'_>>,
    root: &Path,
    snapshot: &Snapshot,
) -> Result<bool, RunError> {
    let named_tag = tag.filter(|tag| !tag.stem().is_empty());
    // A package without a changelog shares that of the workspace.
    let member = named_tag.and_then(|tag| member_called(snapshot, root, &tag.stem()));
    let member = member.filter(|member| candidates.iter().all(|it| it.folder != *member));
    let bears_name = |it: &Candidate<'_>| named_tag.is_some_and(|tag| tag.names(&it.package));
    let shared = candidates.iter_mut().filter(|it| it.folder == Path::new("") && !bears_name(it));
    shared.for_each(|it| it.member.clone_from(&member));
    let is_tagged = narrow(candidates, |it| it.member.is_some() || bears_name(it));
    let is_named = narrow(candidates, |it| it.is_named);
    // A page without releases only points to the real changelog.
    narrow(candidates, |it| is_named || it.fit(tag) != Fit::Empty);
    if is_tagged && !is_named {
        // An example, or the input of a test, may bear the same name.
        let rank = |it: &Candidate<'_>| (it.fit(tag), it.folder.iter().count());
        let best = candidates.iter().map(rank).min();
        candidates.retain(|it| Some(rank(it)) == best);
    }
    let is_certain = match named_tag {
        Some(tag) if !is_tagged && !is_named => narrow_to_stem(candidates, &tag)?,
        _ => is_tagged || is_named,
    };
    if !is_certain {
        let folders: Vec<_> = candidates.iter().map(|it| it.folder.clone()).collect();
        narrow(candidates, |it| folders.iter().all(|other| other.starts_with(&it.folder)));
    }
    candidates.sort_by_cached_key(|it| (it.folder.clone(), it.fit(tag), precedence(it.path)));
    candidates.dedup_by(|next, kept| next.folder == kept.folder && !next.is_named);
    Ok(is_certain)
}

/// For a tag that starts with a word which no package is called. Says whether that settles it.
fn narrow_to_stem(candidates: &mut Vec<Candidate<'_>>, tag: &TagName<'_>) -> Result<bool, RunError> {
    let stem = tag.stem();
    narrow(candidates, |it| tag.shortens(&it.package));
    if candidates.iter().all(|it| it.folder == candidates[0].folder) {
        return Ok(true);
    }
    // A project's tags may start with any word. Among several packages, one that no tag has yet is more likely a slip.
    let tags = Repository::find("").and_then(|repository| repository.tags(None)).unwrap_or_default();
    if !tags.iter().filter_map(|(other, _)| TagName::read(&other.name)).any(|other| other.stem() == stem) {
        let cause = format!("no package with a changelog is called `{stem}`; check the tag, or name the changelog");
        return Err(RunError::Other(cause));
    }
    narrow(candidates, |it| it.fit(Some(*tag)) == Fit::HasRelease);
    Ok(false)
}

/// The changelog under the current folder that `name` stands for, if that is a version or a tag. It is one of the
/// package that a tag such as `kettle-v1.2.0` names, or else of the main one.
pub(crate) fn changelog_of_tag(name: &str, project: &Project<'_>) -> Result<Option<PathBuf>, RunError> {
    let Some(tag) = TagName::read(name) else { return Ok(None) };
    let (root, paths) = (current_folder(), project.changelogs_in(Path::new(".")));
    let targets = paths.iter().map(|path| project.target(path)).collect::<Result<Vec<_>, _>>()?;
    let candidates = targets.iter().enumerate().map(|(index, target)| {
        let folder = folder_of(project.snapshot, &root, &target.path);
        let package = project.loader.package_in(&root, &folder);
        Candidate::new(index, target, folder, package, project)
    });
    let mut candidates: Vec<_> = candidates.collect();
    choose(&mut candidates, Some(tag), &root, project.snapshot)?;
    let best = candidates.iter().min_by_key(|it| (it.fit(Some(tag)), precedence(it.path)));
    Ok(best.map(|it| it.path.to_owned()))
}

/// How well a changelog suits a release, best first. Beside the real one may lie an archive.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    HasRelease,
    /// Or it cannot be read, which its check reports.
    HasOthers,
    Empty,
}

impl<'c> Candidate<'c> {
    pub fn new(index: usize, target: &'c Target, folder: PathBuf, package: Package, project: &Project<'_>) -> Self {
        let parsed = project.loader.changelog(target);
        Self { index, path: &target.path, folder, package, is_named: false, parsed, member: None }
    }

    fn fit(&self, tag: Option<TagName<'_>>) -> Fit {
        match &self.parsed {
            Some(changelog) if changelog.own_part.is_some() => match tag {
                Some(tag) if changelog.is_file_of(&tag.version) => Fit::HasRelease,
                _ if changelog.named_version().is_some() => Fit::HasOthers,
                _ => Fit::Empty,
            },
            Some(changelog) if changelog.releases.is_empty() => Fit::Empty,
            Some(changelog) if tag.is_some_and(|tag| !changelog.releases_named(&tag).is_empty()) => Fit::HasRelease,
            _ => Fit::HasOthers,
        }
    }
}

/// Keeps those that pass, if any does, and says whether one did.
fn narrow<T>(items: &mut Vec<T>, passes: impl Fn(&T) -> bool) -> bool {
    let does_any = items.iter().any(&passes);
    items.retain(|item| !does_any || passes(item));
    does_any
}

/// The folder of the package called `stem`, if it lies in `root`, or in a folder of it such as `crates`.
fn member_called(snapshot: &Snapshot, root: &Path, stem: &str) -> Option<PathBuf> {
    let name = stem.rsplit('/').next().unwrap_or(stem);
    let folders = snapshot.names(root, &Bounds::Anywhere).into_iter().flatten().map(PathBuf::from);
    let mut members = [PathBuf::new()].into_iter().chain(folders).map(|folder| folder.join(name));
    members.find(|member| Manifests::new(snapshot, &root.join(member)).exist())
}
