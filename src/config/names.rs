//! The file names that mark a changelog without any configuration.

use std::path::Path;

/// The names that are looked for, for messages. [`is_changelog_name`] is the test.
pub(crate) const NAMES: &str = "CHANGELOG*.md, CHANGES.md, HISTORY.md, RELEASE*.md, release-notes*.md or NEWS.md";

pub(crate) fn is_changelog_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.strip_suffix(".md").is_some_and(|stem| {
        matches!(stem, "changes" | "history" | "news") || stem.starts_with("changelog") || stem.starts_with("release")
    })
}
