//! Which changelog a release is for, and the version that its package declares.

use std::path::{Path, PathBuf};

use super::changelog::PackageChangelog;
use crate::changelog::Changelog;
use crate::changelog::history::TagName;
use crate::facts::{DeclaredVersion, Package, Plan};
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, current_folder};
use crate::shell::project::discover::{self, Project};
use crate::shell::project::package::{Manifest, folder_of, package_in, package_names};
use crate::shell::snapshot::Snapshot;

/// Gives a plan to each changelog that the release is for. `name` is a version or a tag.
pub(super) fn assign(
    name: Option<&str>,
    paths: &[PathBuf],
    root: &Path,
    project: &Project<'_>,
    changelogs: &mut [PackageChangelog<'_>],
) -> Result<(), RunError> {
    let name = name.map(|name| name.trim().trim_start_matches("refs/tags/"));
    let tag = name.map(|name| TagName::read(name).ok_or_else(|| no_version(name))).transpose()?;
    let mut chosen: Vec<_> = changelogs.iter_mut().collect();
    let is_certain = choose(&mut chosen, tag, paths, root, project)?;
    // Of packages side by side, a version alone means those that declare it.
    let is_optional = !is_certain && chosen.len() > 1;
    let mut is_assigned = chosen.is_empty();
    for changelog in chosen {
        let declared = declared_versions(&root.join(&changelog.folder), &changelog.target.path, project)?;
        let is_own = |it: &DeclaredVersion| {
            TagName::read(&it.version).is_some_and(|own| tag.is_none_or(|tag| tag.version.key() == own.version.key()))
        };
        let own = declared.iter().find(|it| is_own(it)).map(|it| it.version.as_str());
        if own.is_some() || !is_optional {
            let name = name.or(own).ok_or_else(|| RunError::in_file(&changelog.target.path, UNDECLARED))?.to_owned();
            changelog.history.plan = Some(Plan { name, declared, merged: None });
            is_assigned = true;
        }
    }
    let cause = "--release cannot tell which package is meant; name its tag, or its changelog";
    if is_assigned { Ok(()) } else { Err(RunError::Other(cause.into())) }
}

const UNDECLARED: &str = "no manifest beside it declares a version; name one, as in `--release 1.2.0`, \
                          or say where it is under `[manifest]` in the configuration";

/// Keeps one changelog of each package that may be meant, and says whether `tag` or `paths` name those.
fn choose(
    changelogs: &mut Vec<&mut PackageChangelog<'_>>,
    tag: Option<TagName<'_>>,
    paths: &[PathBuf],
    root: &Path,
    project: &Project<'_>,
) -> Result<bool, RunError> {
    let is_named = |it: &&mut PackageChangelog<'_>| it.target.is_standard_input || paths.contains(&it.target.path);
    let is_tagged = |it: &&mut PackageChangelog<'_>| tag.is_some_and(|tag| names(&tag, &it.history.package, root));
    let is_certain = narrow(changelogs, is_tagged) | narrow(changelogs, is_named);
    if !is_certain {
        let folders: Vec<_> = changelogs.iter().map(|it| it.folder.clone()).collect();
        tag.iter().try_for_each(|tag| expect_no_package(project.snapshot, tag, root, &folders))?;
        narrow(changelogs, |it| folders.iter().all(|other| other.starts_with(&it.folder)));
    }
    changelogs.sort_by_cached_key(|it| {
        (it.folder.clone(), fit(project.loader.changelog(it.target).as_deref(), tag), discover::precedence(&it.place))
    });
    changelogs.dedup_by(|next, kept| next.folder == kept.folder && !is_named(next));
    Ok(is_certain)
}

/// The changelog under the current folder that `name` stands for, if that is a version or a tag. It is one of the
/// package that a tag such as `kettle-v1.2.0` names, or else of the main one.
pub(crate) fn changelog_of_tag(name: &str, project: &Project<'_>) -> Result<Option<PathBuf>, RunError> {
    let Some(tag) = TagName::read(name) else { return Ok(None) };
    let root = current_folder();
    let found = project.changelogs_in(Path::new(".")).into_iter();
    let mut found: Vec<_> = found.map(|path| (folder_of(project.snapshot, &root, &path), path)).collect();
    found.sort_by_cached_key(|(_, path)| (discover::precedence(path), path.clone()));
    let folders: Vec<_> = found.iter().map(|(folder, _)| folder.clone()).collect();
    if tag.stem().is_empty()
        || !narrow(&mut found, |(folder, _)| names(&tag, &package_in(project.snapshot, &root, folder), &root))
    {
        expect_no_package(project.snapshot, &tag, &root, &folders)?;
        found.retain(|(folder, _)| *folder == folders[0]);
    }
    let fit_of = |path: &PathBuf| fit(project.parsed(path).as_deref(), Some(tag));
    let mut paths = found.into_iter().map(|(_, path)| path);
    Ok(if paths.len() > 1 { paths.min_by_key(fit_of) } else { paths.next() })
}

/// How well one of a package's changelogs suits a release, best first. Beside the real one may lie an archive, or a
/// page that only points to it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    HasRelease,
    HasOthers,
    Empty,
}

