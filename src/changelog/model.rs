//! A classified document, and how to find what lies at a place in it.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::citation::{Address, Credit, Reference, Trackers, Url};
use super::parts::EntryParts;
use super::release::{Release, Section, Version};
use crate::syntax::{Document, Heading};
use crate::text::{Sorted, Span, located};

/// In bytes.
const LONGEST_LENT_ENTRY: usize = 1500;

/// Every list is sorted by where its elements start.
#[derive(Default)]
pub(crate) struct Changelog {
    pub document: Document,
    /// The document's headings, and the lines of plain text that serve as headings.
    pub headings: Vec<Heading>,
    pub releases: Vec<Release>,
    pub sections: Vec<Section>,
    pub entries: Vec<Entry>,
    /// What each of the document's items is.
    pub roles: Vec<Role>,
    pub references: Vec<Reference>,
    pub credits: Vec<Credit>,
    pub urls: Vec<Url>,
    /// Whether the oldest release comes first, as pinned or else as the versions show.
    pub is_oldest_first: bool,
    /// Present if it is the file of one release, and is followed by text that its neighbours lend.
    pub own_part: Option<OwnPart>,
    pub(super) trackers: Trackers,
}

pub(crate) struct OwnPart {
    pub end: usize,
    /// The one in the file's name. Absent for unreleased changes.
    pub version: Option<String>,
}

impl Changelog {
    pub fn text(&self) -> &str {
        &self.document.text
    }

    /// Whether `offset` lies beyond the file's own text.
    pub fn is_lent(&self, offset: usize) -> bool {
        self.own_part.as_ref().is_some_and(|own| offset > own.end)
    }

    pub fn own_releases(&self) -> &[Release] {
        &self.releases[..self.releases.partition_point(|release| !self.is_lent(release.heading.span.start()))]
    }

    /// The one in the name of a release's own file.
    pub fn named_version(&self) -> Option<Version<'_>> {
        Version::read(self.own_part.as_ref()?.version.as_ref()?)
    }

    /// What the URL at `url` opens.
    pub fn address(&self, url: Span) -> Option<Address<'_>> {
        self.trackers.address(url.of(self.text()))
    }

    /// Those that start in `span`.
    pub fn attributions_in(&self, span: Span) -> Attributions<'_> {
        Attributions { references: self.references.starting_in(span), credits: self.credits.starting_in(span) }
    }

    /// The index of the release whose heading or notes hold `offset`.
    pub fn release_at(&self, offset: usize) -> Option<usize> {
        self.releases.last_from(offset).filter(|&index| offset < self.releases[index].body.end())
    }

    /// Where a finding is shown that has no better place.
    pub fn first_line(&self) -> Span {
        Span::new(0, self.text().len()).trimmed(self.text()).first_line(self.text())
    }

    /// The release that `offset` belongs to. Link definitions belong to none, wherever they stand.
    pub fn release_of(&self, offset: usize) -> Option<&Release> {
        self.release_at(offset)
            .filter(|_| self.document.definitions.holding(offset).is_none())
            .map(|index| &self.releases[index])
    }

    /// The index of the innermost section whose heading or text holds `offset`.
    pub fn section_at(&self, offset: usize) -> Option<usize> {
        self.sections.last_from(offset).filter(|&index| offset < self.sections[index].body.end())
    }

    /// The index of the entry at `offset`, which may be in its list marker, or just behind it where a full stop is missing.
    pub fn entry_around(&self, offset: usize) -> Option<usize> {
        let begun = self.entries.partition_point(|entry| self.document.items[entry.item].span.start() <= offset);
        begun.checked_sub(1).filter(|&index| offset <= self.entries[index].span.end())
    }

    /// The role of the innermost item that starts at or before `offset`, if that item holds it.
    pub fn role_at(&self, offset: usize) -> Option<Role> {
        self.document.items.holding(offset).map(|index| self.roles[index])
    }

    /// `nodes` must be in the order of its text.
    pub fn newest_first<'n, T>(&self, nodes: &'n [T]) -> impl Iterator<Item = &'n T> + Clone + use<'n, T> {
        let is_oldest_first = self.is_oldest_first;
        (0..nodes.len()).map(move |index| &nodes[if is_oldest_first { nodes.len() - 1 - index } else { index }])
    }

    pub fn releases_newest_first(&self) -> Vec<&Release> {
        self.newest_first(&self.releases).collect()
    }

    pub fn release_names(&self) -> Vec<String> {
        self.releases.iter().map(|release| release.name(self.text())).collect()
    }

    /// The same without the releases that are marked as unreleased, whose names will change.
    pub fn lasting_names(&self) -> FxHashSet<String> {
        self.releases.iter().filter(|it| it.unreleased.is_none()).map(|it| it.name(self.text())).collect()
    }

    /// Those of its releases, as they are written.
    pub fn versions(&self) -> Vec<String> {
        self.own_releases().iter().filter_map(|release| Some(release.version?.of(self.text()).to_owned())).collect()
    }

    /// The newest one that is published.
    pub fn latest_release(&self) -> Option<&Release> {
        self.newest_first(&self.releases).find(|release| release.unreleased.is_none())
    }
}

