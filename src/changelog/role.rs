//! Decides which list items are entries, and what the others are.

use super::entry::own_words;
use super::{Changelog, Entry, Version, is_one_of, words};
use crate::markdown::{Item, Paragraph, Place};
use crate::span::{Sorted, Span};
use crate::spelling::is_common_word;

/// The most words that name a component, as in "Command line".
const LONGEST_COMPONENT: usize = 4;
const PEOPLE_WORDS: [&str; 10] = [
    "contributors",
    "contributor",
    "committers",
    "committer",
    "thanks",
    "credits",
    "acknowledgements",
    "acknowledgments",
    "authors",
    "sponsors",
];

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
    /// Outside every release, or under a heading for downloads.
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

impl Changelog {
    /// The paragraphs that are made of words: not lists of people or dependencies, nor the cells of a download table.
    pub fn wording(&self) -> impl Iterator<Item = Span> {
        let is_wording = |paragraph: &&Paragraph| match paragraph.place {
            Place::Heading => true,
            Place::Table => paragraph.span.len() < 25 || paragraph.span.of(&self.document.prose).contains(' '),
            Place::Item => !matches!(self.role_at(paragraph.span.start), Some(Role::Dependency | Role::Contributor)),
            Place::Top | Place::Quote => !self.lists_people_at(paragraph.span.start),
        };
        self.document.paragraphs.iter().filter(is_wording).map(|paragraph| paragraph.span)
    }

    /// Whether `span` is a part of a credit or a citation.
    pub fn is_name_at(&self, span: Span) -> bool {
        let is_cited = self.references.holding(span.start).is_some_and(|index| self.references[index].is_short());
        is_cited || self.credits.holding(span.start).is_some()
    }

    fn lists_people_at(&self, offset: usize) -> bool {
        self.is_under(offset, |name| words(name).count() <= 5 && words(name).any(|word| is_one_of(word, &PEOPLE_WORDS)))
    }

    fn is_under(&self, offset: usize, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.section_at(offset).is_some_and(|index| is_wanted(self.sections[index].name.of(self.text())))
    }
}

pub(super) fn classify(changelog: &Changelog) -> (Vec<Entry>, Vec<Role>) {
    let items = &changelog.document.items;
    let mut roles: Vec<Role> = Vec::with_capacity(items.len());
    let mut entries = Vec::new();
    let (mut list, mut list_end) = (0, None);
    let (mut introduction, mut list_role) = (None, None);
    for (index, item) in items.iter().enumerate() {
        if item.parent.is_none() {
            if list_end.is_none_or(|end| !changelog.document.is_blank(Span::new(end, item.span.start))) {
                list += 1;
                introduction = introduction_of(changelog, item);
                list_role = role_by_place(changelog, item.span.start);
            }
            list_end = Some(item.span.end);
        }
        let role = match item.parent.map(|parent| roles[parent]) {
            None | Some(Role::Group) => list_role.unwrap_or_else(|| role_by_text(changelog, item)),
            Some(Role::Entry) => Role::Detail,
            Some(inherited) => inherited,
        };
        if role == Role::Entry {
            entries.push(Entry::new(extent(changelog, index), index, list, introduction));
        }
        roles.push(role);
    }
    (entries, roles)
}

fn role_by_place(changelog: &Changelog, offset: usize) -> Option<Role> {
    let is_preamble = !changelog.releases.is_empty() && changelog.release_at(offset).is_none();
    let is_uncategorized =
        || changelog.section_at(offset).is_none_or(|index| changelog.sections[index].category.is_none());
    if changelog.lists_people_at(offset) {
        Some(Role::Contributor)
    } else if (is_preamble && is_uncategorized()) || changelog.is_under(offset, |name| name.starts_with("Downloads")) {
        Some(Role::Note)
    } else {
        None
    }
}

fn role_by_text(changelog: &Changelog, item: &Item) -> Role {
    let (text, document) = (changelog.text(), &changelog.document);
    let first_link = document.links.starting_in(item.lead.first_line(text)).first();
    if first_link.is_some_and(|link| link.span == item.lead && link.url.of(text).starts_with('#')) {
        Role::Contents
    } else if is_group(changelog, item) {
        Role::Group
    } else if is_dependency(item.lead.of(text)) {
        Role::Dependency
    } else if is_person(changelog, item) {
        Role::Contributor
    } else {
        Role::Entry
    }
}

