//! The `[changes]` table: what counts as an entry, and which changes need none.

use serde::Deserialize;

use crate::fragment::Spec;
use crate::settings::Globs;

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Changes {
    /// Patterns for the files that each hold one entry. With these, no fragment system is looked for.
    pub fragments: Globs,
    /// Fragment systems of your own.
    pub system: Vec<Spec>,
    /// The tag of one more fenced block that holds the note in a pull request's description.
    pub note_fence: Option<String>,
    /// The heading under which a description has its note.
    pub note_heading: Option<String>,
    /// Patterns for the files whose changes need no entry.
    pub exempt_paths: Globs,
    /// Authors whose pull requests need no entry. A leading `*` matches any start.
    exempt_authors: Vec<String>,
    /// Labels with which a pull request needs no entry.
    pub exempt_labels: Vec<String>,
}

impl Changes {
    pub fn exempts(&self, author: Option<&str>, labels: &[String]) -> bool {
        // Not a glob, in which the brackets of `*[bot]` would be a class of characters.
        let is_listed = |author: String| {
            let matches = |name: String| name.strip_prefix('*').map_or(name == author, |end| author.ends_with(end));
            self.exempt_authors.iter().map(|name| folded_handle(name)).any(matches)
        };
        let is_exempt = |label: &String| self.exempt_labels.iter().any(|it| it.to_lowercase() == label.to_lowercase());
        author.map(folded_handle).is_some_and(is_listed) || labels.iter().any(is_exempt)
    }
}

fn folded_handle(name: &str) -> String {
    name.trim_start_matches('@').to_lowercase()
}
