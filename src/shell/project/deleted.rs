//! The changelogs that a change deletes, or renames to something that is not read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::discover::{self, package_folder};
use super::fragments::Systems;
use super::revisions::Revisions;
use super::target::Target;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{absolute, format_of, is_changelog_name, shown};

/// A changelog in one of these is a copy of another project's, or the input of a test.
const COPIES: [&str; 3] = ["vendor", "third_party", "fixtures"];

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
    let leads_nowhere =
        |place: &&PathBuf| !revisions.repository.locate(&root.join(place)).is_some_and(|it| revisions.has(&it));
    let dead_links: BTreeSet<_> =
        revisions.links_before().filter(|it| is_changelog_name(it)).filter(leads_nowhere).collect();
    let gone = revisions.changed.iter().filter(|(place, file)| revisions.is_gone(place) && file.base.is_some());
    for place in gone.map(|(place, _)| place).chain(dead_links.iter().copied()) {
        let path = root.join(place);
        let folder = package_folder(place, |file| revisions.has(file) || revisions.is_gone(file));
        let is_found = scope.iter().any(|it| place.starts_with(it) && !discover::is_foreign(place, it))
            && !place.iter().any(|step| COPIES.iter().any(|name| step == *name))
            && discover::is_changelog(&path, configs).unwrap_or(false);
        let is_deleted_changelog = (is_found || scope.contains(place))
            && systems.find(&path, configs).is_none()
            && !is_removed(&folder, revisions);
        if !is_deleted_changelog {
            continue;
        }
        let mut target = Target { deleted: Some(place.clone()), ..Target::at(Path::new(&shown(&path)), configs)? };
        let bases = revisions.of_deleted(place)?.bases;
        let mut lost: FxHashSet<_> =
            bases.iter().filter_map(|it| target.parse(it)).flat_map(|it| it.versions()).collect();
        if lost.is_empty() {
            continue;
        }
        let remaining = remaining.get_or_insert_with(|| Remaining::read(revisions, configs));
        // A link may have led to the changelog of a package above.
        let folders = folder.ancestors().take(if dead_links.contains(place) { usize::MAX } else { 1 });
        let own = folders.filter_map(|folder| remaining.by_package.get(folder)).flatten();
        let kept = &mut target.facts.history.versions_elsewhere;
        kept.extend(own.flat_map(|place| versions_now(place, revisions, configs)));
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
    // A page may stay, to say where it went.
    folder != Path::new("") && revisions.remaining_under(folder).all(|file| format_of(file).is_some())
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
                let now = versions_now(&place, revisions, configs);
                let before = versions_in(revisions.text_before(&place), &root.join(&place), configs);
                remaining.arrived.extend(now.difference(&before).cloned());
            }
            let folder = package_folder(path.strip_prefix(root).unwrap_or(&place), |file| revisions.has(file));
            remaining.by_package.entry(folder).or_default().push(place);
        }
        remaining
    }
}

/// Those of the changelog at `place`, after the change.
fn versions_now(place: &Path, revisions: &Revisions, configs: &mut ConfigCache) -> FxHashSet<String> {
    let path = revisions.repository.root.join(place);
    versions_in(discover::text_of(&path, Some(revisions)), &path, configs)
}

/// `text` is read with the settings for `path`.
fn versions_in(text: Option<String>, path: &Path, configs: &mut ConfigCache) -> FxHashSet<String> {
    let Ok(target) = Target::at(path, configs) else { return FxHashSet::default() };
    text.and_then(|it| target.parse(&it)).iter().flat_map(|it| it.versions()).collect()
}
