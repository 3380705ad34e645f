//! Reads the names and the versions that a package's manifests declare.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::ecosystem::{Ecosystem, Lookup, first_group, is_step};
use crate::facts::DeclaredVersion;
use crate::fragment::{ToolConfig, parse_config};
use crate::settings::Pattern;
use crate::shell::config::keys::ManifestKeys;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute, shown};
use crate::shell::snapshot::Snapshot;
use crate::text::alphanumerics;

/// Those of the package in `folder`.
#[derive(Clone, Copy)]
pub(crate) struct Manifests<'m> {
    snapshot: &'m Snapshot,
    folder: &'m Path,
    is_before_change: bool,
}

/// What the manifests of one ecosystem say.
struct Declaration {
    versions: Vec<DeclaredVersion>,
    is_private: bool,
}

impl<'m> Manifests<'m> {
    pub fn new(snapshot: &'m Snapshot, folder: &'m Path) -> Self {
        Self { snapshot, folder, is_before_change: false }
    }

    pub fn before_change(self) -> Self {
        Self { is_before_change: true, ..self }
    }

    pub fn exist(self) -> bool {
        self.by_ecosystem().next().is_some()
    }

    /// What they call the package. One that cannot be read gives no name.
    pub fn names(self) -> Vec<String> {
        self.by_ecosystem().flat_map(|(ecosystem, manifests)| self.names_in(ecosystem, &manifests)).collect()
    }

    /// That of the `configured` file, or else those of the manifests. A private manifest beside a public one only serves
    /// the project's tools, and is left out.
    pub fn versions(self, configured: Option<&ManifestKeys>) -> Result<Vec<DeclaredVersion>, RunError> {
        if let Some(ManifestKeys { path, pattern: Pattern(pattern) }) = configured {
            let path = &self.folder.join(path);
            let missing =
                || RunError::in_file(path, format_args!("the configured pattern `{pattern}` finds no version in it"));
            let text = self.text(path, &Bounds::of(self.folder))?;
            return Ok(Vec::from_iter(declared(path, first_group(pattern, &text).ok_or_else(missing)?, false)));
        }
        let all = self.by_ecosystem().filter_map(|(ecosystem, manifests)| self.read(ecosystem, &manifests).transpose());
        let all = all.collect::<Result<Vec<_>, _>>()?;
        let are_all_private = all.iter().all(|it| it.is_private);
        Ok(all.into_iter().filter(|it| are_all_private || !it.is_private).flat_map(|it| it.versions).collect())
    }

    fn by_ecosystem(self) -> impl Iterator<Item = (&'static Ecosystem, Vec<PathBuf>)> {
        let names = self.names_under(self.folder);
        Ecosystem::all().iter().filter_map(move |ecosystem| {
            let own = ecosystem.files.iter().flat_map(|step| names.iter().filter(|name| is_step(step, name)));
            let manifests: Vec<_> =
                own.map(|name| self.folder.join(name)).filter(|it| self.snapshot.is_file(it)).collect();
            (!manifests.is_empty()).then_some((ecosystem, manifests))
        })
    }

    fn names_in(self, ecosystem: &Ecosystem, manifests: &[PathBuf]) -> Vec<String> {
        let found = ecosystem.name.iter().flat_map(|lookup| self.look_up(lookup, self.folder, manifests));
        found.flatten().map(|(_, name)| name).collect()
    }

    /// Nothing if the files only configure tools, and declare neither a name nor a version.
    fn read(self, ecosystem: &Ecosystem, manifests: &[PathBuf]) -> Result<Option<Declaration>, RunError> {
        let names = self.names_in(ecosystem, manifests);
        let is_own = |path: &PathBuf| {
            let inner = alphanumerics(&path.strip_prefix(self.folder).unwrap_or(path).to_string_lossy());
            manifests.contains(path) || names.iter().any(|name| inner.contains(&alphanumerics(name)))
        };
        let mut versions = Vec::new();
        for lookup in &ecosystem.version {
            if !lookup.is_inherited || versions.is_empty() {
                let mut found = self.candidates(lookup, manifests)?;
                // A source file may be that of a bundled library. Among several versions, it takes the package's name.
                if !versions.is_empty() || found.iter().any(|(path, _)| is_own(path)) {
                    found.retain(|(path, _)| is_own(path));
                }
                found.dedup_by(|next, kept| next.1 == kept.1);
                if let [(path, version)] = &found[..] {
                    versions.extend(declared(path, version, ecosystem.is_semver).filter(|it| it.parsed().is_some()));
                }
            }
        }
        let is_private =
            ecosystem.private.iter().flat_map(|it| self.look_up(it, self.folder, manifests)).any(|it| !it.is_empty());
        Ok((!names.is_empty() || !versions.is_empty()).then_some(Declaration { versions, is_private }))
    }

