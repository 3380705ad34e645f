//! The GitHub Action's scripts, on repositories shaped as actions/checkout leaves them.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod events;
mod forge;
mod inputs;
mod locate;
mod manifest;
