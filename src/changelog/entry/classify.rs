//! Decides which list items are entries, and what the others are.

use super::placeholder::{is_bare_label, is_prompt};
use super::sentence::{Tense, Verb};
use crate::changelog::model::{Attributions, Changelog, Entry, Role};
use crate::changelog::names::{self, words};
use crate::changelog::release::Version;
use crate::spelling::is_common_word;
use crate::syntax::{Document, Format, Item, Link, Place};
use crate::text::{Cursor, Sorted, Span, split_run};

/// The most words that name a component, as in "Command line".
const LONGEST_COMPONENT: usize = 4;
/// The most words in the name of a person.
const LONGEST_NAME: usize = 4;
/// A longer run of items with another bullet is a list of its own.
const MOST_SUBPOINTS: usize = 12;

pub(crate) fn classify(changelog: &Changelog) -> (Vec<Entry>, Vec<Role>) {
    let items = &changelog.document.items;
    let mut roles: Vec<Role> = Vec::with_capacity(items.len());
    let mut entries = Vec::with_capacity(items.len());
    let (mut list, mut list_end) = (0, None);
    let (mut introduction, mut introduces_people, mut list_role) = (None, false, None);
    let mut links = Cursor::new(&changelog.document.links);
    let (mut references, mut credits) = (Cursor::new(&changelog.references), Cursor::new(&changelog.credits));
    // The unindented sub-points of the last entry end before this item.
    let mut subpoints_end = 0;
    for (index, item) in items.iter().enumerate() {
        if item.parent.is_none() {
            if list_end.is_none_or(|end| !continues_list(changelog, end, item)) {
                list += 1;
                introduction = introduction_of(changelog, item);
                introduces_people = introduction.is_some_and(|it| names::introduces_people(it.of(changelog.text())));
                list_role = role_by_place(changelog, item.span.start());
            }
            list_end = Some(item.span.end());
        }
        let attributions =
            Attributions { references: references.starting_in(item.span), credits: credits.starting_in(item.span) };
        let role = match item.parent.map(|parent| roles[parent]) {
            _ if index < subpoints_end => Role::Detail,
            None if introduces_people && is_bare_name(changelog.text(), item, attributions) => Role::Contributor,
            None | Some(Role::Group) => list_role
                .unwrap_or_else(|| role_by_text(changelog, item, links.from(item.span.start()).first(), attributions)),
            Some(Role::Entry) => Role::Detail,
            Some(inherited) => inherited,
        };
        if role == Role::Entry {
            let subpoints = subpoints(changelog, index);
            subpoints_end = index + 1 + subpoints.len();
            let span = match subpoints.last().filter(|_| attributions.references.is_empty()) {
                Some(last) => Span::new(item.content.start(), last.span.end()),
                None => extent(changelog, index, attributions),
            };
            let attributions = [references.indices_in(span), credits.indices_in(span)];
            entries.push(Entry::new(span, index, list, introduction, attributions));
        }
        roles.push(role);
    }
    number_runs(&changelog.document, &mut entries);
    (entries, roles)
}

/// Whether `item` is in the same list as the item that ends at `end`. In a quotation, its marks stand between them.
fn continues_list(changelog: &Changelog, end: usize, item: &Item) -> bool {
    let gap = Span::new(end, item.span.start());
    let between = gap.of(changelog.text());
    changelog.document.is_blank(gap)
        || (item.is_quoted && !between.contains(char::is_alphanumeric) && !between.contains("\n\n"))
}

fn role_by_place(changelog: &Changelog, offset: usize) -> Option<Role> {
    let is_preamble = !changelog.releases.is_empty() && changelog.release_at(offset).is_none();
    let is_after_releases = changelog.releases.last().is_some_and(|last| offset >= last.body.end());
    let is_uncategorized =
        || changelog.section_at(offset).is_none_or(|index| changelog.sections[index].category.is_none());
    if changelog.lists_people_at(offset) {
        Some(Role::Contributor)
    } else if is_after_releases
        || (is_preamble && is_uncategorized())
        || changelog.is_under(offset, names::lists_downloads)
    {
        Some(Role::Note)
    } else {
        None
    }
}

