//! One loaded configuration.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::keys::{Changes, ManifestKeys, OverrideKeys, ProjectKeys, PullRequest};
use super::read::read_toml;
use super::words;
use crate::fragment::Spec;
use crate::rule::RuleDefinition;
use crate::settings::{CUSTOM_GROUP, CliOverrides, Globs, Layer, RuleRegistry, Settings, warnings};
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute};
use crate::shell::snapshot::Snapshot;
use crate::spelling::AllowedWords;
use crate::text::printable;
use crate::text::toml::{TomlValue, keys_of};

pub(crate) struct ProjectConfig {
    /// The folder that its paths start from.
    pub root: PathBuf,
    pub registry: RuleRegistry,
    /// Its folders of rules, and the files in them.
    pub(super) rule_paths: Vec<PathBuf>,
    snapshot: Arc<Snapshot>,
    data: TomlValue,
    flags: CliOverrides,
    keys: ProjectKeys,
    /// Those that hold without any override.
    allowed_words: AllowedWords,
    overrides: Vec<(Globs, TomlValue)>,
    /// By the overrides that apply.
    settings: Mutex<FxHashMap<Vec<usize>, Arc<Settings>>>,
}

impl ProjectConfig {
    pub(super) fn load(
        snapshot: &Arc<Snapshot>,
        root: PathBuf,
        data: TomlValue,
        flags: &CliOverrides,
    ) -> Result<Self, RunError> {
        data.expect_keys(&[keys_of::<Layer>(), keys_of::<ProjectKeys>()].concat())?;
        let overrides = data.each("override", |table| {
            table.expect_keys(&[keys_of::<Layer>(), keys_of::<OverrideKeys>()].concat())?;
            Ok((table.pick::<OverrideKeys>()?.paths, table.clone()))
        })?;
        let (rules, rule_paths) = rule_files(snapshot, &root, &data)?;
        let config = Self {
            registry: RuleRegistry::new(Some(&data), rules)?,
            rule_paths,
            keys: data.pick()?,
            allowed_words: words::of_project(snapshot, &root, &data)?,
            snapshot: Arc::clone(snapshot),
            flags: flags.clone(),
            settings: Mutex::default(),
            root,
            data,
            overrides,
        };
        // A mistake shows now, and not when some file first meets its override.
        config.settings_with(Vec::new())?;
        (0..config.overrides.len()).try_for_each(|index| config.settings_with(vec![index]).map(drop))?;
        config.warn();
        Ok(config)
    }

    /// Standard error suits the server too, since editors keep it as a log.
    fn warn(&self) {
        let own_rules = self.registry.rules().filter(|rule| !rule.is_built_in()).map(|rule| &rule.data);
        let rule_files = own_rules.filter(|rule| !Arc::ptr_eq(&rule.file, &self.data.file));
        for warning in rule_files.chain([&self.data]).flat_map(warnings) {
            _ = writeln!(io::stderr(), "warning: {}", printable(&warning.to_string()));
        }
    }

    pub fn includes(&self, file: &Path) -> bool {
        self.matches(&self.keys.include, file)
    }

    pub fn excludes(&self, file: &Path) -> bool {
        self.matches(&self.keys.exclude, file)
    }

    /// Whether it names the fragments by patterns.
    pub fn names_fragments(&self) -> bool {
        !self.keys.changes.fragments.is_empty()
    }

    /// The fragment systems that it describes.
    pub fn systems(&self) -> &[Spec] {
        &self.keys.changes.system
    }

    pub fn note_fence(&self) -> Option<&str> {
        self.keys.changes.note_fence.as_deref()
    }

    pub fn note_heading(&self) -> Option<&str> {
        self.keys.changes.note_heading.as_deref()
    }

    /// Whether `file` is one of the fragments that it names.
    pub fn is_fragment(&self, file: &Path) -> bool {
        // Those tools keep a README and a placeholder beside the fragments.
        let name = || file.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        self.matches(&self.keys.changes.fragments, file)
            && !["readme", "."].iter().any(|start| name().starts_with(start))
    }

    /// Whether a change to `file` needs no entry.
    pub fn exempts_path(&self, file: &Path) -> bool {
        let Changes { require_paths, exempt_paths, .. } = &self.keys.changes;
        self.matches(exempt_paths, file) || !(require_paths.is_empty() || self.matches(require_paths, file))
    }

    /// A label with which a pull request needs no entry.
    pub fn exempt_label(&self) -> Option<&str> {
        self.keys.changes.exempt_labels.first().map(String::as_str)
    }

    /// Whether its author, a label or its title spares `request` an entry.
    pub fn exempts_request(&self, request: PullRequest<'_>) -> bool {
        self.keys.changes.exempts(request)
    }

    pub fn manifest(&self) -> Option<&ManifestKeys> {
        self.keys.manifest.as_ref()
    }

    pub fn settings_for(&self, file: &Path) -> Result<Arc<Settings>, RunError> {
        self.settings_with(
            (0..self.overrides.len()).filter(|&index| self.matches(&self.overrides[index].0, file)).collect(),
        )
    }

    /// The settings of a file that no override matches.
    pub fn settings(&self) -> Result<Arc<Settings>, RunError> {
        self.settings_with(Vec::new())
    }

    fn matches(&self, globs: &Globs, file: &Path) -> bool {
        !globs.is_empty() && globs.matches(absolute(file).strip_prefix(&self.root).unwrap_or(file))
    }

    fn settings_with(&self, overrides: Vec<usize>) -> Result<Arc<Settings>, RunError> {
        let mut cache = self.settings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(settings) = cache.get(&overrides) {
            return Ok(Arc::clone(settings));
        }
        let layers: Vec<_> =
            std::iter::once(&self.data).chain(overrides.iter().map(|&index| &self.overrides[index].1)).collect();
        let mut allowed_words = self.allowed_words.clone();
        for layer in layers.iter().skip(1) {
            words::learn_sources(&self.snapshot, &self.root, layer, &mut allowed_words)?;
        }
        let settings = Arc::new(Settings::build(&self.registry, &layers, &self.flags, allowed_words)?);
        cache.insert(overrides, Arc::clone(&settings));
        Ok(settings)
    }
}

/// The rules in the folders that `rule-folders` names, and the paths of both.
fn rule_files(
    snapshot: &Snapshot,
    root: &Path,
    config: &TomlValue,
) -> Result<(Vec<RuleDefinition>, Vec<PathBuf>), RunError> {
    let (mut rules, mut paths) = (Vec::new(), Vec::new());
    for name in config.each("rule-folders", Ok)? {
        let (folder, bounds) = (root.join(name.text()?), Bounds::of(root));
        let names = snapshot
            .names(&folder, &bounds)
            .map_err(|error| name.error(format!("cannot read this folder: {error}")))?;
        for path in
            names.iter().map(|name| folder.join(name)).filter(|path| is_rule_name(path) && snapshot.is_file(path))
        {
            rules.push(RuleDefinition::read(
                read_toml(snapshot, &path, &bounds)?,
                CUSTOM_GROUP,
                path.file_stem().and_then(|stem| stem.to_str()),
            )?);
            paths.push(path);
        }
        paths.push(folder);
    }
    Ok((rules, paths))
}

/// A hidden file belongs to another tool, as `.taplo.toml` and macOS's `._name.toml` do.
pub(crate) fn is_rule_name(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.extension().is_some_and(|extension| extension == "toml")
}
