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
    #[inline(always)]
    pub fn finds(self, value: Option<Value<'_>>) -> bool {
        match self {
            Self::Present => value.is_some(),
            Self::Absent => value.is_none(),
            Self::Passing(test) => value.is_some_and(|value| test(&value.text)),
            Self::Failing(test) => !value.is_some_and(|value| test(&value.text)),
        }
    }

    /// The positions in `indices` whose value it finds.
    pub(super) fn positions<'s>(self, indices: &[usize], read: impl Fn(usize) -> Option<Value<'s>>) -> Vec<usize> {
        // Each arm is compiled to a loop of its own, and those for presence then make no values.
        match self {
            Self::Present => Self::Present.sift(indices, read),
            Self::Absent => Self::Absent.sift(indices, read),
            Self::Passing(_) | Self::Failing(_) => self.sift(indices, read),
        }
    }

    #[inline(always)]
    fn sift<'s>(self, indices: &[usize], read: impl Fn(usize) -> Option<Value<'s>>) -> Vec<usize> {
        let mut positions = Vec::with_capacity(indices.len());
        for (position, &index) in indices.iter().enumerate() {
            if self.finds(read(index)) {
                positions.push(position);
            }
        }
        positions
    }
}
