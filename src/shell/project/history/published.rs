//! For a change: which of the base's releases are tagged, and where those that it lost have gone.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::owner::{folder_of, package};
use crate::changelog::Changelog;
use crate::changelog::history::index_tags;
use crate::rule::node::Need;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::is_changelog_name;
use crate::shell::project::revisions::Revisions;
use crate::shell::project::target::Target;

/// Most changes leave both questions moot, and then nothing is asked of git.
pub(crate) fn gather_published(
    revisions: &Revisions,
    configs: &mut ConfigCache,
    targets: &mut [Target],
) -> Result<(), RunError> {
    let (root, mut tags, mut arrived) = (&revisions.repository.root, None, None);
    let judges_changes = |it: &Target| it.settings.rules.iter().any(|rule| rule.needs.contains(&Need::Base));
    let changelogs = targets.par_iter_mut().filter(|it| it.kind.is_changelog() && judges_changes(it));
    let in_doubt: Vec<_> = changelogs.filter_map(|target| Some((Doubt::of(target, revisions)?, target))).collect();
    for (Doubt { place, loses_release }, target) in in_doubt {
        let history = &mut target.facts.history;
        if tags.is_none() {
            let reached = revisions.repository.tags(Some(revisions.base()))?.into_iter().map(|(tag, _)| tag);
            tags = Some(Arc::new(index_tags(reached.collect())));
        }
        history.tags_of_base = tags.as_ref().map(Arc::clone).unwrap_or_default();
        history.package = package(root, &folder_of(root, &place));
        if loses_release {
            let arrived = arrived.get_or_insert_with(|| new_versions(revisions, configs));
            history.versions_elsewhere.extend_from_slice(arrived);
        }
    }
    Ok(())
}

/// A changed changelog whose text does not show which of its releases were published.
struct Doubt {
    place: PathBuf,
    loses_release: bool,
}

impl Doubt {
    fn of(target: &mut Target, revisions: &Revisions) -> Option<Self> {
        // It has been told where its releases are now.
        if let Some(place) = target.deleted.clone() {
            return Some(Self { place, loses_release: false });
        }
        let place = revisions.repository.locate(&target.path)?;
        let (bases, head) = revisions.parse_changed(&place, target)?;
        let base = bases.first()?;
        // A new file is compared with the one that its text came from, and need not have taken all of that.
        if revisions.changed[&place].base.is_none() {
            target.facts.history.versions_elsewhere.extend(base.versions());
            return None;
        }
        let is_out = |changelog: &Changelog| -> FxHashSet<_> {
            let published = changelog.releases.iter().filter(|release| release.unreleased.is_none());
            published.map(|release| release.name(changelog.text())).collect()
        };
        let loses_release = !is_out(base).is_subset(&is_out(&head));
        let is_undated = base.latest_release().is_some_and(|release| release.date.is_none());
        (loses_release || is_undated).then_some(Self { place, loses_release })
    }
}

/// The versions that any changed page has gained. An archive may have any name.
fn new_versions(revisions: &Revisions, configs: &mut ConfigCache) -> Vec<String> {
    let is_page = |place: &Path| {
        is_changelog_name(place)
            || place.extension().is_some_and(|it| ["md", "mdx", "rst", "txt"].iter().any(|known| it == *known))
    };
    let gained = |place: &PathBuf| {
        let target = Target::at(&revisions.repository.root.join(place), configs).ok()?;
        let (bases, head) = revisions.parse_changed(place, &target)?;
        // The base of a new changelog is the file that its text came from.
        let old: FxHashSet<_> = if revisions.changed[place].base.is_some() {
            bases.first()?.versions().into_iter().collect()
        } else {
            FxHashSet::default()
        };
        Some(head.versions().into_iter().filter(move |version| !old.contains(version)))
    };
    revisions.changed.keys().filter(|place| is_page(place)).filter_map(gained).flatten().collect()
}
