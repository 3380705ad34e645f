//! Finds and loads configuration files, and the files that they name.

mod cache;
pub(super) mod keys;
mod project;
mod read;
mod words;

pub(crate) use cache::ConfigCache;
pub(crate) use keys::PullRequest;
pub(crate) use project::{ProjectConfig, is_rule_name};
pub(crate) use read::{FILE_NAME, FILE_NAMES, config_in, read_toml};
pub(crate) use words::TYPOS_FILES;