fn role_by_text(changelog: &Changelog, item: &Item, next_link: Option<&Link>, attributions: Attributions<'_>) -> Role {
    let text = changelog.text();
    let is_template = || {
        is_bare_label(item.content.of(text))
            && changelog.release_of(item.span.start()).is_some_and(|it| it.unreleased.is_some())
    };
    if next_link.is_some_and(|link| link.span == item.own_text && link.url.of(text).starts_with('#')) {
        Role::Contents
    } else if item.children.is_empty() && (is_prompt(item.content.of(text)) || is_template()) {
        Role::Note
    } else if is_group(changelog, item, attributions) {
        Role::Group
    } else if is_dependency(item.own_text.of(text)) {
        Role::Dependency
    } else if is_person(text, item, attributions) {
        Role::Contributor
    } else {
        Role::Entry
    }
}

fn is_group(changelog: &Changelog, item: &Item, attributions: Attributions<'_>) -> bool {
    let Some((&last, others)) = item.children.split_last() else { return false };
    let (items, prose) = (&changelog.document.items, &changelog.document.prose);
    let cites = |span: Span| !attributions.references.starting_in(span).is_empty();
    let name_length = words(item.own_text.of(prose)).take(LONGEST_COMPONENT + 1).count();
    let is_name = !item.own_text.is_empty() && name_length <= LONGEST_COMPONENT;
    let is_lead_in = name_length > 1 || item.own_text.of(prose).ends_with(':');
    let last_speaks_for_all = || {
        is_lead_in && !others.is_empty() && cites(items[last].span) && !others.iter().any(|&it| cites(items[it].span))
    };
    let is_only_a_citation = |&child: &usize| {
        let Item { span, own_text, .. } = items[child];
        cites(span) && attributions.within(own_text).own_words(changelog.text(), own_text).next().is_none()
    };
    let is_cited_as_a_whole = || {
        cites(item.own_text)
            || cites(Span::new(items[last].span.end(), item.span.end()))
            || last_speaks_for_all()
            || [item.children[0], last].iter().any(is_only_a_citation)
    };
    // Among plain entries, "Fix crash when:" is a change. Among groups, "Build system" is a component.
    let is_change = || {
        // Some items explain "Added offline mode", and the others cite its steps.
        let explains = |child: &Item| {
            !cites(child.span)
                && words(child.own_text.of(prose)).nth(LONGEST_COMPONENT).is_some()
                && Verb::opening(changelog.text(), child.own_text).is_none()
        };
        let is_explained = || name_length > 1 && item.children.iter().any(|&child| explains(&items[child]));
        let is_wording =
            |verb: Verb| if attributions.references.is_empty() { verb.tense != Tense::Past } else { is_explained() };
        Verb::opening(changelog.text(), item.own_text).is_some_and(is_wording) && stands_beside_plain_item(items, item)
    };
    is_name && !is_cited_as_a_whole() && !is_change()
}

/// Whether the item above or below it, at its own level, has no items in it.
fn stands_beside_plain_item(items: &[Item], item: &Item) -> bool {
    let first_from = |offset| items.partition_point(|other| other.span.start() < offset);
    let beside = [first_from(item.span.start()).checked_sub(1), Some(first_from(item.span.end()))];
    beside
        .into_iter()
        .filter_map(|index| items.get(index?))
        .any(|it| it.parent == item.parent && it.children.is_empty())
}

/// The items directly after an entry that were meant to be nested in it: another bullet, or an indentation too
/// shallow to nest, sets them off. One such item alone may as well be an entry with a slip in it.
fn subpoints(changelog: &Changelog, index: usize) -> &[Item] {
    let (text, document) = (changelog.text(), &changelog.document);
    let (head, following) = (&document.items[index], &document.items[index + 1..]);
    let style = |item: &Item| (item.span.before(text, 8).len(), text.as_bytes()[item.span.start()].min(b'0'));
    let cites = |item: &Item| !changelog.references.starting_in(item.span).is_empty();
    let is_announced = head.own_text.of(text).ends_with(':');
    let mut end = head.span.end();
    let is_set_off = |item: &&Item| {
        let gap = Span::new(std::mem::replace(&mut end, item.span.end()), item.span.start());
        item.parent == head.parent
            && style(item) != style(head)
            && style(item).0 >= style(head).0
            && document.is_blank(gap)
    };
    let run = &following[..following.iter().take(MOST_SUBPOINTS + 1).take_while(is_set_off).count()];
    let are_details = is_announced && !cites(head) && !run.iter().rev().skip(1).any(cites)
        || (cites(head) && !run.iter().any(cites) && (is_announced || run.len() > 1));
    if are_details && run.len() <= MOST_SUBPOINTS { run } else { &[] }
}

