//! A change that moves a manifest's version or the changelog's, and not the other.

use std::path::{Path, PathBuf};

use crate::facts::{DeclaredVersion, HalfBump};
use crate::lint::Loaded;
use crate::rule::node::Need;
use crate::shell::project::discover::Project;
use crate::shell::project::load::Target;
use crate::shell::project::package::{Manifests, folder_of, may_declare_version};
use crate::shell::snapshot::Revisions;

/// How many releases show whether a project moves the two together.
const RELEASES_ASKED: usize = 3;

/// For each target. A manifest that cannot be read gives none, since the gate is not there to check it.
pub(crate) fn half_bumps(targets: &[Target], project: &Project<'_>, revisions: &Revisions) -> Vec<Option<HalfBump>> {
    let manifests: Vec<_> = revisions.changed.keys().filter(|place| may_declare_version(place)).collect();
    let half_bump = |target: &Target| {
        let is_checked = target.subject.is_changelog() && target.is_project_file() && target.needs(Need::Base);
        let place = revisions.repository.locate(&target.path).filter(|_| is_checked)?;
        let versions = declared_versions(target, &place, &manifests, project, revisions)?;
        judge(versions, project.loader.loaded(target)?.as_ref(), &place, revisions)
    };
    targets.iter().map(half_bump).collect()
}

/// The declared versions before the change and after it, if it moves one of them or makes a release. `manifests` are
/// the changed files that may declare one, which spares most changes from reading any.
fn declared_versions(
    target: &Target,
    place: &Path,
    manifests: &[&PathBuf],
    project: &Project<'_>,
    revisions: &Revisions,
) -> Option<[Vec<DeclaredVersion>; 2]> {
    let (root, config) = (&revisions.repository.root, project.configs.for_file(&target.path).ok()?);
    let folder = folder_of(project.snapshot, root, place);
    let is_near = |file: &&PathBuf| file.starts_with(&folder) || file.parent().is_some_and(|it| folder.starts_with(it));
    let edited = revisions.changed.contains_key(place).then(|| project.loader.loaded(target)).flatten();
    let makes_release = edited.is_some_and(|it| it.change().is_some_and(|it| !it.made_releases.is_empty()));
    if !makes_release && config.manifest().is_none() && !manifests.iter().any(is_near) {
        return None;
    }
    let folder = root.join(folder);
    let now = Manifests::new(project.snapshot, &folder);
    let [before, after] = [now.before_change(), now].map(|it| it.versions(config.manifest()).unwrap_or_default());
    (makes_release || before != after).then_some([before, after])
}

/// `place` is that of the `loaded` changelog.
fn judge(
    [before, after]: [Vec<DeclaredVersion>; 2],
    loaded: &Loaded,
    place: &Path,
    revisions: &Revisions,
) -> Option<HalfBump> {
    let released = loaded.change()?.base.published_versions();
    let had_agreed = |now: &DeclaredVersion| {
        let old = before.iter().find(|old| old.file == now.file).and_then(DeclaredVersion::parsed);
        old.zip(released.first()).is_some_and(|(old, highest)| old.key() == highest.key())
    };
    let declared = after.into_iter().find(|it| had_agreed(it) && loaded.head.changelog.is_out_of_step(it))?;
    let manifest = revisions.repository.locate(Path::new(&declared.file))?;
    let latest: Vec<_> = released.iter().take(RELEASES_ASKED).map(|version| version.text).collect();
    match revisions.repository.arrived_together(revisions.base(), &latest, &manifest, place) {
        Some(false) => None,
        evidence => Some(HalfBump { declared, is_against_habit: evidence.is_some() }),
    }
}
