//! What a change did to a changelog.

mod change;
mod items;
mod removed;
mod rewording;
mod swallowed;
mod terms;

pub(crate) use change::{Change, NewEntry, additions, describe};
pub(crate) use removed::RemovedRelease;
pub(crate) use swallowed::SwallowedEntry;
pub(crate) use terms::Term;
