//! The changelogs that a change deletes, or renames to something that is not read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::discover::Project;
use super::fragments::Systems;
use super::load::Target;
use super::package::package_folder;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, format_of, is_changelog_name, shown};
use crate::shell::snapshot::Revisions;

/// Those among or under `paths` that had a version which no changelog has now.
pub(crate) fn changelogs(
    project: &Project<'_>,
    paths: &[PathBuf],
    systems: &mut Systems<'_>,
) -> Result<Vec<Target>, RunError> {
    let Some(revisions) = project.revisions() else { return Ok(Vec::new()) };
    let root = &revisions.repository.root;
    let scope: Vec<_> = paths.iter().filter_map(|path| place_of(path, revisions)).collect();
    let mut targets = Vec::new();
    let leads_nowhere =
        |place: &&PathBuf| !revisions.repository.locate(&root.join(place)).is_some_and(|it| revisions.has(&it));
    let dead_links: BTreeSet<_> =
        revisions.links_before().filter(|it| is_changelog_name(it)).filter(leads_nowhere).collect();
    let gone = revisions.changed.iter().filter(|(place, file)| revisions.is_gone(place) && file.base.is_some());
    for place in gone.map(|(place, _)| place).chain(dead_links.iter().copied()) {
        let path = root.join(place);
        let is_found = scope.iter().any(|it| place.starts_with(it) && !project.is_foreign(&path, &root.join(it)))
            && project.is_changelog(&path).unwrap_or(false);
        let is_deleted_changelog = (is_found || scope.contains(place))
            && systems.find(&path).is_none()
            && !is_removed(&folder_before(place, revisions), revisions);
        if !is_deleted_changelog {
            continue;
        }
        let target =
            Target { deleted: Some(place.clone()), ..Target::changelog(Path::new(&shown(&path)), project.configs)? };
        let loaded = project.loader.load(&target, &*project.loader.read(&target)?)?;
        let proof = project.proof_needed(&path).filter(|_| is_found);
        let old = loaded.parents().iter().filter(|old| proof.is_none_or(|proof| proof.is_given(&old.changelog, place)));
        let had: FxHashSet<_> = old.flat_map(|old| old.changelog.versions()).collect();
        if !had.is_empty() && !had.is_subset(&versions_left(project, revisions, place)) {
            targets.push(target);
        }
    }
    Ok(targets)
}

/// The versions that the deleted changelog at `place` may have passed on: those in the other changelogs of its package,
/// and those that the change puts into any. Another package has the rest only by chance.
pub(super) fn versions_left(project: &Project<'_>, revisions: &Revisions, place: &Path) -> FxHashSet<String> {
    let (root, folder) = (&revisions.repository.root, folder_before(place, revisions));
    // A link may have led to the changelog of a package above.
    let is_own = |other: PathBuf| other == folder || (!revisions.had(place) && folder.starts_with(other));
    let versions = |path: &PathBuf| {
        let place = revisions.repository.locate(path)?;
        if is_own(package_folder(path.strip_prefix(root).unwrap_or(&place), |file| revisions.has(file))) {
            return Some(project.parsed(path)?.versions());
        }
        project.versions_gained(&place, !revisions.had(&place))
    };
    project.all_changelogs(root).iter().filter_map(versions).flatten().collect()
}

fn folder_before(place: &Path, revisions: &Revisions) -> PathBuf {
    package_folder(place, |file| revisions.knows(file))
}

/// A link at `path` itself is not followed, since it may be what has replaced the changelog.
fn place_of(path: &Path, revisions: &Revisions) -> Option<PathBuf> {
    let (path, repository) = (absolute(path), &revisions.repository);
    let in_parent = || Some(repository.locate(path.parent()?)?.join(path.file_name()?));
    in_parent().or_else(|| repository.locate(&path))
}

/// Whether the change removes the whole package in `folder`, whose past may go with it.
fn is_removed(folder: &Path, revisions: &Revisions) -> bool {
    // A page may stay, to say where it went.
    folder != Path::new("") && revisions.remaining_under(folder).all(|file| format_of(file).is_some())
}
