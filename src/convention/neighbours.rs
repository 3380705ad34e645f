//! Who counts as a neighbour, and how many neighbours make a habit.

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
    /// The `voters` nearest to `position`, before it and after it. At either end of a file all come from one side.
    pub fn neighbours(self, voters: &[usize], position: usize) -> (&[usize], &[usize]) {
        let before = &voters[..voters.partition_point(|&voter| voter < position)];
        let after = &voters[voters.partition_point(|&voter| voter <= position)..];
        let from_before = before.len().min((self.window / 2).max(self.window.saturating_sub(after.len())));
        (&before[before.len() - from_before..], &after[..after.len().min(self.window - from_before)])
    }

    pub fn is_met(self, agreeing: usize, asked: usize) -> bool {
        agreeing >= self.minimum && agreeing * 100 >= asked * self.share
    }
}
