//! From a text, its settings and what else is known of it, to findings. [`run`] is the one way in.

mod attribution;
pub(crate) mod baseline;
mod complete;
mod condense;
mod conflict;
mod corrections;
mod draft;
mod engine;
pub(crate) mod examples;
mod fix;
mod fragment;
mod identity;
mod loaded;
mod new_comments;
mod new_names;
mod old_findings;
mod parsed;
mod pipeline;
mod planned;
mod release_file;
pub(crate) mod release_notes;
mod rewrite;
mod suppression;

pub(crate) use corrections::correct;
pub(crate) use draft::Draft;
pub use fix::fix;
pub(crate) use fix::{Applied, Fixed, apply, fix_until_stable};
pub(crate) use fragment::{EntryFile, Host, missing_fragment};
pub(crate) use loaded::{Base, Loaded, Subject};
pub(crate) use parsed::Parsed;
pub use pipeline::lint;
pub(crate) use pipeline::{Outcome, run};
pub(crate) use release_file::{LentNotes, ReleaseFile};
