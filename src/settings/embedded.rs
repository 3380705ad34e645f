//! The rules and presets that ship in the binary.

use std::sync::LazyLock;

use crate::data::tokens::{Placed, Token};
use crate::data::{Data, Result};
use crate::rule::Definition;

struct Embedded {
    folder: &'static str,
    name: &'static str,
    text: &'static str,
    tokens: &'static [Placed],
    strings: &'static str,
}

static FILES: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
const PRESETS: &str = "presets";

impl Embedded {
    fn data(&self) -> Data {
        Data::built_in(format!("rules/{}/{}.toml", self.folder, self.name), self.text, self.tokens, self.strings)
    }
}

pub(super) fn rules() -> Result<&'static [Definition]> {
    static RULES: LazyLock<Result<Vec<Definition>>> = LazyLock::new(|| {
        let files = FILES.iter().filter(|file| file.folder != PRESETS);
        files.map(|file| Definition::read(file.data(), file.folder, Some(file.name))).collect()
    });
    RULES.as_deref().map_err(Clone::clone)
}

pub(crate) fn preset_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter(|file| file.folder == PRESETS).map(|file| file.name)
}

pub(super) fn preset(name: &str) -> Option<Data> {
    FILES.iter().find(|file| file.folder == PRESETS && file.name == name).map(Embedded::data)
}
