//! Lists of path patterns in a configuration.

use std::path::Path;

use globset::{GlobBuilder, GlobSet};

use crate::data::{Data, Result};

/// As in `.gitignore`, a pattern without a slash matches at any depth, and one that matches a folder matches all in it.
#[derive(Default)]
pub(crate) struct Globs(GlobSet);

impl Globs {
    /// Reads the list at `key`. Without one, nothing matches.
    pub fn read(table: &Data, key: &str) -> Result<Self> {
        let glob = |data: &Data| {
            let pattern = data.text()?.trim_end_matches('/');
            let anchored = if pattern.contains('/') {
                pattern.trim_start_matches("./").trim_start_matches('/').to_owned()
            } else {
                format!("**/{pattern}")
            };
            GlobBuilder::new(&anchored)
                .literal_separator(true)
                .build()
                .map_err(|error| data.error(format!("invalid pattern: {}", error.kind())))
        };
        let Some(list) = table.get(key) else { return Ok(Self::default()) };
        GlobSet::new(table.each(key, glob)?)
            .map(Self)
            .map_err(|error| list.error(format!("invalid pattern: {}", error.kind())))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `relative` is a path from the configuration's folder.
    pub fn matches(&self, relative: &Path) -> bool {
        !self.is_empty() && relative.ancestors().any(|path| !path.as_os_str().is_empty() && self.0.is_match(path))
    }
}
