//! The settings of the open files, kept until something that they came from changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use crate::config::{Configs, FILE_NAMES};
use crate::discover::is_changelog;
use crate::error::Error;
use crate::failure::Failure;
use crate::finding::Finding;
use crate::lint::lint;
use crate::settings::{Flags, Settings};

/// When a file was written and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

pub(super) struct Workspace {
    explicit: Option<PathBuf>,
    flags: Flags,
    configs: Option<Configs>,
    /// Every place where a configuration was looked for.
    stamps: FxHashMap<PathBuf, Stamp>,
}

/// Lints the text of one file as the command line would.
pub(super) struct Linter {
    settings: Arc<Settings>,
}

impl Linter {
    pub fn findings(&self, text: &str) -> Result<Vec<Finding>, Error> {
        lint(text, &self.settings)
    }
}

impl Workspace {
    pub fn new(explicit: Option<&Path>, flags: Flags) -> Self {
        Self { explicit: explicit.map(Path::to_owned), flags, configs: None, stamps: FxHashMap::default() }
    }

    /// Nothing if `file` is no changelog.
    pub fn linter(&mut self, file: &Path) -> Result<Option<Linter>, Failure> {
        let candidates = file.ancestors().skip(1).flat_map(|folder| FILE_NAMES.map(|name| folder.join(name)));
        for path in candidates.chain(self.explicit.clone()) {
            self.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
        let configs = match &mut self.configs {
            Some(configs) => configs,
            empty => empty.insert(Configs::new(self.explicit.as_deref(), self.flags.clone())?),
        };
        if !is_changelog(file, configs)? {
            return Ok(None);
        }
        Ok(Some(Linter { settings: configs.for_file(file)?.settings_for(file)? }))
    }

    pub fn has_changed(&self) -> bool {
        self.stamps.iter().any(|(path, known)| stamp(path) != *known)
    }

    pub fn forget(&mut self) {
        self.configs = None;
        self.stamps.clear();
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
