//! The fragments that a release should have consumed.

use std::path::{Path, PathBuf};

use super::changelog::PackageChangelog;
use crate::facts::Leftover;
use crate::fragment::Released;
use crate::shell::error::RunError;
use crate::shell::files::shown;
use crate::shell::project::discover::Project;
use crate::shell::project::fragments::{Rooted, Systems};
use crate::shell::project::package::folder_of;

/// Those with an entry for `changelog`, in the order of their paths. `root` is the repository's.
pub(super) fn leftovers(
    changelog: &PackageChangelog<'_>,
    root: &Path,
    project: &Project<'_>,
    systems: &mut Systems<'_>,
) -> Result<Vec<Leftover>, RunError> {
    let (own_folder, mut files) = (root.join(&changelog.folder), Vec::new());
    for Rooted { root, system } in systems.above(root.join(&changelog.place).parent().unwrap_or(root))? {
        let has_ledger = system.ledger.as_ref().is_some_and(|ledger| project.snapshot.is_file(&root.join(ledger)));
        if system.released != Some(Released::Kept) && !has_ledger {
            let folders = system.folders().iter().map(|folder| root.join(folder));
            let folders =
                folders.chain(system.is_any().then(|| root.clone())).filter(|it| project.snapshot.is_folder(it));
            files.extend(folders.flat_map(|folder| project.list(&folder)).flatten());
        }
    }
    files.retain(|file| project.snapshot.is_file(file));
    files.sort();
    files.dedup();
    let writes_only_here = |Rooted { root: system_root, system }: &Rooted| {
        let written = system.changelogs.iter().map(|it| system_root.join(it)).filter(|it| project.snapshot.is_file(it));
        let folder = |path: PathBuf| Some(root.join(folder_of(project.snapshot, root, path.strip_prefix(root).ok()?)));
        let folders: Vec<_> = written.filter_map(folder).collect();
        folders.iter().all(|folder| *folder == own_folder) && (!folders.is_empty() || *system_root == own_folder)
    };
    let leftover = |file: PathBuf| {
        let found =
            systems.find(&file).filter(|found| found.placement.is_read() || found.placement.nearest_name.is_some())?;
        let (is_own, is_due) = (writes_only_here(&found.rooted), found.rooted.system.released.is_some());
        let own_name = found.rooted.package_in(&own_folder);
        let target = systems.target(file, found).ok()?;
        let parsed = project.loader.read(&target).ok()?.head(&target).ok()?;
        let fragment = parsed
            .fragment
            .as_ref()
            .filter(|it| !it.entries.is_empty() && (!it.needs_no_text || it.system.is_any()))?;
        let names_it = changelog.history.package.names.iter().chain(&own_name).any(|it| fragment.packages.contains(it));
        (names_it || is_own).then(|| Leftover { file: shown(&target.path), is_due })
    };
    Ok(files.into_iter().filter_map(leftover).collect())
}
