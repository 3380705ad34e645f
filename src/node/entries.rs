//! Entries and other list items.

use super::table::{Table, field};
use super::{Subject, Value};
use crate::changelog::{Entry, IdKind};
use crate::markdown::Item;
use crate::scan::chunks;
use crate::span::Span;

pub(super) const ROLE: &str = "`entry`, `group` (it names a component), `detail` (a part of an entry), `contents`, `contributor`, `dependency` or `note`";

pub(super) static ENTRY: Table<Entry> = Table {
    name: "entry",
    about: "One change: a list item with its continuation lines and nested items, without its marker",
    nodes: |subject| &subject.changelog.entries,
    columns: &[
        field::<Entry>("first-line", "Its first line", &|subject, entry| {
            subject.at(entry.span.first_line(subject.text()))
        }),
        field::<Entry>("first-word", "Its first word that is no part of a citation or a credit", &|subject, entry| {
            subject.part(entry.first_word(subject.changelog)?)
        }),
        field::<Entry>("opening", "Its first three words", &|subject, entry| {
            subject.at(opening(&subject.changelog.document.prose, entry.span))
        }),
        field::<Entry>("lead", "Its text before any nested item", &|subject, entry| {
            subject.at(item(subject, entry).lead)
        }),
        field::<Entry>("summary", "Its text without citations and credits", &|subject, entry| {
            Some(Value::computed(entry.summary(subject.changelog)))
        }),
        field::<Entry>(
            "scope",
            "The scope in a leading `**scope:**`, `**scope**:` or `*(scope)*`",
            &|subject, entry| subject.part(scope(entry.span.of(subject.text()))?),
        ),
        field::<Entry>("cites", "The numbers and tickets that it cites, without commits", &cites),
        field::<Entry>("sentence", "Its text up to the citations and credits that end it", &|subject, entry| {
            subject.at(entry.sentence(subject.changelog))
        }),
        field::<Entry>("ending", "Its last 40 bytes", &|subject, entry| {
            subject.at(Span::new(entry.span.start().max(entry.span.end().saturating_sub(40)), entry.span.end())
                .widened(subject.text()))
        }),
        field::<Entry>(
            "signature",
            "A name in plain text that ends it, as in `(Some Name)` or `by name`",
            &|subject, entry| subject.part(signature(entry.span.of(subject.text()))?),
        ),
        field::<Entry>("quoted", "Whether it stands in a block quotation", &|subject, entry| {
            Value::flag(item(subject, entry).span.before(subject.text(), 20).contains('>'))
        }),
        field::<Entry>(
            "route",
            "The kind of page that its last linked citation opens, such as `pull`",
            &|subject, entry| {
                subject.at(entry.marks(subject.changelog).references.iter().rev().find_map(|reference| reference.route))
            },
        ),
        field::<Entry>("cited", "Whether it cites anything", &|subject, entry| {
            Value::flag(!entry.marks(subject.changelog).references.is_empty())
        }),
        field::<Entry>("links", "Whether any of its citations is a link", &|subject, entry| {
            Value::flag(entry.marks(subject.changelog).references.iter().any(|reference| reference.url.is_some()))
        }),
        field::<Entry>("items", "How many items are nested directly in it", &|subject, entry| {
            Some(Value::number(item(subject, entry).children.len()))
        }),
        field::<Entry>("group", "The item above it that names its component", &|subject, entry| {
            subject.at(subject.changelog.document.items[item(subject, entry).parent?].lead)
        }),
        field::<Entry>("list", "A number that the entries of one unbroken list share", &|_, entry| {
            Some(Value::number(entry.list))
        }),
        field::<Entry>("introduction", "The paragraph that leads into its list", &|subject, entry| {
            subject.at(entry.introduction)
        }),
    ],
};

pub(super) static ITEM: Table<Item> = Table {
    name: "item",
    about: "Any list item, at any depth, with its marker",
    nodes: |subject| &subject.changelog.document.items,
    columns: &[
        field::<Item>("role", ROLE, &|subject, item| {
            Some(Value::computed(subject.changelog.role_at(item.span.start())?.name()))
        }),
        field::<Item>("marker", "Its bullet or number", &|subject, item| {
            subject.at(Span::new(item.span.start(), item.content.start()).trimmed(subject.text()))
        }),
        field::<Item>("lead", "Its text before any nested item", &|subject, item| subject.at(item.lead)),
        field::<Item>("nested", "Whether it lies in another item", &|_, item| Value::flag(item.parent.is_some())),
    ],
};

fn item<'s>(subject: &Subject<'s>, entry: &Entry) -> &'s Item {
    &subject.changelog.document.items[entry.item]
}

fn scope(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix("*(") {
        return rest.split_once(")*").map(|(scope, _)| scope);
    }
    let (bold, rest) = text.strip_prefix("**")?.split_once("**")?;
    bold.strip_suffix(':').or(rest.starts_with(':').then_some(bold))
}

fn cites<'s>(subject: &'s Subject<'s>, entry: &Entry) -> Option<Value<'s>> {
    let citations = entry.marks(subject.changelog).references.iter().filter_map(|reference| reference.citation());
    let mut ids = citations.filter(|it| it.kind != IdKind::Hash).map(|it| it.id.of(subject.text()));
    let first = Value::computed(ids.next()?);
    Some(ids.fold(first, |all, id| Value::computed(all.text.into_owned() + " " + id)))
}

fn signature(text: &str) -> Option<&str> {
    let text = text.trim_end_matches('.');
    let enclosed = text.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map(|(_, inner)| inner);
    let is_full_name =
        |name: &&str| name.split([' ', ',']).filter(|word| word.starts_with(char::is_uppercase)).count() >= 2;
    let after_by =
        text.rsplit_once(" by ").map(|(_, name)| name).filter(|name| name.len() <= 40 && name.split(' ').count() <= 3);
    enclosed.filter(is_full_name).filter(|name| !name.contains(['#', '/'])).or(after_by)
}

fn opening(prose: &str, entry: Span) -> Option<Span> {
    let mut words = chunks(entry.of(prose)).filter(|word| word.contains(char::is_alphabetic));
    let first = Span::locate(prose, words.next()?);
    Some(Span::new(first.start(), words.take(2).last().map_or(first, |last| Span::locate(prose, last)).end()))
}
