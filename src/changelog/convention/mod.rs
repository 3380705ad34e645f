//! What a changelog habitually does, and what the user has pinned in place of that. Knows no rules.

mod headings;
mod learned;
mod neighbours;
mod shape;
mod style;
mod summary;
mod template;
mod title;

pub(crate) use headings::NewSection;
pub(crate) use learned::{Convention, PinnedConvention};
pub(crate) use neighbours::{Majority, Threshold};
pub(crate) use shape::{Backticks, Pin, PinnedShape, StopPlace};
pub(crate) use style::EntryStyle;
pub(crate) use summary::ConventionSummary;
pub(crate) use template::{EntryTemplate, Layout, Slot};
pub(crate) use title::Title;
