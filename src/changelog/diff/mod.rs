//! What a change did to a changelog.

mod change;
mod edited;
mod entries;
mod kind;
mod lost;
mod moves;
mod next_release;
mod pairing;
mod phrases;
mod recast;
mod removed;
mod restoration;

pub(crate) use change::{Change, NewEntry};
pub(crate) use kind::ChangeKind;
pub(crate) use lost::Loss;
pub(crate) use pairing::{Lineage, pair_off};
pub(crate) use phrases::Phrases;
