//! Joins a changelog to what its repository says.

mod links;
mod origins;
mod plan;
mod spelling;
mod tags;
mod titles;
mod unlisted;
mod versions;

pub(crate) use origins::{Patch, trace_origins};
pub(crate) use plan::PlannedRelease;
pub(crate) use spelling::{TagName, index_tags};
pub(crate) use tags::{Tagging, VersionTag};
pub(crate) use titles::UncitedTitles;
pub(crate) use versions::announces_breaking_change;

use super::model::Changelog;
use crate::facts::History;

/// The facts, each at its place in the changelog.
pub(crate) struct JoinedHistory {
    pub tagging: Tagging,
    /// For each release, the one of its package with the next lower version.
    pub predecessors: Vec<Option<usize>>,
    pub planned: Option<PlannedRelease>,
}

impl JoinedHistory {
    pub fn new(changelog: &Changelog, history: &History) -> Self {
        let tagging = Tagging::new(changelog, &history.tags, &history.package, &history.versions_elsewhere);
        let planned = history.plan.as_ref().and_then(|plan| PlannedRelease::new(changelog, plan));
        Self { tagging, predecessors: changelog.predecessors(), planned }
    }
}
