//! One file to check, with all that its findings depend on besides its text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::changelog::Changelog;
use crate::facts::Facts;
use crate::lint::baseline::Record;
use crate::lint::{Input, Kind, Parsed, Subject};
use crate::settings::Settings;
use crate::shell::config::{ConfigCache, ProjectConfig};
use crate::shell::error::RunError;
use crate::shell::files::{self, Bounds};
use crate::syntax::Format;
use crate::text::Source;

pub(crate) struct Target {
    pub path: PathBuf,
    pub bounds: Bounds,
    pub is_standard_input: bool,
    /// Its place in the repository, if the change deletes it. It is then checked as an empty file.
    pub deleted: Option<PathBuf>,
    pub format: Format,
    pub kind: Kind,
    pub settings: Arc<Settings>,
    pub facts: Facts,
    pub baseline: Option<Record>,
}

impl Target {
    /// A changelog, as `config` describes it.
    pub fn new(path: PathBuf, config: &ProjectConfig) -> Result<Self, RunError> {
        let settings = config.settings_for(&path)?;
        let format = settings.format(files::format_of(&path));
        Ok(Self::of_kind(path, Kind::Changelog, format, settings))
    }

    /// The changelog at `path`, with the configuration that applies there.
    pub fn at(path: &Path, configs: &mut ConfigCache) -> Result<Self, RunError> {
        Self::new(path.to_owned(), configs.for_file(path)?.as_ref())
    }

    /// It has no facts and no baseline yet.
    pub fn of_kind(path: PathBuf, kind: Kind, format: Format, settings: Arc<Settings>) -> Self {
        Self {
            path,
            bounds: Bounds::OwnTree,
            is_standard_input: false,
            deleted: None,
            format,
            kind,
            settings,
            facts: Facts::default(),
            baseline: None,
        }
    }

    /// Whether it is a file of the project, which has versions in git and may have a baseline.
    pub fn is_project_file(&self) -> bool {
        self.deleted.is_none() && !self.kind.is_description() && !matches!(self.kind, Kind::MissingFragment(_))
    }

    pub fn read(&self) -> Result<Source, RunError> {
        match self.kind {
            Kind::Changelog => files::read_changelog(&self.path, &self.bounds, self.is_standard_input),
            Kind::Entries(_) => files::read_input(&self.path, &self.bounds, self.is_standard_input),
            Kind::MissingFragment(_) => Ok(Source::default()),
        }
    }

    /// `text` as a version of this file. Nothing if it is past a limit, which the file's own check reports.
    pub fn parse(&self, text: &str) -> Option<Changelog> {
        Some(Parsed::new(text, self.format, &self.settings).ok()?.changelog)
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject { kind: &self.kind, format: self.format, settings: &self.settings, facts: &self.facts }
    }

    /// The input of the lint call, for any version of the file's text.
    pub fn input<'t>(&'t self, text: &'t str) -> Input<'t> {
        Input { baseline: self.baseline.as_ref(), ..Input::new(text, self.subject()) }
    }
}
