//! What a link is compared with: the anchors, the releases and the links near it.

mod anchors;
mod comparison;
mod copies;

pub(crate) use anchors::Anchors;
pub(crate) use comparison::Comparison;
pub(crate) use copies::Half;
