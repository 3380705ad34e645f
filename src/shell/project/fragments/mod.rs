//! A project's fragments: which system it uses, which files are that system's, and which changelog they go into.

mod description;
mod detect;
mod hosts;
mod systems;
mod workspace;

pub(crate) use description::description_target;
pub(crate) use systems::{Rooted, Systems};
