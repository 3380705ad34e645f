//! What a file's name says of whether it is a changelog.

use std::cmp::Reverse;
use std::path::Path;

use crate::changelog::Version;

/// The names that are looked for, for messages. [`NameKind::of`] is the test.
pub(crate) const NAMES: &str = "CHANGELOG, CHANGES, HISTORY, NEWS and RELEASE* in Markdown or reStructuredText, and \
                                files such as release-notes/1.2.0.md";

const STEMS: [&str; 5] = ["changelog", "changes", "history", "news", "versionhistory"];
/// How the name of a folder with one file for each release starts, if only its letters count.
const RELEASE_FOLDERS: [&str; 6] = ["release", "relnotes", "change", "history", "news", "whatsnew"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameKind {
    /// `CHANGELOG.md`
    Changelog,
    /// `release-notes/1.2.0.md`, or `release-notes/unreleased.md`
    ReleaseFile,
    /// Another page could have it as well: `RELEASE.md`, `release-process.md` or `news-2024.md`.
    Doubtful,
    /// It shows no format: `NEWS` or `CHANGES.txt`.
    PlainText,
    /// `CHANGELOG.adoc`
    OtherFormat,
}

impl NameKind {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let (stem, kind) = match name.rsplit_once('.') {
            Some((stem, "md" | "markdown" | "mdx" | "rst")) => return Self::of_page(stem, path),
            Some((stem, "adoc" | "asciidoc" | "rdoc" | "org")) => (stem, Self::OtherFormat),
            Some((stem, "txt")) => (stem, Self::PlainText),
            _ => (name.as_str(), Self::PlainText),
        };
        (STEMS.contains(&stem) || is_archive(stem)).then_some(kind)
    }

    fn of_page(stem: &str, path: &Path) -> Option<Self> {
        let lies_among_releases = || {
            let folder = path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
            // A hidden folder holds a tool's own sources for the changelog.
            !folder.starts_with('.') && RELEASE_FOLDERS.iter().any(|start| letters(&folder).starts_with(start))
        };
        if (matches!(stem, "unreleased" | "next") || version_in_name(path).is_some()) && lies_among_releases() {
            Some(Self::ReleaseFile)
        } else if STEMS.contains(&stem) || stem.starts_with("changelog") {
            Some(Self::Changelog)
        } else if stem.starts_with("release") {
            let is_notes = matches!(&*letters(stem), "releasenotes" | "releasenotesv");
            Some(if is_notes { Self::Changelog } else { Self::Doubtful })
        } else {
            is_archive(stem).then_some(Self::Doubtful)
        }
    }
}

pub(crate) fn is_changelog_name(path: &Path) -> bool {
    NameKind::of(path).is_some_and(|kind| kind != NameKind::OtherFormat)
}

pub(crate) fn is_release_file(path: &Path) -> bool {
    NameKind::of(path) == Some(NameKind::ReleaseFile)
}

/// The version that is all of a name such as `1.2.0.md`, `v1.2.x.md`, `release-1.2.rst` or `1.2.0rc1-notes.rst`.
pub(crate) fn version_in_name(path: &Path) -> Option<Version<'_>> {
    let stem = path.file_stem()?.to_str()?;
    let written = stem.trim_start_matches("release-").trim_start_matches('v').trim_end_matches("-notes");
    let version = Version::read(written).filter(|version| version.text == written && version.is_dotted())?;
    // After other words it is a page on that version, such as `2.0-upgrade.md`.
    let (_, stage, suffix) = version.sort_key();
    (stage.is_some() || suffix == ".x" || suffix.ends_with(|c: char| c.is_ascii_digit())).then_some(version)
}

/// Less for the changelog that is more likely a project's main one. Of numbered files, that is the newest.
pub(crate) fn precedence(path: &Path) -> impl Ord + use<> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let number = Version::read(stem.trim_start_matches(|c: char| !c.is_ascii_digit())).map(|it| it.sort_key());
    (path.components().count(), !stem.eq_ignore_ascii_case("changelog"), number.map(|it| Reverse((it.0, it.1))))
}

/// `news.1`, `changes-2.x` or `history_old`
fn is_archive(stem: &str) -> bool {
    let label = STEMS.iter().find_map(|start| stem.strip_prefix(start)?.strip_prefix(['.', '-', '_']));
    label.is_some_and(|label| {
        matches!(&*letters(label), "old" | "archive")
            || (matches!(&*letters(label), "" | "v" | "x" | "vx") && label.contains(|c: char| c.is_ascii_digit()))
    })
}

fn letters(name: &str) -> String {
    name.matches(char::is_alphabetic).collect::<String>().to_lowercase()
}
