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
    pub fn finds(self, value: Option<Value<'_>>) -> bool {
        match self {
            Self::Present => value.is_some(),
            Self::Absent => value.is_none(),
            Self::Passing(test) => value.is_some_and(|value| test(&value.text)),
            Self::Failing(test) => !value.is_some_and(|value| test(&value.text)),
        }
    }

    /// Presence has a loop of its own, from which the compiler drops the making of values.
    pub(super) fn positions<'s>(self, indices: &[usize], read: impl Fn(usize) -> Option<Value<'s>>) -> Vec<usize> {
        match self {
            Self::Present | Self::Absent => {
                let wanted = matches!(self, Self::Present);
                positions_where(
                    indices,
                    #[inline(always)]
                    |index| read(index).is_some() == wanted,
                )
            }
            Self::Passing(test) | Self::Failing(test) => {
                let wanted = matches!(self, Self::Passing(_));
                positions_where(
                    indices,
                    #[inline(always)]
                    |index| read(index).is_some_and(|value| test(&value.text)) == wanted,
                )
            }
        }
    }
}

fn positions_where(indices: &[usize], holds: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut positions = Vec::with_capacity(indices.len());
    for (position, &index) in indices.iter().enumerate() {
        if holds(index) {
            positions.push(position);
        }
    }
    positions
}
