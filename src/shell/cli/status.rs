//! The exit status.

/// How a command ended. Later variants outrank earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Clean = 0,
    Findings = 1,
    Failed = 2,
}
