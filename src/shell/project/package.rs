//! The package that a changelog belongs to, and the name and the version that its manifest declares.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::facts::{DeclaredVersion, Package};
use crate::fragment::parse_config;
use crate::shell::config::read_toml;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute, shown, slashed};
use crate::shell::snapshot::Snapshot;
use crate::text::toml::TomlValue;

/// A changelog in or under one of these is that of the folder above.
const SIDE_FOLDERS: [&str; 8] =
    ["doc", "docs", ".github", "changelog", "changelogs", "changes", "releases", "release-notes"];

const MANIFESTS: [&str; 4] = ["package.json", "Cargo.toml", "pyproject.toml", "go.mod"];

/// The folder of the package that `changelog` belongs to. `exists` tells whether the project has a file.
pub(super) fn package_folder(changelog: &Path, exists: impl Fn(&Path) -> bool) -> PathBuf {
    let folder = changelog.parent().unwrap_or(changelog);
    // A package may be called `docs` too.
    if folder.components().count() > 1 && MANIFESTS.iter().any(|name| exists(&folder.join(name))) {
        return folder.to_owned();
    }
    folder.iter().take_while(|step| !is_side_folder(step)).collect()
}

/// The same for the changelog at `place` under `root`.
pub(super) fn folder_of(snapshot: &Snapshot, root: &Path, place: &Path) -> PathBuf {
    package_folder(place, |file| snapshot.is_file(&root.join(file)))
}

pub(super) fn package_in(snapshot: &Snapshot, root: &Path, folder: &Path) -> Package {
    Package { folder: slashed(folder), names: package_names(snapshot, &root.join(folder)) }
}

pub(super) fn is_side_folder(name: &OsStr) -> bool {
    SIDE_FOLDERS.iter().any(|side| name.eq_ignore_ascii_case(side))
}

/// Gives nothing for a file that only configures tools.
type Reader = fn(&Snapshot, &Path) -> Result<Option<Manifest>, RunError>;

const READERS: [(&str, Reader); 3] = [("Cargo.toml", cargo), ("pyproject.toml", python), ("package.json", npm)];

/// Where the root of a Cargo workspace has the version that its members inherit.
const SHARED_VERSION: [&str; 3] = ["workspace", "package", "version"];

pub(crate) struct Manifest {
    path: PathBuf,
    name: Option<String>,
    /// Absent if a build tool works it out.
    version: Option<String>,
    /// Whether it may not be published.
    is_private: bool,
}

impl Manifest {
    /// The manifests in `folder`. A private one beside a public one only serves the project's tools, and is left out.
    pub fn all_in(snapshot: &Snapshot, folder: &Path) -> Result<Vec<Self>, RunError> {
        let mut manifests = read_each(snapshot, folder).collect::<Result<Vec<_>, _>>()?;
        if manifests.iter().any(|manifest| !manifest.is_private) {
            manifests.retain(|manifest| !manifest.is_private);
        }
        Ok(manifests)
    }

    /// Any file that `folder` leads to by `path`, whose version is what the first group of `pattern` matches, or else
    /// the whole of it.
    pub fn matching(snapshot: &Snapshot, folder: &Path, path: &Path, pattern: &Regex) -> Result<Self, RunError> {
        let path = &folder.join(path);
        // So that `$` matches at the end of a line, however the file was saved.
        let text = snapshot.read(path, &Bounds::of(folder))?.text.replace("\r\n", "\n").replace('\r', "\n");
        let version = pattern.captures(&text).and_then(|found| found.get(1).or(found.get(0)));
        let version = version.ok_or_else(|| {
            RunError::in_file(path, format_args!("the configured pattern `{pattern}` finds no version in it"))
        })?;
        Ok(Self::new(path, None, Some(version.as_str()), false))
    }

    pub fn declared(self) -> Option<DeclaredVersion> {
        let is_semver = self.path.ends_with("Cargo.toml") || self.path.ends_with("package.json");
        Some(DeclaredVersion { file: shown(&self.path), version: self.version?, is_semver })
    }

    fn new(path: &Path, name: Option<&str>, version: Option<&str>, is_private: bool) -> Self {
        // Tools that take the version from a tag leave this in its place.
        let version = version.map(str::trim).filter(|version| version.split(['-', '+']).next() != Some("0.0.0"));
        Self { path: path.to_owned(), name: name.map(str::to_owned), version: version.map(str::to_owned), is_private }
    }
}

