//! Releases and sections: what the headings of a document stand for. Knows no entries.

mod date;
mod heading;
mod list;
pub(super) mod outline;
mod version;

pub(crate) use date::{Date, MONTHS};
pub(crate) use heading::{Release, Section};
pub(crate) use list::ascends;
pub(crate) use outline::Outline;
pub(crate) use version::Version;
