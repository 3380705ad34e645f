//! The rules, presets and fragment systems that ship in the binary.

use std::sync::{Arc, LazyLock};

use crate::embedded::{Embedded, FILES};
use crate::fragment::Spec;
use crate::rule::RuleDefinition;
use crate::text::toml::{Result, TomlValue};

const PRESETS: &str = "presets";
const SYSTEMS: &str = "systems";

pub(super) fn rules() -> Result<&'static [Arc<RuleDefinition>]> {
    static RULES: LazyLock<Result<Vec<Arc<RuleDefinition>>>> = LazyLock::new(|| {
        let files = FILES.iter().filter(|file| !["", PRESETS, SYSTEMS].contains(&file.folder));
        files.map(|file| RuleDefinition::read(file.data(), file.folder, Some(file.name)).map(Arc::new)).collect()
    });
    RULES.as_deref().map_err(Clone::clone)
}

pub(crate) fn preset_names() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter(|file| file.folder == PRESETS).map(|file| file.name)
}

pub(super) fn preset(name: &str) -> Option<TomlValue> {
    Embedded::find(PRESETS, name).map(Embedded::data)
}

pub(crate) fn built_in_systems() -> Result<&'static [Spec]> {
    static SPECS: LazyLock<Result<Vec<Spec>>> = LazyLock::new(|| {
        FILES.iter().filter(|file| file.folder == SYSTEMS).map(|file| file.data().deserialize()).collect()
    });
    SPECS.as_deref().map_err(Clone::clone)
}
