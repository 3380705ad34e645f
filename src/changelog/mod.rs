//! Classifies a Markdown document into releases, sections, entries, references and credits.

mod category;
mod comparison;
mod credit;
mod date;
mod entry;
mod identifier;
mod outline;
mod reference;
mod release;
mod role;
mod version;
mod wording;

use category::category;
pub(crate) use comparison::Comparison;
pub(crate) use credit::Credit;
pub(crate) use date::Date;
pub(crate) use entry::Entry;
pub(crate) use identifier::{Citation, IdKind};
pub(crate) use outline::Section;
pub(crate) use reference::Reference;
pub(crate) use release::Release;
pub(crate) use role::Role;
pub(crate) use version::Version;

use crate::forge::{Address, Forge};
use crate::markdown::{Document, Heading};
use crate::span::{Sorted, Span};

/// Every list is sorted by where its elements start.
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
}

/// What the user has said about where changes are tracked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trackers {
    /// A self-hosted forge whose host name does not give its software away.
    pub host: Option<String>,
    pub forge: Option<Forge>,
    /// The project keys of tickets. Empty means any that looks like one.
    pub ticket_keys: Vec<String>,
}

/// How a reference or a credit is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `[label](url)`
    Inline,
    /// `[label]` or `[label][]`, with a definition
    Shortcut,
    /// `[label][key]`, with a definition
    Keyed,
    /// `[label]: url`
    Definition,
    /// A URL alone
    Url,
    /// `[label]` without a definition
    Bracketed,
    /// Text without any link syntax
    Bare,
}

impl Changelog {
    pub fn new(document: Document, trackers: &Trackers) -> Self {
        let outline::Outline { headings, releases, sections } = outline::read(&document);
        let unlinked = document.unlinked_text();
        let mut references = reference::unlinked(&document, &unlinked, trackers);
        let mut credits = credit::unlinked(&document.prose, &unlinked);
        references.reserve(document.links.len());
        for link in linked(&document, trackers) {
            references.extend(reference::linked(&document.text, &link));
            credits.extend(credit::linked(&document.text, &link, trackers));
        }
        references.sort_by_key(|reference| reference.span.start());
        credits.sort_by_key(|credit| credit.span.start());
        let (entries, roles) = (Vec::new(), Vec::new());
        let mut changelog = Self { document, headings, releases, sections, entries, roles, references, credits };
        (changelog.entries, changelog.roles) = role::classify(&changelog);
        changelog
    }

    pub fn text(&self) -> &str {
        &self.document.text
    }

    /// The index of the release whose heading or notes hold `offset`.
    pub fn release_at(&self, offset: usize) -> Option<usize> {
        self.releases.last_from(offset).filter(|&index| offset < self.releases[index].body.end())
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

    /// The role of the innermost item that starts at or before `offset`, if that item holds it.
    pub fn role_at(&self, offset: usize) -> Option<Role> {
        self.document.items.holding(offset).map(|index| self.roles[index])
    }

    pub fn releases_newest_first(&self) -> Vec<&Release> {
        let mut releases: Vec<_> = self.releases.iter().collect();
        if self.is_oldest_first() {
            releases.reverse();
        }
        releases
    }

    /// Whether the file lists its oldest release first.
    pub fn is_oldest_first(&self) -> bool {
        let versions: Vec<_> = self.releases.iter().filter_map(|release| release.parsed_version(self.text())).collect();
        let steps = |order| versions.windows(2).filter(|pair| pair[0].partial_cmp(&pair[1]) == Some(order)).count();
        steps(std::cmp::Ordering::Less) > steps(std::cmp::Ordering::Greater)
    }
}

/// A link or a definition, with its URL read once for both references and credits.
struct Linked<'t> {
    span: Span,
    form: Form,
    label: Option<Span>,
    url: Span,
    address: Option<Address<'t>>,
}

fn linked<'t>(document: &'t Document, trackers: &'t Trackers) -> impl Iterator<Item = Linked<'t>> {
    let links = document.links.iter().map(|link| {
        let form = match (link.label, link.key) {
            (None, _) => Form::Url,
            (Some(_), None) => Form::Inline,
            (Some(label), Some(key)) if key.start() == label.start() => Form::Shortcut,
            (Some(_), Some(_)) => Form::Keyed,
        };
        (link.span, form, link.label, link.url)
    });
    let definitions = document.definitions.iter().map(|it| (it.span, Form::Definition, Some(it.label), it.url));
    links.chain(definitions).map(|(span, form, label, url)| {
        let mut address = Address::parse(url.of(&document.text));
        if let Some(address) = address.as_mut().filter(|address| Some(address.host) == trackers.host.as_deref()) {
            address.forge = trackers.forge.or(address.forge);
        }
        Linked { span, form, label, url, address }
    })
}

/// A link's label without the emphasis or backticks around it.
fn undecorated(label: &str) -> &str {
    if !label.starts_with(['*', '`', '_']) && !label.ends_with(['*', '`']) {
        return label;
    }
    let label = label.trim_matches(['*', '`']);
    label.strip_prefix('_').and_then(|inner| inner.strip_suffix('_')).map_or(label, |inner| inner.trim_matches('_'))
}

/// The runs of letters in `text`.
fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|listed| word.eq_ignore_ascii_case(listed))
}

/// The form of unlinked text, and its span with any brackets around it.
fn enclosed(text: &str, span: Span) -> (Form, Span) {
    let (before, after) = text.as_bytes().split_at(span.start().min(text.len()));
    if before.ends_with(b"[") && !before.ends_with(b"\\[") && after.get(span.len()) == Some(&b']') {
        (Form::Bracketed, Span::new(span.start() - 1, span.end() + 1))
    } else {
        (Form::Bare, span)
    }
}
