//! The one changelog that a command such as `extract` or `inspect` works on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::lint::Parsed;
use crate::settings::Settings;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{self, Bounds, NAMES};
use crate::shell::project::discover;
use crate::syntax::Format;

pub(super) struct LoadedFile {
    pub path: PathBuf,
    pub text: String,
    pub format: Format,
    pub settings: Arc<Settings>,
}

impl LoadedFile {
    /// Reads the file at `path`, standard input if that is `-`, or else the project's main changelog.
    pub fn read(path: Option<&Path>, configs: &mut ConfigCache) -> Result<Self, RunError> {
        match path {
            Some(named) => Self::at(named.to_owned(), &Bounds::Anywhere, configs),
            None => Self::found(None, configs),
        }
    }

    /// Reads what a search has found, or else the project's main changelog.
    pub fn found(path: Option<PathBuf>, configs: &mut ConfigCache) -> Result<Self, RunError> {
        let path = path.or_else(|| discover::main_changelog(configs)).ok_or_else(|| {
            RunError::Other(format!("no changelog found; looked for {NAMES}; name one as the last argument"))
        })?;
        Self::at(path, &Bounds::OwnTree, configs)
    }

    fn at(path: PathBuf, bounds: &Bounds, configs: &mut ConfigCache) -> Result<Self, RunError> {
        let settings = configs.for_file(&path)?.settings_for(&path)?;
        let source = files::read_changelog(&path, bounds, path == Path::new("-"))?;
        let format = settings.format(files::format_of(&path));
        Ok(Self { path, format, text: source.text, settings })
    }

    pub fn parse(&self) -> Result<Parsed, RunError> {
        Parsed::new(&self.text, self.format, &self.settings).map_err(|error| RunError::in_file(&self.path, error))
    }
}
