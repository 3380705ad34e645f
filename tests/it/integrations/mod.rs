//! The hooks and the action.

#[cfg(unix)]
mod action;
mod address;
mod hooks;
