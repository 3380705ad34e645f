//! Finds nodes by one of their fields.

use super::Value;

/// Which nodes are looked for.
#[derive(Clone, Copy)]
pub(crate) enum Search<'t> {
    Present,
    Absent,
    Passing(&'t dyn Fn(&str) -> bool),
    /// An absent field fails too.
    Failing(&'t dyn Fn(&str) -> bool),
}

impl Search<'_> {
    #[inline]
    pub fn finds(self, value: Option<Value<'_>>) -> bool {
        match self {
            Self::Present => value.is_some(),
            Self::Absent => value.is_none(),
            Self::Passing(test) => value.is_some_and(|value| test(&value.text)),
            Self::Failing(test) => !value.is_some_and(|value| test(&value.text)),
        }
    }
}
