//! The one changelog that a command such as `extract` or `inspect` works on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console::Console;
use crate::config::{Configs, NAMES};
use crate::failure::Failure;
use crate::lint::Parsed;
use crate::settings::Settings;
use crate::{discover, input};

pub(super) struct Opened {
    pub path: PathBuf,
    pub text: String,
    pub settings: Arc<Settings>,
}

impl Opened {
    /// Reads the file at `path`, standard input if that is `-`, or else the project's main changelog.
    pub fn read(path: Option<&Path>, configs: &mut Configs, console: &mut Console) -> Result<Self, Failure> {
        let path = path.map(Path::to_owned).or_else(|| discover::main_changelog(configs)).ok_or_else(|| {
            Failure::Other(format!("no changelog found; looked for {NAMES}; name one as the last argument"))
        })?;
        let settings = configs.for_file(&path)?.settings_for(&path)?;
        let source = input::read_changelog(&path, path == Path::new("-"))?;
        console.note_encoding(&path, source.encoding);
        Ok(Self { path, text: source.text, settings })
    }

    pub fn parse(&self) -> Result<Parsed<'_>, Failure> {
        Parsed::new(&self.text, &self.settings).map_err(|error| Failure::in_file(&self.path, error))
    }
}
