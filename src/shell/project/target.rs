//! One file to check.

use std::path::{Path, PathBuf};

use crate::lint::Subject;
use crate::rule::node::Need;
use crate::shell::config::ConfigCache;
use crate::shell::error::RunError;
use crate::shell::files::{Bounds, format_of};

pub(crate) struct Target {
    pub path: PathBuf,
    pub bounds: Bounds,
    pub is_standard_input: bool,
    /// Its place in the repository, if the change deletes it. It is then checked as an empty file.
    pub deleted: Option<PathBuf>,
    pub subject: Subject,
}

impl Target {
    pub fn new(path: PathBuf, subject: Subject) -> Self {
        Self { path, bounds: Bounds::OwnTree, is_standard_input: false, deleted: None, subject }
    }

    /// The changelog at `path`, with the configuration that applies there.
    pub fn changelog(path: &Path, configs: &ConfigCache) -> Result<Self, RunError> {
        let settings = configs.for_file(path)?.settings_for(path)?;
        Ok(Self::new(path.to_owned(), Subject::changelog(settings.format(format_of(path)), settings)))
    }

    /// Whether it is a file of the project, which has versions in git and may have a baseline.
    pub fn is_project_file(&self) -> bool {
        self.deleted.is_none() && !self.subject.is_description()
    }

    /// Whether any of its rules does.
    pub fn needs(&self, need: Need) -> bool {
        self.subject.settings.rules.iter().any(|rule| rule.needs.contains(&need))
    }
}
