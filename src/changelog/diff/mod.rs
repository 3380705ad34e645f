//! What a change did to a changelog.

mod change;
mod entries;
mod kind;
mod pairing;
mod recast;
mod removed;

pub(crate) use change::{Change, NewEntry};
pub(crate) use kind::ChangeKind;
pub(crate) use pairing::{Lineage, pair_off};
