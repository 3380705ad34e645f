//! The one changelog that a command such as `extract` or `inspect` works on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::lint::Parsed;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, NAMES};
use crate::shell::project::{File, Project, Target};

pub(super) struct LoadedFile {
    pub target: Target,
    pub file: Arc<File>,
    pub parsed: Arc<Parsed>,
}

impl LoadedFile {
    /// The file that the user has `named`, where `-` is standard input. Or else the one that a search has `found`, or
    /// else the project's main changelog.
    pub fn read(named: Option<&Path>, found: Option<PathBuf>, project: &Project<'_>) -> Result<Self, RunError> {
        let path = named.map(Path::to_owned).or(found).or_else(|| project.main_changelog()).ok_or_else(|| {
            RunError::Other(format!("no changelog found; looked for {NAMES}; name one as the last argument"))
        })?;
        let bounds = if named.is_some() { Bounds::Anywhere } else { Bounds::OwnTree };
        let target =
            Target { bounds, is_standard_input: path == Path::new("-"), ..Target::changelog(&path, project.configs)? };
        let file = project.loader.take(&target)?;
        Ok(Self { parsed: file.head(&target)?, target, file })
    }
}
