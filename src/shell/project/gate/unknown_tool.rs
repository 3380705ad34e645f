//! Sees that a change which seems to lack an entry has added a fragment of a tool that is not known.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::facts::UnknownFragment;
use crate::shell::files::{Bounds, is_changelog_name, slashed};
use crate::shell::project::discover::Project;
use crate::shell::snapshot::Revisions;

const EXTENSIONS: [&str; 7] = ["md", "rst", "txt", "yaml", "yml", "json", "toml"];
/// At the start of a word in the name of a folder, each says that it is for the changelog.
const FOLDER_WORDS: [&str; 6] = ["change", "news", "release", "unreleased", "fragment", "upcoming"];
/// How many added files are looked at, and how many files beside each.
const MOST_FILES: usize = 10;
/// How many commits are read to find a release that deleted such files.
const COMMITS_FOR_RELEASES: usize = 300;
/// In bytes. A longer file is a page.
const LONGEST_NOTE: usize = 500;

/// Among the first files that the change adds. `known` are the changed fragments of known tools.
pub(super) fn fragments(
    known: &BTreeSet<PathBuf>,
    revisions: &Revisions,
    project: &Project<'_>,
) -> Vec<UnknownFragment> {
    let root = &revisions.repository.root;
    let commits = LazyCell::new(|| revisions.recent_changes(COMMITS_FOR_RELEASES));
    let is_note = |place: PathBuf| {
        let text = project.snapshot.read(&root.join(place), &Bounds::OwnTree).map(|it| it.text);
        text.is_ok_and(|text| text.len() <= LONGEST_NOTE && !text.starts_with(['#', '{', '[']) && text.contains(' '))
    };
    let read = |place: &PathBuf| {
        let (own, extension) = (place.parent()?, place.extension()?.to_str()?);
        let is_beside = |other: &&PathBuf| other.parent() == Some(own) && other.extension() == place.extension();
        let name = slashed(own).to_lowercase();
        let mut words = name.split(|c: char| !c.is_alphanumeric());
        let is_named = words.any(|word| FOLDER_WORDS.iter().any(|start| word.starts_with(start)));
        let lies_among_notes = || {
            let files = revisions.remaining_under(own).map(|name| own.join(name));
            let beside: Vec<_> = files.filter(|it| is_beside(&it)).take(MOST_FILES).collect();
            matches!(extension, "md" | "rst" | "txt") && beside.len() > 2 && beside.into_iter().all(is_note)
        };
        // A release deletes several, and writes little else. The folders of CI and of editors are hidden.
        let is_consumed = |files: &Vec<PathBuf>| {
            let deleted = files.iter().filter(is_beside).filter(|it| !revisions.had(it)).count();
            deleted > 1
                && 3 * deleted > files.len()
                && files.iter().any(|it| is_changelog_name(it))
                && !name.starts_with('.')
        };
        (is_named || lies_among_notes() || commits.iter().any(is_consumed))
            .then(|| UnknownFragment { file: slashed(place), pattern: format!("{}/*.{extension}", slashed(own)) })
    };
    let is_candidate = |place: &&PathBuf| {
        place.extension().is_some_and(|it| EXTENSIONS.iter().any(|known| it == *known))
            && revisions.adds(place)
            && !(known.contains(*place) || is_changelog_name(place) || project.is_foreign(&root.join(place), root))
    };
    revisions.changed.keys().filter(is_candidate).take(MOST_FILES).filter_map(read).collect()
}

/// The first of them that may be for the package in `folder`, whose own files are no fragments.
pub(super) fn for_package(fragments: &[UnknownFragment], folder: &Path) -> Option<UnknownFragment> {
    fragments.iter().find(|fragment| Path::new(&fragment.file).parent() != Some(folder)).cloned()
}
