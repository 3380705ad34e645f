//! Tells a changelog that its package still writes in from one that was left behind.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use crate::changelog::Changelog;
use crate::shell::files::{is_changelog_name, is_release_file};
use crate::text::{Sorted, Span};

/// How many commits are read to see where changes are recorded.
pub(super) const COMMITS_FOR_USAGE: usize = 1000;
/// How many of a package's recorded changes are counted, from the newest on.
const MOST_CHANGES: usize = 10;
/// Fewer changes than this that were recorded further out may have been changes to the whole project.
const LEAST_OUTSIDE: usize = 3;
/// How long a changelog may go without a release while the one above it has them.
const LONGEST_SILENCE_IN_DAYS: i32 = 2 * 365;

/// What a changelog's text says of its use.
#[derive(Clone, Copy, Default)]
pub(super) struct UsageHints {
    /// Whether it sends the reader elsewhere, and has no place for a new entry.
    pub points_elsewhere: bool,
    pub last_release: Option<jiff::civil::Date>,
}

/// Where the recent changes to a package were recorded.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    own: usize,
    /// In the changelog of a folder above it, and not in its own.
    outside: usize,
}

impl UsageHints {
    /// `place` is the changelog's path from the root of the repository.
    pub fn of(changelog: &Changelog, place: &Path) -> Self {
        let (text, document, releases) = (changelog.text(), &changelog.document, &changelog.releases);
        let points_elsewhere = match releases.first() {
            None if is_release_file(place) => false,
            None => document.lines.iter().any(|line| !document.headings.any_overlaps(*line)),
            Some(first) => {
                let preamble = document.links.starting_in(Span::new(0, first.heading.span.start()));
                releases.iter().all(|release| release.unreleased.is_none())
                    && preamble.iter().any(|link| leads_to_outer_changelog(link.url.of(text), place))
            }
        };
        let dates = releases.iter().filter_map(|release| release.parsed_date(text)?.certain());
        Self { points_elsewhere, last_release: dates.max() }
    }

    /// For two changelogs of one package.
    pub fn and(self, other: Self) -> Self {
        Self {
            points_elsewhere: self.points_elsewhere && other.points_elsewhere,
            last_release: self.last_release.max(other.last_release),
        }
    }
}

impl Usage {
    /// By each package's folder. `commits` are the files of each commit, the newest first, and `packages` gives the
    /// folder of each changelog.
    pub fn count(commits: &[Vec<PathBuf>], packages: &BTreeMap<&Path, &Path>) -> BTreeMap<PathBuf, Self> {
        let mut all: BTreeMap<_, _> = packages.values().map(|&folder| (folder.to_owned(), Self::default())).collect();
        for files in commits {
            let recorded: BTreeSet<_> = files.iter().filter_map(|it| packages.get(it.as_path()).copied()).collect();
            let others = files.iter().filter(|file| !packages.contains_key(file.as_path()));
            for folder in others.flat_map(|file| file.ancestors()).collect::<BTreeSet<_>>() {
                let Some(usage) = all.get_mut(folder) else { continue };
                // A commit that writes in both, as a release does, says nothing.
                match (recorded.contains(folder), folder.ancestors().skip(1).any(|outer| recorded.contains(outer))) {
                    _ if usage.own + usage.outside == MOST_CHANGES => {}
                    (true, false) => usage.own += 1,
                    (false, true) => usage.outside += 1,
                    _ => {}
                }
            }
        }
        all
    }

    /// The dates are those of the last releases, of the package and of the one above it. They decide only where the
    /// history does not, as in a shallow clone.
    pub fn is_dormant(self, own: Option<jiff::civil::Date>, outer: Option<jiff::civil::Date>) -> bool {
        let is_silent = own.zip(outer).is_some_and(|(own, outer)| (outer - own).get_days() > LONGEST_SILENCE_IN_DAYS);
        (self.outside >= LEAST_OUTSIDE && self.outside > 2 * self.own) || (self.own == 0 && is_silent)
    }
}

/// Whether `url`, in the file at `place`, names a changelog in a folder above that file's.
fn leads_to_outer_changelog(url: &str, place: &Path) -> bool {
    let address = url.split(['#', '?']).next().unwrap_or_default();
    // On a forge, the name of a branch comes before the path.
    let in_repository =
        ["/blob/", "/tree/"].iter().find_map(|step| Some(address.split_once(step)?.1.split_once('/')?.1));
    let folder = place.parent().unwrap_or(place);
    let is_outer = match in_repository.or(address.strip_prefix('/')).map(Path::new).and_then(Path::parent) {
        Some(other) => folder != other && folder.starts_with(other),
        None => Path::new(address).parent().is_some_and(|up| up.components().next_back() == Some(Component::ParentDir)),
    };
    is_outer && is_changelog_name(Path::new(address))
}
