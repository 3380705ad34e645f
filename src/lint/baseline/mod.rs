//! The findings that a project has chosen to live with.

mod known_findings;
mod record;

pub(crate) use record::{Record, Records, read, write};
