//! The GitHub Action's scripts, on repositories shaped as actions/checkout leaves them.

mod checkouts;
mod descriptions;
mod events;
mod forge;
mod inputs;
mod locate;
mod manifest;
mod releases;
