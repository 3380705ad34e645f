//! Finds the changelogs that lend lone entries their vocabulary and their habits.

use std::path::{Path, PathBuf};

use super::detect::file_names;
use crate::fragment::System;
use crate::lint::Host;
use crate::settings::Settings;
use crate::shell::files::{Bounds, is_changelog_name, is_release_file, precedence};
use crate::shell::project::discover::Project;
use crate::shell::project::load::Target;
use crate::shell::project::package::is_side_folder;

/// Of a series such as `CHANGELOG-1.28.md`, how many of the newest are read.
const NEWEST_OF_SERIES: usize = 3;
/// No further changelog is read once these many bytes have been.
const ENOUGH_BYTES: usize = 2 << 20;

/// One that cannot be read lends nothing, and its own check says why.
pub(super) fn learn(
    project: &Project<'_>,
    changelogs: &[PathBuf],
    bounds: &Bounds,
    system: &System,
    settings: &Settings,
) -> Host {
    let (mut paths, mut bytes) = (changelogs.iter(), 0);
    let parse =
        |path: &PathBuf| project.loader.changelog(&Target { bounds: bounds.clone(), ..project.target(path).ok()? });
    let next = || (bytes < ENOUGH_BYTES).then(|| paths.find_map(parse))?.inspect(|it| bytes += it.text().len());
    Host::new(std::iter::from_fn(next), system, settings)
}

/// The changelogs of the package in `root`, the current one first. The tree is searched only if none is in sight.
pub(super) fn changelogs_of(project: &Project<'_>, root: &Path) -> Vec<PathBuf> {
    let within = |folder: PathBuf| file_names(project.snapshot, &folder).into_iter().map(move |name| folder.join(name));
    let is_side = |path: &Path| path.file_name().is_some_and(is_side_folder);
    let mut found: Vec<_> = within(root.to_owned()).collect();
    found.extend(found.clone().into_iter().filter(|path| is_side(path)).flat_map(within));
    found.retain(|path| {
        is_changelog_name(path) && project.is_changelog(path).unwrap_or(false) && project.snapshot.is_file(path)
    });
    if found.is_empty() {
        found = project.changelogs_in(root);
    }
    found.sort_by_cached_key(|path| (precedence(path), path.clone()));
    let mut numbered = 0;
    found.retain(|path| {
        let is_numbered = path.file_name().is_some_and(|name| name.as_encoded_bytes().iter().any(u8::is_ascii_digit));
        let is_kept = !is_numbered || numbered < NEWEST_OF_SERIES;
        // The file of one release brings its neighbours.
        numbered += if is_release_file(path) { NEWEST_OF_SERIES } else { usize::from(is_numbered) };
        is_kept
    });
    found
}
