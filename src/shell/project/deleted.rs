//! The changelogs that a change deletes, or renames to something that is not read.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::discover::{self, MANIFESTS, package_folder};
use super::fragments::Systems;
use super::revisions::Revisions;
use super::target::Target;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, shown};
use crate::text::Source;

/// Those among or under `paths` that had a version which no changelog has now.
pub(crate) fn changelogs(
    revisions: &Revisions,
    paths: &[PathBuf],
    systems: &mut Systems,
    configs: &mut ConfigCache,
) -> Result<Vec<Target>, RunError> {
    let root = &revisions.repository.root;
    let scope: Vec<_> = paths.iter().filter_map(|path| place_of(path, revisions)).collect();
    let (mut targets, mut remaining) = (Vec::new(), None);
    for place in revisions.changed.keys().filter(|place| revisions.is_gone(place)) {
        let (path, folder) =
            (root.join(place), package_folder(place, |file| revisions.has(file) || revisions.is_gone(file)));
        let is_deleted_changelog = scope.iter().any(|it| place.starts_with(it) && !discover::is_foreign(place, it))
            && discover::is_changelog(&path, configs).unwrap_or(false)
            && systems.find(&path, configs).is_none()
            && !is_removed(&folder, revisions);
        if !is_deleted_changelog {
            continue;
        }
        let mut target = Target { deleted: Some(place.clone()), ..Target::at(Path::new(&shown(&path)), configs)? };
        let bases = revisions.versions(place, Source::default())?.bases;
        let mut lost: FxHashSet<_> =
            bases.iter().filter_map(|it| target.parse(it)).flat_map(|it| it.versions()).collect();
        if lost.is_empty() {
            continue;
        }
        let remaining = remaining.get_or_insert_with(|| Remaining::read(revisions, configs));
        let own = remaining.by_package.get(&folder).into_iter().flatten();
        let kept = &mut target.facts.history.versions_elsewhere;
        kept.extend(own.flat_map(|place| versions_at(place, revisions, configs).0));
        kept.extend(lost.intersection(&remaining.arrived).cloned());
        kept.iter().for_each(|version| _ = lost.remove(version));
        targets.extend((!lost.is_empty()).then_some(target));
    }
    Ok(targets)
}

/// A link at `path` itself is not followed, since it may be what has replaced the changelog.
fn place_of(path: &Path, revisions: &Revisions) -> Option<PathBuf> {
    let (path, repository) = (absolute(path), &revisions.repository);
    let in_parent = || Some(repository.locate(path.parent()?)?.join(path.file_name()?));
    in_parent().or_else(|| repository.locate(&path))
}

/// Whether the change removes the whole package in `folder`, whose past may go with it.
fn is_removed(folder: &Path, revisions: &Revisions) -> bool {
    let manifests = MANIFESTS.map(|name| folder.join(name));
    let loses_manifest =
        manifests.iter().any(|it| revisions.is_gone(it)) && !manifests.iter().any(|it| revisions.has(it));
    folder != Path::new("") && (loses_manifest || !revisions.has_any_under(folder))
}

/// The changelogs that are there after the change.
#[derive(Default)]
struct Remaining {
    /// Their places, by the folders of their packages.
    by_package: FxHashMap<PathBuf, Vec<PathBuf>>,
    /// The versions that the change puts into any of them. Another package has the rest only by chance.
    arrived: FxHashSet<String>,
}

impl Remaining {
    fn read(revisions: &Revisions, configs: &mut ConfigCache) -> Self {
        let (root, mut remaining) = (&revisions.repository.root, Self::default());
        for path in discover::list(root, Some(revisions)).into_iter().flatten() {
            let Some(Ok(path)) = discover::select(path, Some(revisions), configs) else { continue };
            let Some(place) = revisions.repository.locate(&path) else { continue };
            if revisions.changed.contains_key(&place) {
                let (now, before) = versions_at(&place, revisions, configs);
                remaining.arrived.extend(now.difference(&before).cloned());
            }
            let folder = package_folder(path.strip_prefix(root).unwrap_or(&place), |file| revisions.has(file));
            remaining.by_package.entry(folder).or_default().push(place);
        }
        remaining
    }
}

/// Those of the changelog at `place`, after the change and before it.
fn versions_at(
    place: &Path,
    revisions: &Revisions,
    configs: &mut ConfigCache,
) -> (FxHashSet<String>, FxHashSet<String>) {
    let path = revisions.repository.root.join(place);
    let Ok(target) = Target::at(&path, configs) else { return Default::default() };
    let versions =
        |text: Option<String>| text.and_then(|it| target.parse(&it)).iter().flat_map(|it| it.versions()).collect();
    (versions(discover::text_of(&path, Some(revisions))), versions(revisions.text_before(place)))
}
