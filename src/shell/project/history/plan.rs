//! The plan of a release: what its package declares, and what it has left behind.

use std::path::{Path, PathBuf};

use super::changelog::{GitHistory, PackageChangelog};
use super::choice::{Candidate, choose};
use super::leftovers::leftovers;
use crate::changelog::history::{PlannedRelease, TagName, Tagging};
use crate::facts::{DeclaredVersion, Plan};
use crate::shell::error::RunError;
use crate::shell::files::current_folder;
use crate::shell::git::Repository;
use crate::shell::project::discover::Project;
use crate::shell::project::fragments::Systems;
use crate::shell::project::package::Manifests;

const UNDECLARED: &str = "no manifest beside it declares a version; name one, as in `--release 1.2.0`, \
                          or say where it is under `[manifest]` in the configuration";

/// Gives a plan to each changelog that the release is for. `name` is a version or a tag.
pub(super) fn assign(
    name: Option<&str>,
    paths: &[PathBuf],
    repository: &Repository,
    project: &Project<'_>,
    systems: &mut Systems<'_>,
    changelogs: &mut [PackageChangelog<'_>],
) -> Result<(), RunError> {
    let (root, name) = (&repository.root, name.map(|name| name.trim().trim_start_matches("refs/tags/")));
    let tag = name.map(|name| TagName::read(name).ok_or_else(|| no_version(name))).transpose()?;
    let candidates = changelogs.iter().enumerate().map(|(index, it)| Candidate {
        is_named: it.target.is_standard_input || paths.contains(&it.target.path),
        ..Candidate::new(index, it.target, &it.place, root, project)
    });
    let mut chosen: Vec<_> = candidates.collect();
    // Of packages side by side, a version alone means those that are at it.
    let is_optional = !choose(&mut chosen, tag, root, project.snapshot)? && chosen.len() > 1;
    let head = repository.head();
    for Candidate { index, path, folder, parsed, member, .. } in chosen {
        let declared = declared_versions(&root.join(member.unwrap_or(folder)), path, project)?;
        let versions = || declared.iter().filter_map(|it| Some((it.parsed()?, &it.version)));
        let newest = parsed.as_ref().and_then(|it| it.latest_release()?.parsed_version(it.text()));
        let is_at = |tag: TagName<'_>| versions().map(|it| it.0).chain(newest).any(|it| it.key() == tag.version.key());
        if is_optional && !tag.map_or(!declared.is_empty(), is_at) {
            continue;
        }
        let highest = versions().max_by_key(|(version, _)| version.sort_key()).map(|(_, written)| written.as_str());
        let of_series = tag.and_then(|tag| Some([tag.prefix, parsed.as_ref()?.latest_of_series(&tag)?.text].concat()));
        let name =
            of_series.as_deref().or(name).or(highest).ok_or_else(|| RunError::in_file(path, UNDECLARED))?.to_owned();
        let changelog = &mut changelogs[index];
        changelog.history.package.names.extend(tag.map(|tag| tag.stem()).filter(|stem| !stem.is_empty()));
        changelog.is_optional = is_optional;
        changelog.history.plan = Some(Plan {
            name,
            declared,
            commit_date: head.as_ref().map(|head| head.date),
            is_committed: !changelog.target.is_standard_input && repository.is_committed(&changelog.place),
            leftovers: leftovers(changelog, root, project, systems)?,
            ..Plan::default()
        });
    }
    if changelogs.iter().any(PackageChangelog::is_planned) {
        return Ok(());
    }
    Err(RunError::Other(match changelogs {
        [] => "--release needs a changelog, and none was found".into(),
        _ => "--release cannot tell which package is meant; name its tag, or its changelog".into(),
    }))
}

/// Of packages side by side, those whose version is already out take no part in the release of the others.
pub(super) fn drop_published(project: &Project<'_>, changelogs: &mut [PackageChangelog<'_>]) {
    let is_published = |it: &PackageChangelog<'_>| {
        let (parsed, history) = (project.loader.changelog(it.target)?, &it.history);
        let tagging = Tagging::new(&parsed, &history.tags, &history.package, &[]);
        let plan = history.plan.as_ref()?;
        PlannedRelease::new(&parsed, plan)?.earlier_tag(plan, &tagging, &history.tags).map(|_| ())
    };
    let (published, others): (Vec<_>, Vec<_>) =
        changelogs.iter_mut().filter(|it| it.is_optional).partition(|it| is_published(it).is_some());
    published.into_iter().filter(|_| !others.is_empty()).for_each(|it| it.history.plan = None);
}

/// Where a release has no heading, asks whether the last ones had theirs when they were tagged.
pub(super) fn learn_timing(git: &GitHistory<'_>, project: &Project<'_>, changelog: &mut PackageChangelog<'_>) {
    let PackageChangelog { target, place, history, .. } = changelog;
    let Some(plan) = &mut history.plan else { return };
    let Some(parsed) = project.loader.changelog(target) else { return };
    let Some(planned) = PlannedRelease::new(&parsed, plan).filter(|it| it.release.is_none()) else { return };
    let tagging = Tagging::new(&parsed, &git.tags, &history.package, &[]);
    let lacked_heading = |&tag: &usize| {
        let old = target.subject.parse(&git.repository.file_at(&git.tagged[tag], place)?).ok()?;
        Some(old.changelog.releases_named(&TagName::read(&git.tags[tag].name)?).is_empty())
    };
    let lower = planned.lower_tags(&parsed, &tagging, &git.tags);
    let last = lower.first_chunk::<2>();
    plan.is_written_after_tag = last.is_some_and(|tags| tags.iter().all(|tag| lacked_heading(tag) == Some(true)));
}

fn declared_versions(folder: &Path, changelog: &Path, project: &Project<'_>) -> Result<Vec<DeclaredVersion>, RunError> {
    // Errors name a manifest as findings do.
    let folder = folder.strip_prefix(current_folder()).unwrap_or(folder);
    Manifests::new(project.snapshot, folder).versions(project.configs.for_file(changelog)?.manifest())
}

fn no_version(name: &str) -> RunError {
    let hint = if Path::new(name).exists() { "; write paths before --release" } else { "" };
    RunError::Other(format!("--release takes a version such as 1.2.0, or a tag such as v1.2.0, and not `{name}`{hint}"))
}
