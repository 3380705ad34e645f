//! The file names that mark a changelog without any configuration.

use std::path::Path;

/// The names that are looked for, for messages. [`is_changelog_name`] is the test.
pub(crate) const NAMES: &str =
    "CHANGELOG*.md, CHANGES.md, HISTORY.md, RELEASE*.md, release-notes*.md or NEWS.md, and the same with .rst";

const EXTENSIONS: [&str; 3] = [".md", ".markdown", ".rst"];

pub(crate) fn is_changelog_name(path: &Path) -> bool {
    stem(path).is_some_and(|stem| {
        matches!(&*stem, "changes" | "history" | "news" | "versionhistory")
            || stem.starts_with("changelog")
            || stem.starts_with("release")
    })
}

/// Whether a page on how to make a release could have this name as well, as with `RELEASE.md` or `release-process.md`.
pub(crate) fn is_doubtful_name(path: &Path) -> bool {
    let letters: String = stem(path).unwrap_or_default().matches(char::is_alphabetic).collect();
    letters.strip_prefix("release").is_some_and(|rest| !matches!(rest, "notes" | "notesv"))
}

/// The name in lower case and without its extension, if that is a changelog's.
fn stem(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension)).map(str::to_owned)
}
