//! One release's notes, with the link definitions that they use.
