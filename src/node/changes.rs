//! What a change did to a changelog. There are such nodes only with a base revision.

use super::Value;
use super::table::{Table, field};
use crate::span::{Sorted, Span, located};

/// The difference between a changelog and its base.
pub(crate) struct Change {
    /// Where a fault of the change as a whole is shown: at its first new entry, or where one belongs.
    pub span: Span,
    /// The text that the change wrote or whose meaning it altered, sorted.
    pub touched: Vec<Span>,
    pub new_entries: Vec<NewEntry>,
    /// In this changelog and elsewhere.
    pub additions: Additions,
    pub base_has_entries: bool,
    pub base_cites_numbers: bool,
    pub request: Request,
}

/// An entry that the base had neither in these words nor in others.
pub(crate) struct NewEntry {
    pub span: Span,
    /// Whether the base had published the release that holds it.
    pub is_in_published_release: bool,
}

/// What is known of a change besides the changelog's text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub pr: Option<String>,
    pub author: Option<String>,
    /// Whether entries are required, and neither the author nor a label is exempt.
    pub requires_entry: bool,
    /// A changed file that this changelog has to account for.
    pub changed_path: Option<String>,
    /// In fragments, and in other changelogs of the same package.
    pub elsewhere: Additions,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Additions {
    pub entries: usize,
    pub releases: usize,
    /// The numbers that the new entries cite.
    pub numbers: Vec<String>,
}

located!(Change, NewEntry);

impl Change {
    /// The text that has no say in what the habits are. A base without entries has no habits to keep to.
    pub fn voteless(&self) -> &[Span] {
        if self.base_has_entries { &self.touched } else { &[] }
    }

    pub fn touches(&self, span: Span) -> bool {
        self.touched.any_overlaps(span)
    }
}

impl Additions {
    pub fn add(&mut self, other: &Self) {
        self.entries += other.entries;
        self.releases += other.releases;
        self.numbers.extend_from_slice(&other.numbers);
    }
}

pub(super) static CHANGE: Table<Change> = Table {
    name: "change",
    about: "The change as a whole, with `--since` or `--staged`. It lies at the first new entry, or where one belongs",
    nodes: |subject| subject.change.map_or(&[], std::slice::from_ref),
    columns: &[
        field::<Change>("pr", "The number given with `--pr`", &|_, change| {
            change.request.pr.as_deref().map(Value::computed)
        }),
        field::<Change>("author", "The name given with `--author`", &|_, change| {
            change.request.author.as_deref().map(Value::computed)
        }),
        field::<Change>(
            "require-entry",
            "Whether `--require-entry` is given, and no author or label is exempt",
            &|_, change| Value::flag(change.request.requires_entry),
        ),
        field::<Change>(
            "path",
            "With that flag, the first changed file of this package that is not exempt",
            &|_, change| change.request.changed_path.as_deref().map(Value::computed),
        ),
        field::<Change>(
            "entries",
            "How many entries it adds; with that flag, in all the package's files",
            &|_, change| Some(Value::number(change.additions.entries)),
        ),
        field::<Change>("releases", "How many versions it adds", &|_, change| {
            Some(Value::number(change.additions.releases))
        }),
        field::<Change>("cites", "The numbers that those entries cite", &|_, change| {
            let numbers = &change.additions.numbers;
            (!numbers.is_empty()).then(|| Value::computed(numbers.join(", ")))
        }),
        field::<Change>("cites-pr", "Whether `pr` is among them", &|_, change| {
            Value::flag(change.additions.numbers.contains(change.request.pr.as_ref()?))
        }),
        field::<Change>("base-cites", "Whether any entry of the base cites a number", &|_, change| {
            Value::flag(change.base_cites_numbers)
        }),
    ],
};

pub(super) static NEW_ENTRY: Table<NewEntry> = Table {
    name: "new-entry",
    about: "An entry that the change adds, with `--since` or `--staged`. One that it moves or rewords is not new",
    nodes: |subject| subject.change.map_or(&[], |change| &change.new_entries),
    columns: &[field::<NewEntry>("published", "Whether the base had already published its release", &|_, entry| {
        Value::flag(entry.is_in_published_release)
    })],
};
