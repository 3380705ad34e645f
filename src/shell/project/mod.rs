//! What a project has on disk and in git: its changelogs and fragments, their revisions, its packages and its baselines.

mod baselines;
mod comparison;
pub(crate) mod deleted;
pub(crate) mod discover;
mod disuse;
pub(crate) mod fragments;
pub(crate) mod gate;
pub(crate) mod history;
mod manifest;
mod packages;
mod revisions;
pub(crate) mod settings_edits;
mod target;

pub(crate) use baselines::Baselines;
pub(crate) use comparison::BaseRevision;
pub(crate) use revisions::{Revisions, Versions};
pub(crate) use target::Target;
