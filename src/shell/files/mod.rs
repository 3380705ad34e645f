//! Reading, writing and naming files.

mod bounds;
mod names;
mod paths;
mod read;
mod write;

pub(crate) use bounds::{Bounds, link_in_working_tree};
pub(crate) use names::{NAMES, NameKind, is_changelog_name, is_release_file, precedence, version_in_name};
pub(crate) use paths::{absolute, current_folder, repository_of, repository_root, shown, slashed};
pub(crate) use read::{expect_readable, file_names, format_of, read_file, read_standard_input};
pub(crate) use write::{create, replace, write_anew};
