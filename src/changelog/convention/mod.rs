//! What a changelog habitually does, and what the user has pinned in place of that. Knows no rules.

mod learned;
mod neighbours;
mod shape;
mod summary;
mod template;

pub(crate) use learned::{Convention, PinnedConvention};
pub(crate) use neighbours::{Majority, Threshold};
pub(crate) use shape::{Backticks, Pin, PinnedShape, StopPlace};
pub(crate) use summary::ConventionSummary;
pub(crate) use template::{EntryTemplate, Layout, Slot, sample_entry};
