//! Decodes, lints and fixes any bytes as a changelog of each format. CONTRIBUTING.md says how to run it.

#![no_main]

mod properties;

use std::sync::LazyLock;

use changelint::{Settings, fix, lint};

/// Presets turn on the rules that are off by default.
const PRESETS: [&str; 7] =
    ["changesets", "common-changelog", "conventional", "fastapi", "keep-a-changelog", "kubernetes", "tensorflow"];

/// For each format, the default settings and those of each preset.
static SETTINGS: LazyLock<[(Settings, [Settings; 7]); 2]> = LazyLock::new(|| {
    ["markdown", "rst"].map(|format| {
        let read = |more: &str| Settings::from_toml(&format!("format = '{format}'\n{more}")).unwrap();
        (read(""), PRESETS.map(|name| read(&format!("preset = '{name}'"))))
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = properties::decoded(bytes) else { return };
    for (default, with_preset) in &*SETTINGS {
        // The length chooses, so that a saved input is a plain changelog.
        for settings in [default, &with_preset[bytes.len() % PRESETS.len()]] {
            properties::check(&text, lint(&text, settings), |allowed| fix(&text, settings, allowed));
        }
    }
});
