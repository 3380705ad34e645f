//! Which configuration applies to a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::project::ProjectConfig;
use super::read::{FILE_NAME, FILE_NAMES, nearest, read_config};
use super::words;
use crate::settings::CliOverrides;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, absolute, current_folder, link_in_working_tree};
use crate::text::toml::TomlValue;

/// The configurations of one run, each loaded once.
pub(crate) struct ConfigCache {
    flags: CliOverrides,
    /// From `--config`, which applies to every file.
    explicit: Option<Arc<ProjectConfig>>,
    explicit_path: Option<PathBuf>,
    by_folder: FxHashMap<PathBuf, Arc<ProjectConfig>>,
    /// For the files that have no configuration, by their `typos` configuration.
    defaults: FxHashMap<Option<PathBuf>, Arc<ProjectConfig>>,
}

impl ConfigCache {
    pub fn new(explicit: Option<&Path>, flags: CliOverrides) -> Result<Self, RunError> {
        let mut configs = Self {
            flags,
            explicit: None,
            explicit_path: explicit.map(Path::to_owned),
            by_folder: FxHashMap::default(),
            defaults: FxHashMap::default(),
        };
        if let Some(path) = explicit {
            let bounds = if link_in_working_tree(path).is_some() { Bounds::OwnTree } else { Bounds::Anywhere };
            let data = read_config(path, &bounds)?
                .ok_or_else(|| RunError::in_file(path, "it has no [tool.changelint] table"))?;
            let root = absolute(path).parent().map(Path::to_owned).unwrap_or_default();
            configs.explicit = Some(Arc::new(ProjectConfig::load(root, data, &configs.flags)?));
        }
        Ok(configs)
    }

    /// As if `text` were the configuration in the current folder, and no other existed.
    pub fn of_text(text: &str) -> Result<Self, RunError> {
        let configs = Self::new(None, CliOverrides::default())?;
        let data = TomlValue::parse(FILE_NAME, text)?;
        Ok(Self { explicit: Some(Arc::new(ProjectConfig::load(current_folder(), data, &configs.flags)?)), ..configs })
    }

    /// The nearest configuration above `file`, which need not exist.
    pub fn for_file(&mut self, file: &Path) -> Result<Arc<ProjectConfig>, RunError> {
        let file = absolute(file);
        self.for_folder(file.parent().unwrap_or(&file))
    }

    pub fn for_folder(&mut self, folder: &Path) -> Result<Arc<ProjectConfig>, RunError> {
        let folder = absolute(folder);
        if let Some(config) = self.explicit.as_ref().or(self.by_folder.get(&folder)) {
            return Ok(Arc::clone(config));
        }
        let config = match nearest(&folder)? {
            Some((root, _)) if root != folder => self.for_folder(&root)?,
            Some((root, data)) => Arc::new(ProjectConfig::load(root, data, &self.flags)?),
            None => self.default_for(&folder)?,
        };
        self.by_folder.insert(folder, Arc::clone(&config));
        Ok(config)
    }

    /// The files that a loaded configuration or its words may have come from.
    pub fn files(&self) -> Vec<PathBuf> {
        let own = self.loaded().flat_map(|config| FILE_NAMES.map(|name| config.root.join(name)));
        let typos = self.loaded().filter_map(|config| words::typos_config(&config.root));
        own.chain(typos).chain(self.explicit_path.clone()).collect()
    }

    /// The folders of the loaded rules, and their files.
    pub fn rule_paths(&self) -> Vec<PathBuf> {
        self.loaded().flat_map(|config| config.rule_paths.clone()).collect()
    }

    fn loaded(&self) -> impl Iterator<Item = &Arc<ProjectConfig>> {
        let own = self.by_folder.iter().filter(|(folder, config)| config.root == **folder).map(|(_, config)| config);
        self.explicit.iter().chain(own)
    }

    fn default_for(&mut self, folder: &Path) -> Result<Arc<ProjectConfig>, RunError> {
        let typos = words::typos_config(folder);
        if let Some(config) = self.defaults.get(&typos) {
            return Ok(Arc::clone(config));
        }
        let config = Arc::new(ProjectConfig::load(folder.to_owned(), TomlValue::empty(), &self.flags)?);
        self.defaults.insert(typos, Arc::clone(&config));
        Ok(config)
    }
}
