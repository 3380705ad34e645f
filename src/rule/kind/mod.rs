//! The kinds of check, one to a file.

mod all;
mod article;
mod common;
mod consistent;
mod date;
mod equal;
mod forbid;
mod garbled;
mod has;
mod matching;
mod near_miss;
mod one_of;
mod ordered;
mod repeats;
mod require;
mod resolves;
mod spelling;
mod substitute;
mod unique;

pub(crate) use all::KINDS;
pub(super) use all::{is_kind, read};
pub(super) use common::Kind;
pub(super) use matching::Matching;