/// One change: a list item with its continuation lines and nested items.
pub(crate) struct Entry {
    /// Without the list marker.
    pub span: Span,
    pub item: usize,
    /// Entries in one unbroken list share this number.
    pub list: usize,
    /// Likewise those of a list that no label or indentation parts.
    pub run: usize,
    /// The paragraph that leads into its list.
    pub introduction: Option<Span>,
    references: Range<usize>,
    credits: Range<usize>,
    pub(super) parts: OnceLock<Box<EntryParts>>,
}

/// The citations and credits in a stretch of text.
#[derive(Clone, Copy)]
pub(crate) struct Attributions<'c> {
    pub references: &'c [Reference],
    pub credits: &'c [Credit],
}

located!(Entry);

impl Entry {
    pub(super) fn new(
        span: Span,
        item: usize,
        list: usize,
        introduction: Option<Span>,
        attributions: [Range<usize>; 2],
    ) -> Self {
        let [references, credits] = attributions;
        Self { span, item, list, run: 0, introduction, references, credits, parts: OnceLock::new() }
    }

    /// Its whole lines, without the last line end.
    pub fn lines(&self, changelog: &Changelog) -> Span {
        let item = &changelog.document.items[self.item];
        Span::new(item.span.start() - item.margin(changelog.text()), item.span.end().max(self.span.end()))
    }

    /// Whether it can stand in an excerpt of its changelog, which it must not make long.
    pub fn is_lendable(&self, changelog: &Changelog) -> bool {
        let item = &changelog.document.items[self.item];
        !item.is_quoted && item.span.len() <= LONGEST_LENT_ENTRY
    }

    /// `written`, which stands for its item, as it would be at the margin.
    pub fn dedented(&self, written: &str, changelog: &Changelog) -> String {
        let margin = changelog.document.items[self.item].margin(changelog.text());
        written.replace(&format!("\n{}", " ".repeat(margin)), "\n")
    }

    pub fn attributions<'c>(&self, changelog: &'c Changelog) -> Attributions<'c> {
        Attributions {
            references: &changelog.references[self.references.clone()],
            credits: &changelog.credits[self.credits.clone()],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Entry,
    /// Names a component; the items under it are the entries.
    Group,
    /// A part of an entry.
    Detail,
    Contents,
    Contributor,
    Dependency,
    /// An invitation to add an entry; or outside every release, or under a heading for downloads.
    Note,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Entry => "entry",
            Self::Group => "group",
            Self::Detail => "detail",
            Self::Contents => "contents",
            Self::Contributor => "contributor",
            Self::Dependency => "dependency",
            Self::Note => "note",
        }
    }
}
