//! What is known of a changelog besides its text. The shell gathers it, and rules read it as fields.
//!
//! A fact that is unknown is absent, never false.

mod commits;
mod history;
mod merge_message;

pub(crate) use commits::{CommitGraph, Landing, LoggedCommit};
pub(crate) use history::{DeclaredVersion, History, Origin, Origins, Package, Plan, PullRequest, Tag, TagIndex};
pub(crate) use merge_message::{MergedPullRequests, merged_pull_requests};

use std::sync::Arc;

/// The facts of one file. A plain check has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// The number of the pull request that is being checked.
    pub pr: Option<String>,
    /// The handle of its author.
    pub author: Option<String>,
    /// The pull requests that the commits before it have merged, as far back as the clone shows.
    pub merged: Option<Arc<MergedPullRequests>>,
    /// Whether the change is not yet committed, and so can have no pull request.
    pub is_staged: bool,
    /// A label that would exempt the pull request from adding an entry.
    pub exempt_label: Option<String>,
    /// Whether entries are required, and neither the author nor a label is exempt.
    pub requires_entry: bool,
    /// A changed file that this changelog has to account for.
    pub changed_path: Option<String>,
    /// What the change adds in fragments, and in other changelogs of the same package.
    pub elsewhere: Additions,
    pub history: History,
}

/// What a change adds to one or more changelogs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Additions {
    pub entries: usize,
    pub releases: usize,
    /// The numbers that the new entries cite.
    pub numbers: Vec<String>,
}

impl Additions {
    pub fn add(&mut self, other: &Self) {
        self.entries += other.entries;
        self.releases += other.releases;
        self.numbers.extend_from_slice(&other.numbers);
    }
}
