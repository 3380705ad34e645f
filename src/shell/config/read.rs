//! Finds and reads TOML files.

use std::path::Path;

use crate::shell::error::RunError;
use crate::shell::files::{Bounds, shown};
use crate::shell::snapshot::Snapshot;
use crate::text::Source;
use crate::text::toml::TomlValue;

pub(crate) const FILE_NAME: &str = "changelint.toml";
pub(crate) const FILE_NAMES: [&str; 3] = [FILE_NAME, ".changelint.toml", "pyproject.toml"];

/// The configuration in `folder` itself.
pub(crate) fn config_in(snapshot: &Snapshot, folder: &Path) -> Result<Option<TomlValue>, RunError> {
    let paths = FILE_NAMES.iter().map(|name| folder.join(name)).filter(|path| snapshot.is_file(path));
    paths.filter_map(|path| read_config(snapshot, &path, &Bounds::OwnTree).transpose()).next().transpose()
}

pub(super) fn read_config(snapshot: &Snapshot, path: &Path, bounds: &Bounds) -> Result<Option<TomlValue>, RunError> {
    let source = snapshot.read(path, bounds)?;
    if !path.ends_with("pyproject.toml") {
        return parse_toml(path, &source).map(Some);
    }
    // A fault in a file that does not concern changelint is not for it to report.
    if !source.text.contains("changelint") {
        return Ok(None);
    }
    Ok(parse_toml(path, &source)?.get("tool").and_then(|tool| tool.get("changelint")).cloned())
}

pub(crate) fn read_toml(snapshot: &Snapshot, path: &Path, bounds: &Bounds) -> Result<TomlValue, RunError> {
    parse_toml(path, &snapshot.read(path, bounds)?)
}

fn parse_toml(path: &Path, source: &Source) -> Result<TomlValue, RunError> {
    Ok(TomlValue::parse(shown(path), &source.text)?)
}
