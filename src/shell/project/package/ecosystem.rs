//! An ecosystem's manifests, as a file under `rules/manifests` describes them.

use std::ffi::OsStr;
use std::sync::{LazyLock, OnceLock};

use regex::Regex;
use serde::Deserialize;

use crate::embedded::{FILES, MANIFESTS};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ecosystem {
    /// Its manifests, which lie in the package's folder. Here and in a lookup, a step of a path may start with `*`.
    pub files: Vec<String>,
    /// Whether it tells `1.0.0-rc.1` from `1.0.0-rc1`, as Cargo and npm do and Python does not.
    #[serde(default, rename = "semver")]
    pub is_semver: bool,
    pub name: Vec<Lookup>,
    /// Each place that may declare it.
    #[serde(default)]
    pub version: Vec<Lookup>,
    /// Each place that may say that the package is not to be published.
    #[serde(default)]
    pub private: Vec<Lookup>,
}

/// Where a value is. A key has dots between its steps, and of `a|b` the first that is there counts.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lookup {
    /// From the package's folder. By default, the manifests.
    pub files: Option<Vec<String>>,
    /// Without one, the value is the whole text.
    pub key: Option<String>,
    /// It must match the value, and its first group takes the value's place.
    pattern: Option<String>,
    #[serde(skip)]
    compiled: OnceLock<Option<Regex>>,
    /// A key with which a manifest promises that the value is here.
    #[serde(rename = "if")]
    pub promised_by: Option<String>,
    /// A key of a manifest with which it does not count.
    pub unless: Option<String>,
    /// Whether the files may also lie in a folder above, and count only if the package has no version of its own.
    #[serde(default, rename = "inherited")]
    pub is_inherited: bool,
    /// A key of a manifest that may name the folder where that search starts.
    pub from: Option<String>,
}

impl Ecosystem {
    /// A test sees that each of them loads.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Ecosystem>> = LazyLock::new(|| {
            FILES.iter().filter(|file| file.folder == MANIFESTS).flat_map(|file| file.data().deserialize()).collect()
        });
        &ALL
    }

    /// Whether a file called `name` may declare a version.
    pub fn reads(&self, name: &OsStr) -> bool {
        let paths = self.version.iter().flat_map(|lookup| lookup.files.as_ref().unwrap_or(&self.files));
        paths.filter_map(|path| path.rsplit('/').next()).any(|step| is_step(step, name))
    }
}

impl Lookup {
    /// What the pattern leaves of `value`.
    pub fn narrowed<'v>(&self, value: &'v str) -> Option<&'v str> {
        let Some(pattern) = &self.pattern else { return Some(value) };
        first_group(self.compiled.get_or_init(|| Regex::new(pattern).ok()).as_ref()?, value)
    }
}

/// Or else the whole match.
pub(super) fn first_group<'t>(pattern: &Regex, text: &'t str) -> Option<&'t str> {
    pattern.captures(text).and_then(|found| found.get(1).or(found.get(0))).map(|found| found.as_str())
}

pub(super) fn is_step(step: &str, name: &OsStr) -> bool {
    step.strip_prefix('*').map_or(name == step, |end| name.to_string_lossy().ends_with(end))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ecosystem_loads_with_its_patterns() {
        for file in FILES.iter().filter(|file| file.folder == MANIFESTS) {
            let Ecosystem { name, version, private, .. } = file.data().deserialize().unwrap();
            let patterns = [name, version, private].into_iter().flatten().filter_map(|lookup| lookup.pattern);
            patterns.for_each(|pattern| _ = Regex::new(&pattern).unwrap());
        }
    }
}
