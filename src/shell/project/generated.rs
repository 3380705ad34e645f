//! The changelogs that a tool writes from fragments, and into which a change has typed an entry.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::discover::Project;
use super::fragments::{Rooted, Systems};
use super::load::Target;
use crate::changelog::Changelog;
use crate::changelog::diff::{Change, NewEntry};
use crate::facts::FragmentTool;
use crate::fragment::Released;
use crate::shell::files::{absolute, slashed};
use crate::shell::snapshot::Revisions;
use crate::text::Sorted;

/// How many commits are read to see where a project writes its entries.
const COMMITS_FOR_HABIT: usize = 300;
/// A project does both if it has typed an entry for every so many fragments.
const FRAGMENTS_PER_ENTRY: usize = 5;

/// The tool of each, by its place. A project that turns the rule off allows such entries.
pub(super) fn bypassed(
    pr: Option<&str>,
    revisions: &Revisions,
    project: &Project<'_>,
    systems: &mut Systems<'_>,
) -> BTreeMap<PathBuf, FragmentTool> {
    let (root, mut commits) = (&revisions.repository.root, None);
    let tool = |place: &PathBuf| {
        let path = root.join(place);
        let target = project.is_changelog(&path).ok()?.then(|| Target::changelog(&path, project.configs).ok())??;
        let loaded = project.loader.loaded(&target).filter(|_| target.runs("entry-bypasses-fragments"))?;
        loaded.change().filter(|change| revisions.had(place) && is_typed(change, &loaded.head.changelog))?;
        let writes =
            |Rooted { root, system }: &Rooted| path.strip_prefix(root).is_ok_and(|it| system.writes(&slashed(it)));
        let rooted = systems.above(path.parent()?).ok()?.into_iter().find(writes)?;
        let is_fragment = |file: &PathBuf| rooted.place(&absolute(&root.join(file))).is_some_and(|it| it.is_read());
        let is_ledger = |file: &PathBuf| rooted.is_ledger(&absolute(&root.join(file)));
        let consumes = revisions.changed.keys().any(|it| is_ledger(it) || (revisions.is_gone(it) && is_fragment(it)));
        let is_rebuilt = rooted.system.released == Some(Released::Kept) && revisions.changed.len() == 1;
        if consumes || is_rebuilt {
            return None;
        }
        let commits = commits.get_or_insert_with(|| revisions.recent_changes(COMMITS_FOR_HABIT));
        let count = |is_wanted: fn(bool, bool) -> bool| {
            let beside_others = commits.iter().filter(|files| files.len() > 1);
            beside_others.filter(|files| is_wanted(files.contains(place), files.iter().any(is_fragment))).count()
        };
        let (typed, filed) = (count(|edits, files| edits && !files), count(|edits, files| files && !edits));
        let new_file = rooted.missing_entry(pr, None).new_file;
        (typed < 2 || FRAGMENTS_PER_ENTRY * typed < filed)
            .then(|| (place.clone(), FragmentTool { name: rooted.system.name.clone(), new_file }))
    };
    revisions.changed.keys().filter_map(tool).collect()
}

/// Whether it adds unreleased entries and no release, to a file that had none. An entry under a version that the change
/// brings, or that the tool has written, is a part of that release.
fn is_typed(change: &Change, head: &Changelog) -> bool {
    let (base, old_names) = (&change.base, change.base.release_names());
    let is_unreleased = |new: &NewEntry| {
        head.release_of(new.span.start()).is_none_or(|release| {
            release.unreleased.is_some()
                && (release.version.is_none() || old_names.contains(&release.name(head.text())))
        })
    };
    let mut unreleased = base.releases.iter().filter(|release| release.unreleased.is_some());
    change.made_releases.is_empty()
        && unreleased.all(|release| base.entries.starting_in(release.body).is_empty())
        && change.new_entries.first().is_some_and(is_unreleased)
}
