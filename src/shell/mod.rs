//! All that touches the world outside: files, git, the terminal and the editor.

pub(crate) mod cli;
mod config;
mod error;
mod files;
#[cfg(test)]
mod generated;
mod git;
mod progress;
mod project;
mod report;
mod server;
mod snapshot;
