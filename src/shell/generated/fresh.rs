//! Compares generated files with those in the repository.

use std::path::Path;
use std::{env, fs};

/// `files` are paths from the repository's root, each with the text that it must have.
pub(super) fn assert_fresh(files: impl IntoIterator<Item = (String, String)>) {
    let mut stale = Vec::new();
    for (name, expected) in files {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&name);
        if fs::read_to_string(&path).is_ok_and(|actual| actual == expected) {
            continue;
        }
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, expected).unwrap();
        } else {
            stale.push(name);
        }
    }
    assert!(stale.is_empty(), "run `UPDATE_DOCS=1 cargo test --lib`, and review the changes to {stale:?}");
}
