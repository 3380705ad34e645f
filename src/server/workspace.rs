//! The settings of the open files, kept until something that they came from changes.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use super::linter::Linter;
use crate::baseline::Baselines;
use crate::config::{Configs, FILE_NAMES};
use crate::discover::is_changelog;
use crate::failure::Failure;
use crate::settings::Flags;

/// When a file was written and how long it is, if it exists.
type Stamp = Option<(SystemTime, u64)>;

pub(super) struct Workspace {
    explicit: Option<PathBuf>,
    flags: Flags,
    configs: Option<Configs>,
    linters: FxHashMap<PathBuf, Option<Linter>>,
    /// Every place where a configuration was looked for.
    stamps: FxHashMap<PathBuf, Stamp>,
}

impl Workspace {
    pub fn new(explicit: Option<&Path>, flags: Flags) -> Self {
        Self {
            explicit: explicit.map(Path::to_owned),
            flags,
            configs: None,
            linters: FxHashMap::default(),
            stamps: FxHashMap::default(),
        }
    }

    /// Nothing if `file` is no changelog.
    pub fn linter(&mut self, file: &Path) -> Result<Option<&Linter>, Failure> {
        if !self.linters.contains_key(file) {
            let loaded = self.load(file)?;
            self.linters.insert(file.to_owned(), loaded);
        }
        Ok(self.linters.get(file).and_then(Option::as_ref))
    }

    pub fn has_changed(&self) -> bool {
        self.stamps.iter().any(|(path, known)| stamp(path) != *known)
    }

    pub fn forget(&mut self) {
        self.configs = None;
        self.linters.clear();
        self.stamps.clear();
    }

    fn load(&mut self, file: &Path) -> Result<Option<Linter>, Failure> {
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
        let config = configs.for_file(file)?;
        Ok(Some(Linter {
            settings: config.settings_for(file)?,
            baseline: Baselines::default().take(file)?,
            is_fragment: config.is_fragment(file),
        }))
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
