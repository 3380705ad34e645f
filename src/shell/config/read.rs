//! Finds and reads TOML files.

use std::path::{Path, PathBuf};

use crate::shell::error::RunError;
use crate::shell::files::{Bounds, read_file, shown};
use crate::text::Source;
use crate::text::toml::TomlValue;

pub(crate) const FILE_NAME: &str = "changelint.toml";
pub(crate) const FILE_NAMES: [&str; 3] = [FILE_NAME, ".changelint.toml", "pyproject.toml"];

/// The nearest folder, from `folder` up, that has a configuration, and that configuration.
pub(crate) fn nearest(folder: &Path) -> Result<Option<(PathBuf, TomlValue)>, RunError> {
    for root in folder.ancestors() {
        for path in FILE_NAMES.iter().map(|name| root.join(name)).filter(|path| path.is_file()) {
            if let Some(data) = read_config(&path, &Bounds::OwnTree)? {
                return Ok(Some((root.to_owned(), data)));
            }
        }
    }
    Ok(None)
}

pub(super) fn read_config(path: &Path, bounds: &Bounds) -> Result<Option<TomlValue>, RunError> {
    let source = read_file(path, bounds)?;
    if !path.ends_with("pyproject.toml") {
        return parse_toml(path, &source).map(Some);
    }
    // A fault in a file that does not concern changelint is not for it to report.
    if !source.text.contains("changelint") {
        return Ok(None);
    }
    Ok(parse_toml(path, &source)?.get("tool").and_then(|tool| tool.get("changelint")).cloned())
}

pub(crate) fn read_toml(path: &Path, bounds: &Bounds) -> Result<TomlValue, RunError> {
    parse_toml(path, &read_file(path, bounds)?)
}

fn parse_toml(path: &Path, source: &Source) -> Result<TomlValue, RunError> {
    Ok(TomlValue::parse(shown(path), &source.text)?)
}
