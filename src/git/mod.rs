//! Revisions, read by running the user's `git`.