fn fit(changelog: Option<&Changelog>, tag: Option<TagName<'_>>) -> Fit {
    match changelog {
        Some(changelog) if tag.is_some_and(|tag| !changelog.releases_named(&tag).is_empty()) => Fit::HasRelease,
        Some(changelog) if !changelog.releases.is_empty() => Fit::HasOthers,
        _ => Fit::Empty,
    }
}

/// Keeps those that pass, if any does, and says whether one did.
fn narrow<T>(items: &mut Vec<T>, passes: impl Fn(&T) -> bool) -> bool {
    let does_any = items.iter().any(&passes);
    items.retain(|item| !does_any || passes(item));
    does_any
}

/// The package at the root also goes by the name of the repository's folder.
fn names(tag: &TagName<'_>, package: &Package, root: &Path) -> bool {
    let folder = root.file_name().filter(|_| package.folder.is_empty()).unwrap_or_default().to_string_lossy().into();
    !tag.stem().is_empty() && (tag.names(package) || tag.names(&Package { folder, names: Vec::new() }))
}

/// A project's tags may start with any word. Among several packages, an unknown one is more likely a slip.
fn expect_no_package(snapshot: &Snapshot, tag: &TagName<'_>, root: &Path, folders: &[PathBuf]) -> Result<(), RunError> {
    let stem = tag.stem();
    let shares_changelog = || folders.contains(&PathBuf::new()) && has_member(snapshot, root, &stem);
    if stem.is_empty() || folders.iter().all(|folder| *folder == folders[0]) || shares_changelog() {
        return Ok(());
    }
    Err(RunError::Other(format!(
        "no package with a changelog is called `{stem}`; check the tag, or name the changelog"
    )))
}

/// Whether a package called `stem` lies in `root`, or in a folder of it such as `crates`.
fn has_member(snapshot: &Snapshot, root: &Path, stem: &str) -> bool {
    let name = stem.rsplit('/').next().unwrap_or(stem);
    let folders = snapshot.names(root, &Bounds::Anywhere).into_iter().flatten().map(|name| root.join(name));
    folders.chain([root.to_owned()]).any(|folder| !package_names(snapshot, &folder.join(name)).is_empty())
}

fn declared_versions(folder: &Path, changelog: &Path, project: &Project<'_>) -> Result<Vec<DeclaredVersion>, RunError> {
    let config = project.configs.for_file(changelog)?;
    // Errors name a manifest as findings do.
    let folder = folder.strip_prefix(current_folder()).unwrap_or(folder);
    let manifests = match config.manifest() {
        Some(source) => vec![Manifest::matching(project.snapshot, folder, &source.path, &source.pattern)?],
        None => Manifest::all_in(project.snapshot, folder)?,
    };
    Ok(manifests.into_iter().filter_map(Manifest::declared).collect())
}

fn no_version(name: &str) -> RunError {
    let hint = if Path::new(name).exists() { "; write paths before --release" } else { "" };
    RunError::Other(format!("--release takes a version such as 1.2.0, or a tag such as v1.2.0, and not `{name}`{hint}"))
}
