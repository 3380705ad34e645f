//! Reading, writing and naming files.

mod bounds;
mod paths;
mod read;
mod write;

pub(crate) use bounds::{Bounds, link_in_working_tree};
pub(crate) use paths::{
    NAMES, absolute, current_folder, is_changelog_name, is_doubtful_name, repository_of, repository_root, shown,
    slashed,
};
pub(crate) use read::{expect_readable, file_names, format_of, read_file, read_standard_input};
pub(crate) use write::{create, replace, write_anew};
