//! Decides which list items are entries.

use std::cell::OnceCell;

use super::{Changelog, Version, is_one_of, words};
use crate::markdown::{Item, Place};
use crate::span::{Sorted, Span, gaps, located};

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

/// One change: a list item with its continuation lines and nested items.
pub(crate) struct Entry {
    /// Without the list marker.
    pub span: Span,
    pub item: usize,
    /// Entries in one unbroken list share this number.
    pub list: usize,
    /// The paragraph that leads into its list.
    pub introduction: Option<Span>,
    summary: OnceCell<String>,
}

located!(Entry);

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

impl Entry {
    /// Its own words: the text without citations and credits.
    pub fn summary(&self, changelog: &Changelog) -> &str {
        self.summary.get_or_init(|| {
            let references = changelog.references.starting_in(self.span).iter();
            let cited = references.filter_map(|it| {
                if it.is_short() { Some(it.span) } else { Some(Span::new(it.label?.end, it.span.end)) }
            });
            let mut holes: Vec<_> =
                cited.chain(changelog.credits.starting_in(self.span).iter().map(|it| it.span)).collect();
            holes.sort_unstable();
            gaps(self.span, holes).map(|piece| piece.of(changelog.text())).collect()
        })
    }

    /// Its text up to the citations and credits that end it.
    pub fn sentence(&self, changelog: &Changelog) -> Span {
        let references =
            changelog.references.starting_in(self.span).iter().filter(|it| it.is_short()).map(|it| it.span);
        let mut marks: Vec<_> =
            references.chain(changelog.credits.starting_in(self.span).iter().map(|it| it.span)).collect();
        marks.sort_unstable();
        let is_connective = |word| is_one_of(word, &["pr", "by", "in", "and", "see", "thanks"]);
        let pieces: Vec<_> = gaps(self.span, marks).collect();
        let Some(&last) = pieces.iter().rfind(|piece| !words(piece.of(changelog.text())).all(is_connective)) else {
            return self.span;
        };
        if last.end == self.span.end {
            return self.span;
        }
        let text =
            Span::new(self.span.start, last.end).of(changelog.text()).trim_end_matches([' ', '\n', '(', '[', ',', '-']);
        let text = text.rsplit_once(' ').filter(|&(_, word)| is_connective(word)).map_or(text, |(rest, _)| rest);
        Span::locate(changelog.text(), text)
    }
}

impl Changelog {
    /// Whether `span` is a part of the name of a person, a dependency or a repository.
    pub fn is_name_at(&self, span: Span) -> bool {
        let is_heading = self.headings.holding(span.start).is_some();
        let is_cited = self.references.holding(span.start).is_some_and(|index| self.references[index].is_short());
        is_cited
            || self.credits.holding(span.start).is_some()
            || self.role_at(span.start) == Some(Role::Dependency)
            || (!is_heading && self.lists_people_at(span.start))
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
            entries.push(Entry {
                span: extent(changelog, index),
                item: index,
                list,
                introduction,
                summary: OnceCell::new(),
            });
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
    } else {
        Role::Entry
    }
}

fn is_group(changelog: &Changelog, item: &Item) -> bool {
    let Some((&last, others)) = item.children.split_last() else { return false };
    let items = &changelog.document.items;
    let cites = |span: Span| !changelog.references.starting_in(span).is_empty();
    let is_name =
        !item.lead.is_empty() && words(item.lead.of(&changelog.document.prose)).nth(LONGEST_COMPONENT).is_none();
    // A link after the last of several nested items belongs to the whole.
    let only_last_cites =
        || !others.is_empty() && cites(items[last].span) && !others.iter().any(|&child| cites(items[child].span));
    let is_lead_in = item.lead.of(changelog.text()).ends_with(':');
    let has_own_citation = || {
        cites(item.lead) || cites(Span::new(items[last].span.end, item.span.end)) || (is_lead_in && only_last_cites())
    };
    is_name && !has_own_citation()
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
