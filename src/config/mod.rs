//! Finds and loads configuration files, and the files that they name.

mod changes;
mod globs;
mod names;
mod project;
mod words;

pub(crate) use names::{NAMES, is_changelog_name};
pub(crate) use project::Config;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::data::{Data, TomlFile};
use crate::failure::Failure;
use crate::input::read_file;
use crate::paths::{absolute, shown};
use crate::settings::Flags;
use crate::source::Source;

pub(crate) const FILE_NAME: &str = "changelint.toml";
pub(crate) const FILE_NAMES: [&str; 3] = [FILE_NAME, ".changelint.toml", "pyproject.toml"];

/// The configurations of one run, each loaded once.
pub(crate) struct Configs {
    flags: Flags,
    /// From `--config`, which applies to every file.
    explicit: Option<Arc<Config>>,
    by_folder: FxHashMap<PathBuf, Arc<Config>>,
    /// For the files that have no configuration, by their `typos` configuration.
    defaults: FxHashMap<Option<PathBuf>, Arc<Config>>,
}

impl Configs {
    pub fn new(explicit: Option<&Path>, flags: Flags) -> Result<Self, Failure> {
        let mut configs =
            Self { flags, explicit: None, by_folder: FxHashMap::default(), defaults: FxHashMap::default() };
        if let Some(path) = explicit {
            let data = read_config(path)?.ok_or_else(|| Failure::in_file(path, "it has no [tool.changelint] table"))?;
            let root = absolute(path).parent().map(Path::to_owned).unwrap_or_default();
            configs.explicit = Some(Arc::new(Config::load(root, data, &configs.flags)?));
        }
        Ok(configs)
    }

    /// The nearest configuration above `file`, which need not exist.
    pub fn for_file(&mut self, file: &Path) -> Result<Arc<Config>, Failure> {
        let file = absolute(file);
        self.for_folder(file.parent().unwrap_or(&file))
    }

    pub fn for_folder(&mut self, folder: &Path) -> Result<Arc<Config>, Failure> {
        let folder = absolute(folder);
        if let Some(config) = self.explicit.as_ref().or(self.by_folder.get(&folder)) {
            return Ok(Arc::clone(config));
        }
        let config = match nearest(&folder)? {
            Some((root, _)) if root != folder => self.for_folder(&root)?,
            Some((root, data)) => Arc::new(Config::load(root, data, &self.flags)?),
            None => self.default_for(&folder)?,
        };
        self.by_folder.insert(folder, Arc::clone(&config));
        Ok(config)
    }

    /// The configurations and rule files that have been read, some of them more than once.
    pub fn files(&self) -> impl Iterator<Item = &TomlFile> {
        self.explicit.iter().chain(self.by_folder.values()).flat_map(|config| config.files())
    }

    fn default_for(&mut self, folder: &Path) -> Result<Arc<Config>, Failure> {
        let typos = words::typos_config(folder);
        if let Some(config) = self.defaults.get(&typos) {
            return Ok(Arc::clone(config));
        }
        let config = Arc::new(Config::load(folder.to_owned(), Data::empty(), &self.flags)?);
        self.defaults.insert(typos, Arc::clone(&config));
        Ok(config)
    }
}

/// The nearest folder, from `folder` up, that has a configuration, and that configuration.
pub(crate) fn nearest(folder: &Path) -> Result<Option<(PathBuf, Data)>, Failure> {
    for root in folder.ancestors() {
        for path in FILE_NAMES.iter().map(|name| root.join(name)).filter(|path| path.is_file()) {
            if let Some(data) = read_config(&path)? {
                return Ok(Some((root.to_owned(), data)));
            }
        }
    }
    Ok(None)
}

fn read_config(path: &Path) -> Result<Option<Data>, Failure> {
    let source = read_file(path)?;
    if !path.ends_with("pyproject.toml") {
        return parse_toml(path, &source).map(Some);
    }
    // A fault in a file that does not concern changelint is not for it to report.
    if !source.text.contains("changelint") {
        return Ok(None);
    }
    Ok(parse_toml(path, &source)?.get("tool").and_then(|tool| tool.get("changelint")).cloned())
}

/// Reads a TOML file of the user's, in any encoding.
pub(crate) fn read_toml(path: &Path) -> Result<Data, Failure> {
    parse_toml(path, &read_file(path)?)
}

fn parse_toml(path: &Path, source: &Source) -> Result<Data, Failure> {
    Ok(Data::parse(shown(path), &source.text, source.encoding)?)
}
