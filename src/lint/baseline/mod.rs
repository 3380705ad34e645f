//! The findings that a project has chosen to live with.

mod format;
mod known_findings;
mod openings;
mod record;

pub(crate) use format::{Records, read, write};
pub(crate) use record::Record;
