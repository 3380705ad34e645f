//! The commands, their flags and their configuration.

mod baseline;
mod commands;
mod completions;
mod configuration;
mod extract;
mod fix;
mod init;
mod presets;
mod settings_mistakes;
mod stored_files;
mod suppression;
