//! The output formats.

mod escaping;
mod formats;
mod matchers;
mod pretty;
