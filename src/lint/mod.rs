//! From a text, its settings and what else is known of it, to findings. [`run`] is the one way in.

mod attribution;
mod base;
pub(crate) mod baseline;
mod cite;
mod complete;
mod engine;
pub(crate) mod examples;
mod filters;
mod fix;
mod known_findings;
mod lone;
mod new_comments;
mod openings;
mod parsed;
mod pipeline;
pub(crate) mod release_notes;
mod subject;
mod suppression;

pub(crate) use base::Base;
pub use fix::fix;
pub(crate) use fix::{Applied, Fixed, fix_until_stable};
pub(crate) use lone::{EntryFile, Host};
pub(crate) use parsed::Parsed;
pub use pipeline::lint;
pub(crate) use pipeline::{Input, Outcome, run};
pub(crate) use subject::{Kind, Subject};
