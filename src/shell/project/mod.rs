//! What a project has: its changelogs and fragments, its packages and baselines, and the facts of each file.
//!
//! A check takes three steps. A search gives the [`Target`]s, the [`Loader`] reads and parses each of their versions, and
//! [`facts::gather`] gives what else their findings depend on. No step changes what an earlier one gave.

mod baselines;
pub(crate) mod deleted;
pub(crate) mod discover;
mod evidence;
pub(crate) mod facts;
mod foreign;
pub(crate) mod fragments;
pub(crate) mod gate;
mod generated;
pub(crate) mod history;
mod load;
mod other_files;
mod package;
mod pages;
mod release_files;
pub(crate) mod settings_edits;

pub(crate) use baselines::Baselines;
pub(crate) use discover::Project;
pub(crate) use load::{File, Loader, Target};
pub(crate) use pages::has_releases;
