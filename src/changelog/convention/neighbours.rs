//! The one learner of habits: which nodes count as neighbours, and how many of them must agree.

use std::hash::Hash;
use std::ops::Range;

use crate::text::most_common;

/// The commonest value, and how many of those asked have it.
pub(crate) struct Majority<T> {
    pub value: T,
    pub agreeing: usize,
    pub asked: usize,
    /// Whether they are enough to make a habit.
    pub is_habit: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threshold {
    /// The most neighbours that are asked.
    pub window: usize,
    /// The percentage of them that must agree.
    pub min_percent: usize,
    /// The fewest that must agree.
    pub min_count: usize,
}

impl Default for Threshold {
    fn default() -> Self {
        Self::new(40, 80, 4)
    }
}

impl Threshold {
    pub const fn new(window: usize, min_percent: usize, min_count: usize) -> Self {
        Self { window, min_percent, min_count }
    }

    /// Which of the sorted `samples` are nearest to `position`, before it and after it. At either end of a file all come
    /// from one side.
    pub fn neighbours(self, samples: &[usize], position: usize) -> [Range<usize>; 2] {
        let (before, next) = samples.binary_search(&position).map_or_else(|gap| (gap, gap), |own| (own, own + 1));
        let after = samples.len() - next;
        let from_before = before.min((self.window / 2).max(self.window.saturating_sub(after)));
        [before - from_before..before, next..next + after.min(self.window - from_before)]
    }

    /// The same as one list.
    pub fn nearest(self, samples: &[usize], position: usize) -> impl Iterator<Item = usize> + Clone {
        self.neighbours(samples, position).into_iter().flat_map(|side| samples[side].iter().copied())
    }

    /// A neighbour without a value is asked too, and agrees with none.
    pub fn majority<T: Eq + Hash>(self, values: impl Iterator<Item = Option<T>>) -> Option<Majority<T>> {
        let mut asked = 0;
        let (value, agreeing) = most_common(values.inspect(|_| asked += 1).flatten())?;
        Some(Majority { value, agreeing, asked, is_habit: self.is_met(agreeing, asked) })
    }

    pub fn is_met(self, agreeing: usize, asked: usize) -> bool {
        agreeing >= self.min_count && agreeing * 100 >= asked * self.min_percent
    }
}
