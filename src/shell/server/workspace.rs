//! The settings of the open files, kept until something that they came from changes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use super::linter::FileLinter;
use crate::settings::CliOverrides;
use crate::shell::config::{ConfigCache, FILE_NAMES};
use crate::shell::error::RunError;
use crate::shell::git::Committed;
use crate::shell::project::discover::{is_changelog, is_other_page};
use crate::shell::project::fragments::Systems;
use crate::shell::project::{Baselines, Target};

/// When a file was written and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

pub(super) struct Workspace {
    explicit: Option<PathBuf>,
    flags: CliOverrides,
    configs: Option<ConfigCache>,
    linters: FxHashMap<PathBuf, Option<FileLinter>>,
    /// Every place where a configuration was looked for, and the files that show a new commit.
    stamps: FxHashMap<PathBuf, Stamp>,
}

impl Workspace {
    pub fn new(explicit: Option<&Path>, flags: CliOverrides) -> Self {
        Self {
            explicit: explicit.map(Path::to_owned),
            flags,
            configs: None,
            linters: FxHashMap::default(),
            stamps: FxHashMap::default(),
        }
    }

    /// Nothing if `file`, which holds `text`, is neither a changelog nor a fragment.
    pub fn linter(&mut self, file: &Path, text: &str) -> Result<Option<&FileLinter>, RunError> {
        if !self.linters.contains_key(file) {
            let loaded = self.load(file)?;
            self.linters.insert(file.to_owned(), loaded);
        }
        let config = self.configs.as_mut().map(|configs| configs.for_file(file)).transpose()?;
        let is_other = || config.is_some_and(|config| is_other_page(file, &config, || Some(text)));
        Ok(self.linters.get(file).and_then(Option::as_ref).filter(|it| !(it.target.kind.is_changelog() && is_other())))
    }

    pub fn has_changed(&self) -> bool {
        self.stamps.iter().any(|(path, known)| stamp(path) != *known)
    }

    pub fn forget(&mut self) {
        self.configs = None;
        self.linters.clear();
        self.stamps.clear();
    }

    fn load(&mut self, file: &Path) -> Result<Option<FileLinter>, RunError> {
        let candidates = file.ancestors().skip(1).flat_map(|folder| FILE_NAMES.map(|name| folder.join(name)));
        for path in candidates.chain(self.explicit.clone()) {
            self.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
        let configs = match &mut self.configs {
            Some(configs) => configs,
            empty => empty.insert(ConfigCache::new(self.explicit.as_deref(), self.flags.clone())?),
        };
        let (config, mut systems) = (configs.for_file(file)?, Systems::default());
        let target = match systems.find(file, configs) {
            Some(found) if found.is_readable(file) && !config.excludes(file) => {
                systems.target(file.to_owned(), found, configs)?
            }
            None if is_changelog(file, configs)? => Target::new(file.to_owned(), &config)?,
            _ => return Ok(None),
        };
        let target = Target { baseline: Baselines::default().take(file)?, ..target };
        let committed = Committed::read(file).and_then(|Committed { bytes, reflog }| {
            self.stamps.entry(reflog).or_insert_with_key(|path| stamp(path));
            bytes
        });
        Ok(Some(FileLinter::new(target, committed)))
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
