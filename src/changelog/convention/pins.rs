//! What the `[convention]` table settles.

use crate::changelog::citation::Trackers;

/// The parts of a convention that the user has settled. What is absent is learned.
#[derive(Clone, Debug, Default)]
pub(crate) struct PinnedConvention {
    pub trackers: Trackers,
    pub repository: Option<String>,
    pub former_repositories: Vec<String>,
    pub requires_links: Option<bool>,
    pub requires_authors: Option<bool>,
    pub release_level: Option<usize>,
    pub section_level: Option<usize>,
    pub is_oldest_first: Option<bool>,
}
