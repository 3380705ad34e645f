//! Tells a changelog from another page that is named like one.

use std::path::Path;

use crate::changelog::{Changelog, Release};
use crate::shell::files::{NameKind, format_of, version_in_name};
use crate::syntax::{Format, HeadingForm};
use crate::text::Span;

/// What a file's text must show, before a search takes it for a changelog.
#[derive(Clone, Copy)]
pub(super) enum Proof {
    /// Releases, if it includes another file.
    OwnText,
    Releases,
    /// Releases with entries, since a page that is named for a version may only announce it, and thank people.
    Entries,
    /// Releases with the headings of a markup language. In plain text, indentation and brackets mean other things.
    Markup,
}

impl Proof {
    /// Nothing if the name is enough. `place` is its path from the root of the project.
    pub fn needed_for(place: &Path) -> Option<Self> {
        // A project's own files are in capitals, and the pages of its site are not.
        let is_page = place.file_name().is_some_and(|it| it.to_string_lossy().starts_with(char::is_lowercase));
        let is_deep_in_docs = || place.iter().rev().skip(2).any(|step| step == "doc" || step == "docs");
        match NameKind::of(place) {
            Some(NameKind::ReleaseFile) => None,
            Some(NameKind::PlainText) => Some(Self::Markup),
            Some(NameKind::Doubtful) if version_in_name(place).is_some() => Some(Self::Entries),
            Some(NameKind::Doubtful) => Some(Self::Releases),
            Some(NameKind::Changelog) if is_page && is_deep_in_docs() => Some(Self::Releases),
            _ => (is_page || format_of(place) == Some(Format::Rst)).then_some(Self::OwnText),
        }
    }

    pub fn is_given(self, changelog: &Changelog, place: &Path) -> bool {
        let document = &changelog.document;
        // Some tools take the notes of the next release from a `RELEASE.md` without headings.
        let is_one_note =
            || document.headings.is_empty() && place.file_stem().is_some_and(|it| it.eq_ignore_ascii_case("release"));
        match self {
            Self::OwnText => has_releases(changelog) || !document.has_includes,
            Self::Releases => has_releases(changelog) || (is_one_note() && !document.has_includes),
            Self::Entries => {
                let sentences =
                    changelog.entries.iter().filter(|it| it.span.of(changelog.text()).split(' ').count() > 2);
                has_releases(changelog)
                    && 2 * sentences.count() > document.items.iter().filter(|it| it.parent.is_none()).count()
            }
            Self::Markup => releases(changelog).any(|release| release.heading.form != HeadingForm::Plain),
        }
    }
}

pub(crate) fn has_releases(changelog: &Changelog) -> bool {
    releases(changelog).next().is_some()
}

/// Without a version or a date, a heading such as `main` or `Next` may be a step of a procedure.
fn releases(changelog: &Changelog) -> impl Iterator<Item = &Release> {
    let says_unreleased = |word: Span| word.of(changelog.text()).eq_ignore_ascii_case("unreleased");
    changelog
        .releases
        .iter()
        .filter(move |it| it.version.or(it.date).is_some() || it.unreleased.is_some_and(says_unreleased))
}