    /// The values of a lookup for the version, as far as its conditions hold.
    fn candidates(self, lookup: &Lookup, manifests: &[PathBuf]) -> Result<Vec<(PathBuf, String)>, RunError> {
        let own_value = |key: &Option<String>| {
            let key = key.as_ref()?;
            manifests.iter().find_map(|path| Some((path, self.value(path, Some(key)).ok()??)))
        };
        let promise = own_value(&lookup.promised_by);
        if own_value(&lookup.unless).is_some() || promise.is_some() != lookup.promised_by.is_some() {
            return Ok(Vec::new());
        }
        if !lookup.is_inherited {
            return self.look_up(lookup, self.folder, manifests);
        }
        let named = own_value(&lookup.from).map(|(_, folder)| folder);
        let start = absolute(&self.folder.join(named.as_deref().unwrap_or(".")));
        // A workspace may lie above the repository, but a member cannot send the search anywhere.
        let bounds = if named.is_some() { Bounds::of(self.folder) } else { Bounds::OwnTree };
        for folder in start.ancestors() {
            let above = manifests.iter().filter_map(|path| Some(folder.join(path.file_name()?)));
            let above: Vec<_> = above.filter(|path| self.snapshot.is_file(path) && !bounds.refuses(path)).collect();
            let found = self.look_up(lookup, folder, &above)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        promise.map_or(Ok(Vec::new()), |(path, _)| {
            Err(RunError::in_file(path, "no workspace gives this package a version"))
        })
    }

    /// Each of the lookup's files in `folder` that has the value, with that value.
    fn look_up(
        self,
        lookup: &Lookup,
        folder: &Path,
        manifests: &[PathBuf],
    ) -> Result<Vec<(PathBuf, String)>, RunError> {
        let listed = lookup.files.as_ref().map(|files| files.iter().flat_map(|it| self.files(folder, it)).collect());
        let mut found = Vec::new();
        for path in listed.unwrap_or_else(|| manifests.to_vec()) {
            let value = self.value(&path, lookup.key.as_deref());
            // A source file that cannot be read is not for a check of the changelog to report.
            let value = if manifests.contains(&path) { value? } else { value.unwrap_or_default() };
            found.extend(value.and_then(|value| Some((path, lookup.narrowed(&value)?.trim().to_owned()))));
        }
        Ok(found)
    }

    /// That of `key`, or the whole text. A list or a table is written as JSON.
    fn value(self, path: &Path, key: Option<&str>) -> Result<Option<String>, RunError> {
        let text = self.text(path, &Bounds::OwnTree)?;
        let Some(key) = key else { return Ok(Some(text)) };
        let mut config = ToolConfig::default();
        let broken = |cause| RunError::in_file(path, format_args!("this manifest is broken: {cause}"));
        config.add(parse_config(&path.to_string_lossy(), &text).map_err(broken)?, "");
        match config.find(key).first() {
            Some(Value::Number(_)) => Err(broken(format!("`{key}` is not a string; put it in quotes"))),
            value => Ok(value.map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))),
        }
    }

    fn text(self, path: &Path, bounds: &Bounds) -> Result<String, RunError> {
        let revisions = self.snapshot.revisions.as_ref().filter(|_| self.is_before_change);
        let changed =
            revisions.and_then(|it| it.repository.locate(path).filter(|place| it.changed.contains_key(place)));
        let text = match revisions.zip(changed) {
            Some((revisions, place)) => revisions.bases(&place, "")?.swap_remove(0),
            None => self.snapshot.read(path, bounds)?.text,
        };
        // So that `$` matches at the end of a line, however the file was saved.
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    /// Those that `glob` leads to from `folder`.
    fn files(self, folder: &Path, glob: &str) -> Vec<PathBuf> {
        let mut paths = vec![folder.to_owned()];
        for step in glob.split('/') {
            let matching = |folder: &PathBuf| {
                let names = if step.starts_with('*') { self.names_under(folder) } else { vec![step.into()] };
                Vec::from_iter(names.iter().filter(|name| is_step(step, name)).map(|name| folder.join(name)))
            };
            paths = paths.iter().flat_map(matching).collect();
        }
        paths.retain(|path| self.snapshot.is_file(path));
        paths
    }

    fn names_under(self, folder: &Path) -> Vec<OsString> {
        self.snapshot.names(&absolute(folder), &Bounds::OwnTree).unwrap_or_default()
    }
}

fn declared(path: &Path, version: &str, is_semver: bool) -> Option<DeclaredVersion> {
    // Tools that take the version from a tag leave this in its place.
    let version = Some(version.trim()).filter(|version| version.split(['-', '+']).next() != Some("0.0.0"))?;
    Some(DeclaredVersion { file: shown(path), version: version.to_owned(), is_semver })
}
