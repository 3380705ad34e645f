//! What the rest of a change says of its entries. It is read only for a new name, or for an entry that is gone.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::discover::{Project, is_page};
use super::fragments::Systems;
use super::load::Target;
use super::other_files::OtherFiles;
use crate::facts::{Deletion, Misnames};
use crate::shell::error::RunError;
use crate::shell::files::is_changelog_name;
use crate::shell::snapshot::Revisions;
use crate::spelling::{NameSearch, SoughtNames};

/// The [`Facts`](crate::facts::Facts) of the same names.
#[derive(Default)]
pub(super) struct Evidence {
    pub deletion: Arc<Deletion>,
    pub misnames: Arc<Misnames>,
}

impl Evidence {
    /// `title` is that of the pull request.
    pub fn gather(
        title: Option<&str>,
        targets: &[Target],
        project: &Project<'_>,
        revisions: &Revisions,
        systems: &mut Systems<'_>,
    ) -> Result<Self, RunError> {
        let (mut names, mut loses_entries, mut checked) = (SoughtNames::default(), false, FxHashSet::default());
        for target in targets {
            let place = revisions.repository.locate(&target.path);
            let is_changed = place.as_ref().is_some_and(|place| revisions.changed.contains_key(place));
            let loaded = (is_changed || target.subject.is_description()).then(|| project.loader.loaded(target));
            checked.extend(place);
            let Some(loaded) = loaded.flatten() else { continue };
            loses_entries |= target.runs("entry-lost") && loaded.change().is_some_and(|it| !it.losses.is_empty());
            if target.runs("name-not-in-code") {
                loaded.add_new_names(&target.subject.settings, &mut names);
            }
        }
        if names.is_empty() && !loses_entries {
            return Ok(Self::default());
        }
        let fragments = systems.changed_fragments(revisions);
        let (mut evidence, mut files) = (Self::default(), OtherFiles::open(revisions)?);
        let has_entries =
            |place: &Path| is_changelog_name(place) || checked.contains(place) || fragments.contains(&place);
        if loses_entries {
            let subjects = revisions.tip()?.map(|tip| revisions.repository.subjects(revisions.base(), &tip));
            let has_only_reverts = subjects.is_some_and(|all| !all.is_empty() && all.iter().all(|it| is_revert(it)));
            evidence.deletion = Arc::new(Deletion {
                is_revert: title.is_some_and(is_revert) || has_only_reverts,
                touches_only_entries: revisions.changed.keys().all(|place| has_entries(place)),
                written: files.added_lines(|place| is_page(place) || has_entries(place)),
            });
        }
        if !names.is_empty() {
            evidence.misnames = Arc::new(files.misnames(NameSearch::new(names), has_entries));
        }
        Ok(evidence)
    }
}

/// As git, the forges and Conventional Commits write it, perhaps after a scope.
fn is_revert(title: &str) -> bool {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let after_scope = title.split_once([':', ']']).and_then(|(_, rest)| rest.split_whitespace().next());
    words.take(1).chain(after_scope).any(|word| word.eq_ignore_ascii_case("revert"))
}
