//! Tests that the files which are generated from the code are fresh. `UPDATE_DOCS=1 cargo test` rewrites them.

mod fresh;
mod pages;
mod rule_schema;
mod schemas;
mod snapshots;
