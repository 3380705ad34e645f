//! Which configuration applies to a file.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::project::ProjectConfig;
use super::read::{FILE_NAME, FILE_NAMES, config_in, read_config};
use super::words;
use crate::settings::CliOverrides;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute, current_folder, link_in_working_tree};
use crate::shell::snapshot::Snapshot;
use crate::text::toml::TomlValue;

/// The configurations of one run, each read once.
#[derive(Default)]
pub(crate) struct ConfigCache {
    pub snapshot: Arc<Snapshot>,
    flags: CliOverrides,
    /// From `--config`, which applies to every file.
    explicit: Option<Arc<ProjectConfig>>,
    explicit_path: Option<PathBuf>,
    /// The one in each folder or above it, if there is any.
    nearest: RefCell<FxHashMap<PathBuf, Option<Arc<ProjectConfig>>>>,
    by_folder: RefCell<FxHashMap<PathBuf, Arc<ProjectConfig>>>,
    /// For the files that have no configuration, by their `typos` configuration.
    defaults: RefCell<FxHashMap<Option<PathBuf>, Arc<ProjectConfig>>>,
}

impl ConfigCache {
    pub fn new(snapshot: Snapshot, explicit: Option<&Path>, flags: CliOverrides) -> Result<Self, RunError> {
        let mut configs = Self {
            snapshot: Arc::new(snapshot),
            flags,
            explicit_path: explicit.map(Path::to_owned),
            ..Self::default()
        };
        if let Some(path) = explicit {
            let bounds = if link_in_working_tree(path).is_some() { Bounds::OwnTree } else { Bounds::Anywhere };
            let data = read_config(&configs.snapshot, path, &bounds)?
                .ok_or_else(|| RunError::in_file(path, "it has no [tool.changelint] table"))?;
            configs.explicit = Some(configs.load(absolute(path).parent().unwrap_or(path), data)?);
        }
        Ok(configs)
    }

    /// As if `text` were the configuration in the current folder, and no other existed.
    pub fn of_text(text: &str) -> Result<Self, RunError> {
        let configs = Self::default();
        Ok(Self { explicit: Some(configs.load(&current_folder(), TomlValue::parse(FILE_NAME, text)?)?), ..configs })
    }

    /// The nearest configuration above `file`, which need not exist.
    pub fn for_file(&self, file: &Path) -> Result<Arc<ProjectConfig>, RunError> {
        let file = absolute(file);
        self.for_folder(file.parent().unwrap_or(&file))
    }

    pub fn for_folder(&self, folder: &Path) -> Result<Arc<ProjectConfig>, RunError> {
        let folder = absolute(folder);
        if let Some(config) = self.explicit.as_ref().or(self.by_folder.borrow().get(&folder)) {
            return Ok(Arc::clone(config));
        }
        let config = self.nearest(&folder)?.map_or_else(|| self.default_for(&folder), Ok)?;
        self.by_folder.borrow_mut().insert(folder, Arc::clone(&config));
        Ok(config)
    }

    /// The configuration in the absolute `folder` or above it, whatever `--config` says.
    pub fn nearest(&self, folder: &Path) -> Result<Option<Arc<ProjectConfig>>, RunError> {
        if let Some(known) = self.nearest.borrow().get(folder) {
            return Ok(known.clone());
        }
        let config = match (config_in(&self.snapshot, folder)?, folder.parent()) {
            (Some(data), _) => Some(self.load(folder, data)?),
            (None, Some(parent)) => self.nearest(parent)?,
            (None, None) => None,
        };
        self.nearest.borrow_mut().insert(folder.to_owned(), config.clone());
        Ok(config)
    }

    /// The files that a loaded configuration or its words may have come from.
    pub fn files(&self) -> Vec<PathBuf> {
        let loaded = self.loaded();
        let own = loaded.iter().flat_map(|config| FILE_NAMES.map(|name| config.root.join(name)));
        let typos = loaded.iter().filter_map(|config| words::typos_config(&self.snapshot, &config.root));
        own.chain(typos).chain(self.explicit_path.clone()).collect()
    }

    /// The folders of the loaded rules, and their files.
    pub fn rule_paths(&self) -> Vec<PathBuf> {
        self.loaded().iter().flat_map(|config| config.rule_paths.clone()).collect()
    }

    fn loaded(&self) -> Vec<Arc<ProjectConfig>> {
        let (nearest, defaults) = (self.nearest.borrow(), self.defaults.borrow());
        let own = nearest.iter().filter_map(|(folder, config)| config.as_ref().filter(|config| config.root == *folder));
        self.explicit.iter().chain(own).chain(defaults.values()).cloned().collect()
    }

    fn default_for(&self, folder: &Path) -> Result<Arc<ProjectConfig>, RunError> {
        let typos = words::typos_config(&self.snapshot, folder);
        if let Some(config) = self.defaults.borrow().get(&typos) {
            return Ok(Arc::clone(config));
        }
        let config = self.load(folder, TomlValue::empty())?;
        self.defaults.borrow_mut().insert(typos, Arc::clone(&config));
        Ok(config)
    }

    fn load(&self, root: &Path, data: TomlValue) -> Result<Arc<ProjectConfig>, RunError> {
        ProjectConfig::load(&self.snapshot, root.to_owned(), data, &self.flags).map(Arc::new)
    }
}
