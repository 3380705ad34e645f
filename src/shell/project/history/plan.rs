//! The plan of a release: what its package declares, and what it has left behind.

use std::path::{Path, PathBuf};

use super::changelog::{GitHistory, PackageChangelog};
use super::choice::{Candidate, choose};
use super::leftovers::leftovers;
use crate::changelog::history::{JoinedHistory, TagName};
use crate::facts::{DeclaredVersion, Plan};
use crate::shell::error::RunError;
use crate::shell::files::current_folder;
use crate::shell::git::{CommitSummary, Repository};
use crate::shell::project::discover::Project;
use crate::shell::project::fragments::Systems;
use crate::shell::project::package::Manifests;

const UNDECLARED: &str = "no manifest beside it declares a version; name one, as in `--release 1.2.0`, \
                          or say where it is under `[manifest]` in the configuration";

/// Gives a plan to each changelog that the release is for. `name` is a version or a tag.
pub(super) fn assign(
    name: Option<&str>,
    paths: &[PathBuf],
    root: &Path,
    project: &Project<'_>,
    systems: &mut Systems<'_>,
    changelogs: &mut [PackageChangelog<'_>],
) -> Result<(), RunError> {
    let name = name.map(|name| name.trim().trim_start_matches("refs/tags/"));
    let tag = name.map(|name| TagName::read(name).ok_or_else(|| no_version(name))).transpose()?;
    let candidates = changelogs.iter().enumerate().map(|(index, it)| Candidate {
        is_named: it.target.is_standard_input || paths.contains(&it.target.path),
        ..Candidate::new(index, it.target, it.folder.clone(), it.history.package.clone(), project)
    });
    let mut chosen: Vec<_> = candidates.collect();
    // Of packages side by side, a version alone means those that are at it.
    let is_optional = !choose(&mut chosen, tag, root, project.snapshot)? && chosen.len() > 1;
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
        let leftovers = leftovers(changelog, root, project, systems)?;
        changelog.history.plan = Some(Plan { name, declared, leftovers, ..Plan::default() });
    }
    if changelogs.iter().any(PackageChangelog::is_planned) {
        return Ok(());
    }
    Err(RunError::Other(match changelogs {
        [] => "--release needs a changelog, and none was found".into(),
        _ => "--release cannot tell which package is meant; name its tag, or its changelog".into(),
    }))
}

/// Tells each plan of the commit that is to be tagged.
pub(super) fn add_commit(
    repository: &Repository,
    head: Option<&CommitSummary>,
    changelogs: &mut [PackageChangelog<'_>],
) {
    let places: Vec<_> = changelogs.iter().filter(|it| it.is_planned()).map(|it| it.place.as_path()).collect();
    let uncommitted = repository.uncommitted(&places);
    for PackageChangelog { target, place, history, .. } in changelogs {
        if let Some(plan) = &mut history.plan {
            plan.commit_date = head.map(|head| head.date);
            plan.is_committed = !target.is_standard_input && uncommitted.as_ref().is_some_and(|it| !it.contains(place));
        }
    }
}

/// Completes the plans with what the tags show. Of packages side by side, those whose version is already out take no
/// part in the release of the others.
pub(super) fn consult_tags(git: &GitHistory<'_>, project: &Project<'_>, changelogs: &mut [PackageChangelog<'_>]) {
    let (mut published, mut has_others) = (Vec::new(), false);
    for changelog in changelogs.iter_mut().filter(|it| it.is_planned()) {
        if consult(git, project, changelog) == Some(true) && changelog.is_optional {
            published.push(changelog);
        } else {
            has_others = true;
        }
    }
    published.into_iter().filter(|_| has_others).for_each(|it| it.history.plan = None);
}

/// Says whether the release is already out. Where it has no heading, learns whether the last two had theirs when they
/// were tagged.
fn consult(git: &GitHistory<'_>, project: &Project<'_>, changelog: &mut PackageChangelog<'_>) -> Option<bool> {
    let PackageChangelog { target, place, history, .. } = changelog;
    let parsed = project.loader.changelog(target)?;
    let JoinedHistory { tagging, planned, .. } = JoinedHistory::new(&parsed, history);
    let (planned, plan) = planned.zip(history.plan.as_mut())?;
    let lacked_heading = |&tag: &usize| {
        let old = target.subject.parse(&git.repository.file_at(&git.tagged[tag], place)?).ok()?;
        Some(old.changelog.releases_named(&TagName::read(&git.tags[tag].name)?).is_empty())
    };
    let lower = planned.lower_tags(&parsed, &tagging, &git.tags);
    let last = lower.first_chunk::<2>().filter(|_| planned.release.is_none());
    plan.is_written_after_tag = last.is_some_and(|tags| tags.iter().all(|tag| lacked_heading(tag) == Some(true)));
    Some(planned.earlier_tag(plan, &tagging, &git.tags).is_some())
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
