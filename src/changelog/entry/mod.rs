//! Which list items are entries, and what each is made of.

mod classify;
mod list_line;
mod numbers;
mod own_words;
mod parts;
mod placeholder;
mod sentence;

pub(crate) use classify::classify;
pub(crate) use list_line::ListLine;
pub(crate) use numbers::{Numbered, numbers};
pub(crate) use sentence::{Tense, Verb, takes_stop, without_stop};
