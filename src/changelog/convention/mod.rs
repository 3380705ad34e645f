//! What a changelog habitually does, and what the user has pinned in place of that. Knows no rules.

mod learned;
mod neighbours;
mod pins;
mod repository;
mod shape;
mod summary;
mod template;

pub(crate) use learned::Convention;
pub(crate) use neighbours::{Majority, Threshold};
pub(crate) use pins::PinnedConvention;
pub(crate) use shape::sample_entry;
pub(crate) use summary::ConventionSummary;
pub(crate) use template::{EntryTemplate, Layout, Slot};
