//! The parts of an entry's shape that the user has settled.

use regex::Regex;

use super::template::Layout;
use crate::changelog::entry::Tense;

#[derive(Clone, Debug, Default)]
pub(crate) struct PinnedShape {
    pub bullet: Pin<&'static str>,
    /// Whether an entry has one.
    pub scope: Pin<bool>,
    /// The same.
    pub capital: Pin<bool>,
    pub tense: Pin<Tense>,
    pub full_stop: Pin<StopPlace>,
    pub layout: Pin<Layout>,
    pub backticks: Pin<Backticks>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Pin<T> {
    #[default]
    Learn,
    Optional,
    To(T),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopPlace {
    AfterWording,
    /// After any link and author too.
    AtEnd,
    Either,
    Nowhere,
}

/// The names that must stand in backticks.
#[derive(Clone, Debug)]
pub(crate) enum Backticks {
    AllCode,
    /// The first group of each match, or else all of it.
    Matching(Vec<Regex>),
}

impl<T> Pin<T> {
    pub fn is_learned(&self) -> bool {
        matches!(self, Self::Learn)
    }

    pub fn value(&self) -> Option<&T> {
        if let Self::To(value) = self { Some(value) } else { None }
    }
}
