//! Recorded findings that later runs pass over.