/// What the manifests in `folder` call its package. One that cannot be read gives no name.
pub(crate) fn package_names(snapshot: &Snapshot, folder: &Path) -> Vec<String> {
    read_each(snapshot, folder).filter_map(|manifest| manifest.ok()?.name).collect()
}

fn read_each(snapshot: &Snapshot, folder: &Path) -> impl Iterator<Item = Result<Manifest, RunError>> {
    READERS.iter().filter_map(|(name, read)| {
        let path = folder.join(name);
        snapshot.is_file(&path).then(|| read(snapshot, &path).transpose())?
    })
}

fn cargo(snapshot: &Snapshot, path: &Path) -> Result<Option<Manifest>, RunError> {
    let file = read_toml(snapshot, path, &Bounds::OwnTree)?;
    let Some(package) = file.get("package") else {
        file.get("workspace").ok_or_else(|| RunError::in_file(path, "it has neither [package] nor [workspace]"))?;
        return Ok(Some(Manifest::new(path, None, text_at(&file, &SHARED_VERSION)?, false)));
    };
    let root;
    let version = match package.get("version") {
        Some(inherited) if inherited.get("workspace").is_some() => {
            root = workspace_root(snapshot, path, text_at(package, &["workspace"])?)?.unwrap_or_else(TomlValue::empty);
            let missing = || inherited.error("no workspace gives this package a version in [workspace.package]");
            Some(text_at(&root, &SHARED_VERSION)?.ok_or_else(missing)?)
        }
        _ => text_at(package, &["version"])?,
    };
    let is_private = package.get("publish").is_some_and(|publish| publish.bool().is_ok_and(|allowed| !allowed));
    Ok(Some(Manifest::new(path, text_at(package, &["name"])?, version, is_private)))
}

/// The manifest in the folder that the member names, or else the nearest that has a workspace.
fn workspace_root(snapshot: &Snapshot, member: &Path, named: Option<&str>) -> Result<Option<TomlValue>, RunError> {
    // The workspace may lie above the repository, but the member cannot send the search anywhere.
    let bounds = if named.is_some() { Bounds::of(member.parent().unwrap_or(member)) } else { Bounds::OwnTree };
    let start = absolute(&member.with_file_name(named.unwrap_or(".")));
    for path in start.ancestors().map(|folder| folder.join("Cargo.toml")).filter(|path| snapshot.is_file(path)) {
        let file = read_toml(snapshot, &path, &bounds)?;
        if file.get("workspace").is_some() {
            return Ok(Some(file));
        }
    }
    Ok(None)
}

fn python(snapshot: &Snapshot, path: &Path) -> Result<Option<Manifest>, RunError> {
    let file = read_toml(snapshot, path, &Bounds::OwnTree)?;
    let declared =
        |key| Ok::<_, RunError>(text_at(&file, &["project", key])?.or(text_at(&file, &["tool", "poetry", key])?));
    let (name, version) = (declared("name")?, declared("version")?);
    // Headings and tags leave out an epoch, as in `1!2.0`.
    let version = version.and_then(|version| version.rsplit('!').next());
    Ok(name.or(version).map(|_| Manifest::new(path, name, version, false)))
}

fn npm(snapshot: &Snapshot, path: &Path) -> Result<Option<Manifest>, RunError> {
    let file = parse_config("package.json", &snapshot.read(path, &Bounds::OwnTree)?.text)
        .map_err(|error| RunError::in_file(path, format_args!("it is not valid JSON: {error}")))?;
    let (name, version) = (file["name"].as_str(), file["version"].as_str());
    if version.is_none() && !file["version"].is_null() {
        return Err(RunError::in_file(path, "its version is not a string; put it in quotes"));
    }
    Ok(name.or(version).map(|_| Manifest::new(path, name, version, file["private"] == true)))
}

/// A value of another type is an error, so that `version = 1.2` does not pass for a dynamic version.
fn text_at<'t>(table: &'t TomlValue, keys: &[&str]) -> Result<Option<&'t str>, RunError> {
    Ok(keys.iter().try_fold(table, |table, key| table.get(key)).map(TomlValue::text).transpose()?)
}
