//! The TOML files under `rules/`, which `build.rs` has parsed.

use crate::text::toml::TomlValue;
use crate::text::toml::tokens::{Placed, Token};

pub(crate) struct Embedded {
    /// Empty for a file directly in `rules/`.
    pub folder: &'static str,
    pub name: &'static str,
    path: &'static str,
    text: &'static str,
    tokens: &'static [Placed],
    strings: &'static str,
}

/// The folders whose files are no rules.
pub(crate) const MANIFESTS: &str = "manifests";
pub(crate) const PRESETS: &str = "presets";
pub(crate) const SYSTEMS: &str = "systems";

pub(crate) static FILES: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

impl Embedded {
    pub fn find(folder: &str, name: &str) -> Option<&'static Self> {
        FILES.iter().find(|file| file.folder == folder && file.name == name)
    }

    /// All of it but a rule's examples, which few runs need.
    pub fn data(&self) -> TomlValue {
        TomlValue::built_in(self.path, self.text, self.tokens, self.strings)
    }
}
