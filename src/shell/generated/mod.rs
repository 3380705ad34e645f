//! Tests that the files which are generated from the code are fresh. `UPDATE_DOCS=1 cargo test` rewrites them.

mod pages;
mod schemas;

use std::path::Path;
use std::{env, fs};

use super::report::unified_diff;

/// `files` are paths from the repository's root, each with the text that it must have.
pub(super) fn assert_fresh(files: impl IntoIterator<Item = (String, String)>) {
    let mut stale = String::new();
    for (name, expected) in files {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&name);
        let actual = fs::read_to_string(&path).unwrap_or_default();
        if actual != expected && env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path, expected).unwrap();
        } else {
            stale += &unified_diff(&name, Some(&actual), &expected);
        }
    }
    assert!(stale.is_empty(), "run `UPDATE_DOCS=1 cargo test --lib`, and review these changes:\n{stale}");
}
