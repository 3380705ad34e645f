//! What kind of change it is. Only a contributor's own entry has a pull request to cite, and a release to stay out of.

use rustc_hash::FxHashSet;

use super::change::Change;
use crate::changelog::entry::numbers;
use crate::changelog::model::{Changelog, Entry};
use crate::facts::{Additions, Facts};
use crate::text::Sorted;

/// A change whose entries cite more pull requests catches up with earlier ones.
const MOST_NUMBERS: usize = 2;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum ChangeKind {
    /// Its entries tell of itself.
    #[default]
    Contribution,
    /// It gives the work of others a version.
    Release,
    /// It lists several earlier pull requests.
    RollUp,
    /// It adds to a published release, and touches nothing but changelogs.
    Backfill,
    /// It merges the private fork of a security advisory, which has no pull request.
    Advisory,
}

impl ChangeKind {
    /// `additions` are those of `change`, and of the package's other files.
    pub fn of(change: &Change, head: &Changelog, facts: &Facts, additions: &Additions) -> Self {
        // Some projects raise their version with every pull request.
        let is_own_version = || match change.made_releases[..] {
            [made] if facts.pr.is_some() && !facts.is_changelog_only && !facts.consumes_fragments => {
                let is_own = |it: &Entry| {
                    change.new_entries.any_overlaps(it.span) && it.attributions(head).references.is_empty()
                };
                matches!(head.entries.starting_in(made), [only] if is_own(only))
            }
            _ => false,
        };
        let is_new_release_file = facts.is_new_file && head.named_version().is_some();
        let cited = || FxHashSet::from_iter(change.new_entries.iter().filter_map(|it| numbers(head, it.span).last()));
        if facts.pr.as_ref().is_some_and(|pr| additions.numbers.contains(pr)) && cited().len() <= MOST_NUMBERS {
            Self::Contribution
        } else if (additions.releases > 0 || !change.made_releases.is_empty() || is_new_release_file)
            && !is_own_version()
        {
            Self::Release
        } else if facts.is_advisory {
            Self::Advisory
        } else if facts.is_changelog_only && change.new_entries.iter().any(|it| it.is_in_published_release) {
            Self::Backfill
        } else if cited().len() > MOST_NUMBERS {
            Self::RollUp
        } else {
            Self::Contribution
        }
    }

    /// Whether its entries tell of earlier work.
    pub fn is_write_up(self) -> bool {
        self != Self::Contribution
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Contribution => "contribution",
            Self::Release => "release",
            Self::RollUp => "roll-up",
            Self::Backfill => "backfill",
            Self::Advisory => "advisory",
        }
    }
}