/// A credit with nothing but a full name beside it.
fn is_person(text: &str, item: &Item, attributions: Attributions<'_>) -> bool {
    let has_only_a_name = || {
        let names: Vec<_> = attributions.own_words(text, item.span).take(LONGEST_NAME + 1).collect();
        (2..=LONGEST_NAME).contains(&names.len())
            && names.iter().all(|name| name.starts_with(char::is_uppercase) && !is_common_word(name))
    };
    item.span.len() < 200 && !attributions.credits.is_empty() && attributions.references.is_empty() && has_only_a_name()
}

/// A handle, or a few words that end as a name does and do not start as a change does.
fn is_bare_name(text: &str, item: &Item, attributions: Attributions<'_>) -> bool {
    let words = item.content.of(text).split_whitespace();
    let ends_in_plain_word = || words.clone().skip(1).last().is_some_and(|last| last.starts_with(char::is_lowercase));
    words.clone().nth(LONGEST_NAME).is_none()
        && !ends_in_plain_word()
        && attributions.references.is_empty()
        && Verb::opening(text, item.content).is_none()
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
fn extent(changelog: &Changelog, index: usize, attributions: Attributions<'_>) -> Span {
    let (text, document) = (changelog.text(), &changelog.document);
    let item = &document.items[index];
    if item.content.is_empty() {
        return item.span;
    }
    if item.parent.is_some() || !attributions.references.is_empty() {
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

fn number_runs(document: &Document, entries: &mut [Entry]) {
    for index in 1..entries.len() {
        let (above, entry) = (&entries[index - 1], &entries[index]);
        let (upper, own) = (&document.items[above.item], &document.items[entry.item]);
        let goes_on = above.list == entry.list
            && upper.margin(&document.text) == own.margin(&document.text)
            && !ends_in_label(upper, &document.text)
            && !depends_on_place(document, own.span);
        entries[index].run = above.run + usize::from(!goes_on);
    }
}

/// The item leads into those below it, or has taken in the line that was meant to head them.
fn ends_in_label(item: &Item, text: &str) -> bool {
    let written = item.span.of(text);
    let is_label = |line: &str| {
        let is_set_off = line.starts_with("**") && line.ends_with("**");
        let is_one_word = line.starts_with(char::is_alphanumeric) && !line.contains(' ');
        is_set_off || is_one_word || line.trim_start().starts_with("##")
    };
    written.ends_with(':') || written.rsplit_once('\n').is_some_and(|(_, last)| is_label(last))
}

/// In reStructuredText, each `[#]_` and each anonymous link takes the next target.
fn depends_on_place(document: &Document, span: Span) -> bool {
    let text = &document.text;
    document.format == Format::Rst
        && (["[#]_", "[*]_", "|__"].iter().any(|mark| span.of(text).contains(mark))
            || document.cross_references.starting_in(span).iter().any(|link| link.span.of(text).ends_with("__")))
}

impl Entry {
    pub fn repeats_item_above(&self, changelog: &Changelog) -> Option<bool> {
        let (text, items) = (changelog.text(), &changelog.document.items);
        let above = &changelog.entries[changelog.entries.last_from(self.span.start())?.checked_sub(1)?];
        let (upper, own) = (&items[above.item], &items[self.item]);
        let is_adjacent = Span::new(upper.span.end(), own.span.start()).of(text).trim_start().is_empty();
        let is_same = upper.span.of(text) == own.span.of(text) && own.span.contains(self.span);
        Some(self.bullet(changelog).is_some() && above.run == self.run && is_adjacent && is_same)
    }
}
