//! Who counts as a neighbour, and how many neighbours make a habit.

use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quorum {
    /// The most neighbours that are asked.
    pub window: usize,
    /// The percentage of them that must agree.
    pub share: usize,
    /// The fewest that must agree.
    pub minimum: usize,
}

impl Default for Quorum {
    fn default() -> Self {
        Self { window: 40, share: 80, minimum: 4 }
    }
}

impl Quorum {
    /// Which of the sorted `voters` are nearest to `position`, before it and after it. At either end of a file all come
    /// from one side.
    pub fn neighbours(self, voters: &[usize], position: usize) -> [Range<usize>; 2] {
        let (before, next) = voters.binary_search(&position).map_or_else(|gap| (gap, gap), |own| (own, own + 1));
        let after = voters.len() - next;
        let from_before = before.min((self.window / 2).max(self.window.saturating_sub(after)));
        [before - from_before..before, next..next + after.min(self.window - from_before)]
    }

    pub fn is_met(self, agreeing: usize, asked: usize) -> bool {
        agreeing >= self.minimum && agreeing * 100 >= asked * self.share
    }
}
