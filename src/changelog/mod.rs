//! Classifies a document into releases, sections, entries, references and credits.
//!
//! Each module imports only those before it: `names`, `release`, `citation`, `parts`, `model`, `entry`, `links`,
//! `convention`, `history`, `diff` and `read`.

mod citation;
mod convention;
pub(crate) mod diff;
mod entry;
pub(crate) mod history;
mod links;
mod model;
mod names;
mod parts;
mod read;
mod release;

pub(crate) use citation::{Citation, Credit, Forge, Form, IdKind, Reference, Url};
pub(crate) use convention::{
    Backticks, Convention, ConventionSummary, EntryStyle, EntryTemplate, Layout, Majority, Pin, PinnedConvention,
    PinnedShape, Slot, StopPlace, Threshold, Title,
};
pub(crate) use entry::{ListLine, Numbered, Tense, Verb, numbers};
pub(crate) use links::{Anchors, Comparison, Half};
pub(crate) use model::{Changelog, Entry, OwnPart};
pub(crate) use names::{category_names, category_of_type};
pub(crate) use parts::{EntryParts, Part};
pub(crate) use release::{Date, Release, Section, Version};
