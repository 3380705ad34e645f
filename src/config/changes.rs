//! The `[changes]` table: what counts as an entry, and which changes need none.

use super::globs::Globs;
use crate::data::{Data, Result};

#[derive(Default)]
pub(super) struct Changes {
    pub fragments: Globs,
    pub exempt_paths: Globs,
    exempt_authors: Vec<String>,
    exempt_labels: Vec<String>,
}

impl Changes {
    pub fn read(table: &Data) -> Result<Self> {
        table.expect_keys(&["fragments", "exempt-paths", "exempt-authors", "exempt-labels"])?;
        Ok(Self {
            fragments: Globs::read(table, "fragments")?,
            exempt_paths: Globs::read(table, "exempt-paths")?,
            exempt_authors: table.each("exempt-authors", |name| name.text().map(folded_handle))?,
            exempt_labels: table.each("exempt-labels", |name| name.text().map(str::to_lowercase))?,
        })
    }

    pub fn exempts(&self, author: Option<&str>, labels: &[String]) -> bool {
        // Not a glob, in which the brackets of `*[bot]` would be a class of characters.
        let is_listed = |author: String| {
            let matches = |name: &String| name.strip_prefix('*').map_or(*name == author, |end| author.ends_with(end));
            self.exempt_authors.iter().any(matches)
        };
        author.map(folded_handle).is_some_and(is_listed)
            || labels.iter().any(|label| self.exempt_labels.contains(&label.to_lowercase()))
    }
}

fn folded_handle(name: &str) -> String {
    name.trim_start_matches('@').to_lowercase()
}
