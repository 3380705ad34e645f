//! What a change did to a changelog.

mod change;
mod entries;
mod pairing;
mod removed;

pub(crate) use change::{Change, NewEntry};
pub(crate) use pairing::{Lineage, pair_off};
