//! One loaded configuration.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::changes::Changes;
use super::globs::Globs;
use super::{read_toml, words};
use crate::data::{Data, TomlFile};
use crate::failure::Failure;
use crate::paths::absolute;
use crate::rule::Definition;
use crate::settings::{CUSTOM_GROUP, Catalogue, Flags, LAYER_KEYS, Settings};
use crate::spelling::Lexicon;

const KEYS: [&str; 6] = ["include", "exclude", "rule-folders", "rule", "override", "changes"];

pub(crate) struct Config {
    /// The folder that its paths start from.
    pub root: PathBuf,
    pub catalogue: Catalogue,
    data: Data,
    flags: Flags,
    include: Globs,
    exclude: Globs,
    overrides: Vec<(Globs, Data)>,
    changes: Changes,
    /// By the overrides that apply.
    settings: Mutex<FxHashMap<Vec<usize>, Arc<Settings>>>,
}

impl Config {
    pub(super) fn load(root: PathBuf, data: Data, flags: &Flags) -> Result<Self, Failure> {
        data.expect_keys(&[LAYER_KEYS.as_slice(), &KEYS].concat())?;
        let overrides = data.each("override", |table| {
            table.expect_keys(&[LAYER_KEYS.as_slice(), &["paths"]].concat())?.require("paths")?;
            Ok((Globs::read(table, "paths")?, table.clone()))
        })?;
        let config = Self {
            catalogue: Catalogue::new(Some(&data), rule_files(&root, &data)?)?,
            include: Globs::read(&data, "include")?,
            exclude: Globs::read(&data, "exclude")?,
            changes: data.optional("changes", Changes::read)?.unwrap_or_default(),
            flags: flags.clone(),
            settings: Mutex::default(),
            root,
            data,
            overrides,
        };
        // A mistake shows now, and not when some file first meets its override.
        config.settings_with(Vec::new())?;
        (0..config.overrides.len()).try_for_each(|index| config.settings_with(vec![index]).map(drop))?;
        Ok(config)
    }

    pub fn includes(&self, file: &Path) -> bool {
        self.matches(&self.include, file)
    }

    pub fn excludes(&self, file: &Path) -> bool {
        self.matches(&self.exclude, file)
    }

    /// Whether `file` holds one entry that a tool will later move into the changelog.
    pub fn is_fragment(&self, file: &Path) -> bool {
        // Those tools keep a README and a placeholder beside the fragments.
        let name = || file.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        self.matches(&self.changes.fragments, file) && !["readme", "."].iter().any(|start| name().starts_with(start))
    }

    /// Whether a change to `file` needs no entry.
    pub fn exempts_path(&self, file: &Path) -> bool {
        self.matches(&self.changes.exempt_paths, file)
    }

    /// Whether a pull request by `author`, or with one of `labels`, needs no entry.
    pub fn exempts_request(&self, author: Option<&str>, labels: &[String]) -> bool {
        self.changes.exempts(author, labels)
    }

    pub fn settings_for(&self, file: &Path) -> Result<Arc<Settings>, Failure> {
        self.settings_with(
            (0..self.overrides.len()).filter(|&index| self.matches(&self.overrides[index].0, file)).collect(),
        )
    }

    /// The settings of a file that no override matches.
    pub fn settings(&self) -> Result<Arc<Settings>, Failure> {
        self.settings_with(Vec::new())
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &TomlFile> {
        let own_rules = self.catalogue.rules().filter(|rule| !rule.is_built_in());
        own_rules.map(|rule| &rule.data).chain([&self.data]).map(|data| &*data.file)
    }

    fn matches(&self, globs: &Globs, file: &Path) -> bool {
        !globs.is_empty() && globs.matches(absolute(file).strip_prefix(&self.root).unwrap_or(file))
    }

    fn settings_with(&self, overrides: Vec<usize>) -> Result<Arc<Settings>, Failure> {
        let mut cache = self.settings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(settings) = cache.get(&overrides) {
            return Ok(Arc::clone(settings));
        }
        let layers: Vec<_> =
            std::iter::once(&self.data).chain(overrides.iter().map(|&index| &self.overrides[index].1)).collect();
        let mut lexicon = Lexicon::default();
        if let Some(path) = words::typos_config(&self.root) {
            words::allow_from_typos(&path, &mut lexicon)?;
        }
        for spelling in layers.iter().filter_map(|layer| layer.get("spelling")) {
            words::learn_sources(&self.root, spelling, &mut lexicon)?;
        }
        let settings = Arc::new(Settings::build(&self.catalogue, &layers, &self.flags, lexicon)?);
        cache.insert(overrides, Arc::clone(&settings));
        Ok(settings)
    }
}

/// The rules in the folders that `rule-folders` names.
fn rule_files(root: &Path, config: &Data) -> Result<Vec<Definition>, Failure> {
    let mut rules = Vec::new();
    for name in config.each("rule-folders", Ok)? {
        let listing =
            fs::read_dir(root.join(name.text()?)).and_then(|folder| folder.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> =
            listing.map_err(|error| name.error(format!("cannot read this folder: {error}")))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml") && path.is_file());
        paths.sort();
        for path in paths {
            rules.push(Definition::read(
                read_toml(&path)?,
                CUSTOM_GROUP,
                path.file_stem().and_then(|stem| stem.to_str()),
            )?);
        }
    }
    Ok(rules)
}
