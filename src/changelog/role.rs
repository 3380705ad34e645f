//! Decides which list items are entries, and what the others are.

use super::entry::Marks;
use super::{Changelog, Entry, Version, words};
use crate::markdown::{Item, Link, Place};
use crate::scan::split_run;
use crate::span::{Cursor, Sorted, Span};
use crate::spelling::is_common_word;

/// The most words that name a component, as in "Command line".
const LONGEST_COMPONENT: usize = 4;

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

pub(super) fn classify(changelog: &Changelog) -> (Vec<Entry>, Vec<Role>) {
    let items = &changelog.document.items;
    let mut roles: Vec<Role> = Vec::with_capacity(items.len());
    let mut entries = Vec::with_capacity(items.len());
    let (mut list, mut list_end) = (0, None);
    let (mut introduction, mut list_role) = (None, None);
    let mut links = Cursor::new(&changelog.document.links);
    let (mut references, mut credits) = (Cursor::new(&changelog.references), Cursor::new(&changelog.credits));
    for (index, item) in items.iter().enumerate() {
        if item.parent.is_none() {
            if list_end.is_none_or(|end| !changelog.document.is_blank(Span::new(end, item.span.start()))) {
                list += 1;
                introduction = introduction_of(changelog, item);
                list_role = role_by_place(changelog, item.span.start());
            }
            list_end = Some(item.span.end());
        }
        let marks = Marks { references: references.starting_in(item.span), credits: credits.starting_in(item.span) };
        let role = match item.parent.map(|parent| roles[parent]) {
            None | Some(Role::Group) => {
                list_role.unwrap_or_else(|| role_by_text(changelog, item, links.from(item.span.start()).first(), marks))
            }
            Some(Role::Entry) => Role::Detail,
            Some(inherited) => inherited,
        };
        if role == Role::Entry {
            let span = extent(changelog, index, marks);
            let marks = [references.indices_in(span), credits.indices_in(span)];
            entries.push(Entry::new(span, index, list, introduction, marks));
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

fn role_by_text(changelog: &Changelog, item: &Item, next_link: Option<&Link>, marks: Marks<'_>) -> Role {
    let text = changelog.text();
    if next_link.is_some_and(|link| link.span == item.lead && link.url.of(text).starts_with('#')) {
        Role::Contents
    } else if is_group(changelog, item, marks) {
        Role::Group
    } else if is_dependency(item.lead.of(text)) {
        Role::Dependency
    } else if is_person(text, item, marks) {
        Role::Contributor
    } else {
        Role::Entry
    }
}

fn is_group(changelog: &Changelog, item: &Item, marks: Marks<'_>) -> bool {
    let Some((&last, others)) = item.children.split_last() else { return false };
    let (items, prose) = (&changelog.document.items, &changelog.document.prose);
    let cites = |span: Span| !marks.references.starting_in(span).is_empty();
    let name_length = words(item.lead.of(prose)).take(LONGEST_COMPONENT + 1).count();
    let is_name = !item.lead.is_empty() && name_length <= LONGEST_COMPONENT;
    let is_lead_in = name_length > 1 || item.lead.of(prose).ends_with(':');
    let last_speaks_for_all = || {
        let is_alone_in_citing = !others.is_empty() && !others.iter().any(|&child| cites(items[child].span));
        cites(items[last].span)
            && ((is_lead_in && is_alone_in_citing)
                || marks.within(items[last].lead).own_words(changelog.text(), items[last].lead).next().is_none())
    };
    is_name && !(cites(item.lead) || cites(Span::new(items[last].span.end(), item.span.end())) || last_speaks_for_all())
}

/// A credit with nothing but a full name beside it.
fn is_person(text: &str, item: &Item, marks: Marks<'_>) -> bool {
    let has_only_a_name = || {
        let names: Vec<_> = marks.own_words(text, item.span).take(5).collect();
        (2..=4).contains(&names.len())
            && names.iter().all(|name| name.starts_with(char::is_uppercase) && !is_common_word(name))
    };
    item.span.len() < 200 && !marks.credits.is_empty() && marks.references.is_empty() && has_only_a_name()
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
    let lead = lead.trim_matches('`');
    match split_run(lead, |byte| byte != b' ') {
        (only, "") => only.rsplit_once('@').is_some_and(|(_, version)| is_revision(version)),
        (name, rest) => {
            let mut parts = rest.split(' ').skip(1);
            name.ends_with(':')
                && parts.next().is_some_and(is_revision)
                && parts.all(|part| matches!(part, "→" | "->" | "=>") || is_revision(part))
        }
    }
}

/// The paragraph that ends directly above `item`, unless it is a label or holds the end of an entry.
fn introduction_of(changelog: &Changelog, item: &Item) -> Option<Span> {
    let paragraphs = &changelog.document.paragraphs;
    let paragraph = paragraphs[paragraphs.last_from(item.span.start().checked_sub(1)?)?];
    let is_adjacent = changelog.document.is_blank(Span::new(paragraph.span.end(), item.span.start()));
    let is_label = changelog.headings.holding(paragraph.span.start()).is_some();
    (paragraph.place == Place::Top && is_adjacent && !is_label).then_some(paragraph.span)
}

/// The item, and any unindented text after it that holds its citation: generators paste notes without indenting them.
fn extent(changelog: &Changelog, index: usize, marks: Marks<'_>) -> Span {
    let (text, document) = (changelog.text(), &changelog.document);
    let item = &document.items[index];
    if item.content.is_empty() {
        return item.span;
    }
    if item.parent.is_some() || !marks.references.is_empty() {
        return item.content;
    }
    let next_item =
        document.items[index..].iter().map(|next| next.span.start()).find(|&start| start >= item.span.end());
    if next_item.is_some_and(|start| document.is_blank(Span::new(item.span.end(), start))) {
        return item.content;
    }
    let next_heading = changelog
        .headings
        .get(changelog.headings.last_from(item.span.start()).map_or(0, |it| it + 1))
        .map(|next| next.span.start());
    let sequel = Span::new(item.span.end(), next_item.into_iter().chain(next_heading).min().unwrap_or(text.len()));
    let cites = |span: Span| !changelog.references.starting_in(span).is_empty();
    let closing = document
        .paragraphs
        .starting_in(sequel)
        .iter()
        .find(|paragraph| cites(paragraph.span) && document.definitions.starting_in(paragraph.span).is_empty());
    closing.map_or(item.content, |paragraph| Span::new(item.content.start(), paragraph.span.end()))
}
