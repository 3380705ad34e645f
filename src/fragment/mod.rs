//! Reads the files that hold lone entries: fragments, and the description of a pull request. Knows no rules.
//!
//! A [`Spec`] says how a tool such as towncrier names and lays out its files, and the project's configuration of that
//! tool makes it a [`System`]. [`Fragment::read`] then gives a file's entries, each with the way back to its place, and
//! the facts from which rules tell what the tool would refuse.

mod blocks;
mod config;
mod config_file;
mod contents;
mod front_matter;
mod keys;
mod missing;
mod naming;
mod new_file;
mod packages;
mod passage;
mod read;
mod spec;
mod system;
mod types;
mod yaml;

pub(crate) use config::ToolConfig;
pub(crate) use config_file::parse_config;
pub(crate) use contents::{Fault, Fragment};
pub(crate) use missing::MissingEntry;
pub(crate) use naming::Placement;
pub(crate) use new_file::FragmentDraft;
pub(crate) use passage::Passage;
pub(crate) use spec::{Layout, Released, Sign, Spec};
pub(crate) use system::System;