fn is_group(changelog: &Changelog, item: &Item) -> bool {
    let Some((&last, others)) = item.children.split_last() else { return false };
    let (items, prose) = (&changelog.document.items, &changelog.document.prose);
    let cites = |span: Span| !changelog.references.starting_in(span).is_empty();
    let name_length = words(item.lead.of(prose)).take(LONGEST_COMPONENT + 1).count();
    let is_name = !item.lead.is_empty() && name_length <= LONGEST_COMPONENT;
    let is_lead_in = name_length > 1 || item.lead.of(prose).ends_with(':');
    let last_speaks_for_all = || {
        let is_alone_in_citing = !others.is_empty() && !others.iter().any(|&child| cites(items[child].span));
        cites(items[last].span)
            && ((is_lead_in && is_alone_in_citing) || own_words(changelog, items[last].lead).next().is_none())
    };
    is_name && !(cites(item.lead) || cites(Span::new(items[last].span.end, item.span.end)) || last_speaks_for_all())
}

/// A credit with nothing but a full name beside it.
fn is_person(changelog: &Changelog, item: &Item) -> bool {
    let is_short = item.span.len() < 200 && !changelog.credits.starting_in(item.span).is_empty();
    let has_only_a_name = || {
        let names: Vec<_> = own_words(changelog, item.span).take(5).collect();
        (2..=4).contains(&names.len())
            && names.iter().all(|name| name.starts_with(char::is_uppercase) && !is_common_word(name))
    };
    is_short && changelog.references.starting_in(item.span).is_empty() && has_only_a_name()
}

/// `name: v1.2 → v1.3`, `name@1.2.3`, or the "Updated dependencies" that changesets writes.
fn is_dependency(lead: &str) -> bool {
    if lead.starts_with("Updated dependencies")
        && lead[20..].trim_start().chars().next().is_none_or(|next| "[:".contains(next))
    {
        return true;
    }
    let is_revision = |word: &str| {
        let word = word.trim_start_matches('[').split(']').next().unwrap_or_default();
        Version::read(word.trim_start_matches('v')).is_some_and(|it| it.is_dotted())
            || (word.len() >= 7 && word.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    let mut parts = lead.trim_matches('`').split(' ');
    match (parts.next(), parts.next()) {
        (Some(only), None) => only.rsplit_once('@').is_some_and(|(_, version)| is_revision(version)),
        (Some(name), Some(first)) => {
            name.ends_with(':')
                && is_revision(first)
                && parts.all(|part| matches!(part, "→" | "->" | "=>") || is_revision(part))
        }
        _ => false,
    }
}

/// The paragraph that ends directly above `item`, unless it is a label or holds the end of an entry.
fn introduction_of(changelog: &Changelog, item: &Item) -> Option<Span> {
    let paragraphs = &changelog.document.paragraphs;
    let paragraph = paragraphs[paragraphs.last_from(item.span.start.checked_sub(1)?)?];
    let is_adjacent = changelog.document.is_blank(Span::new(paragraph.span.end, item.span.start));
    let is_label = changelog.headings.holding(paragraph.span.start).is_some();
    (paragraph.place == Place::Top && is_adjacent && !is_label).then_some(paragraph.span)
}

/// The item, and any unindented text after it that holds its citation: generators paste notes without indenting them.
fn extent(changelog: &Changelog, index: usize) -> Span {
    let (text, document) = (changelog.text(), &changelog.document);
    let item = &document.items[index];
    if item.content.is_empty() {
        return item.span;
    }
    if item.parent.is_some() || !changelog.references.starting_in(item.span).is_empty() {
        return item.content;
    }
    let next_item = document.items.get(document.items.indices_in(item.span).end).map(|next| next.span.start);
    let next_heading = changelog
        .headings
        .get(changelog.headings.last_from(item.span.start).map_or(0, |it| it + 1))
        .map(|next| next.span.start);
    let sequel = Span::new(item.span.end, next_item.into_iter().chain(next_heading).min().unwrap_or(text.len()));
    let cites = |span: Span| !changelog.references.starting_in(span).is_empty();
    let closing = document
        .paragraphs
        .starting_in(sequel)
        .iter()
        .find(|paragraph| cites(paragraph.span) && document.definitions.starting_in(paragraph.span).is_empty());
    closing.map_or(item.content, |paragraph| Span::new(item.content.start, paragraph.span.end))
}
