//! Replaces a file's contents atomically.
