//! Whatever a file may hold, and however it was saved.

mod encodings;
mod fix_properties;
mod fuzz_regressions;
mod large_files;
mod limits;
#[cfg(unix)]
mod links;
mod properties;
mod safe_fixes;
