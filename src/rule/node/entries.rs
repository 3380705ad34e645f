//! Entries and other list items.

use super::table::{Table, field};
use super::{LintContext, Value};
use crate::changelog::{Entry, EntryParts, Part, Reference, Verb};
use crate::facts::Origin;
use crate::syntax::Item;
use crate::text::{Sorted, Span};

pub(super) const ROLE: &str = "`entry`, `group` (it names a component), `detail` (a part of an entry), `contents`, `contributor`, `dependency` or `note`";

pub(super) static ENTRY: Table<Entry> = Table {
    name: "entry",
    about: "One change: a list item with its continuation lines and nested items, without its marker",
    nodes: |context| &context.changelog.entries,
    columns: &[
        field::<Entry>("first-line", "Its first line", &|context, entry| {
            context.at(entry.span.first_line(context.text()))
        }),
        field::<Entry>("first-word", "Its first word that is no part of a citation or a credit", &|context, entry| {
            context.part(entry.first_word(context.changelog)?)
        }),
        field::<Entry>("first-words", "Its first three words", &|context, entry| {
            context.at(opening(&context.changelog.document.prose, entry.span))
        }),
        field::<Entry>("own-text", "Its text before any nested item", &|context, entry| {
            context.at(item(context, entry).own_text)
        }),
        field::<Entry>("summary", "Its text without citations and credits", &|context, entry| {
            Some(Value::computed(entry.summary(context.changelog)))
        }),
        field::<Entry>(
            "scope",
            "The name of the scope or tag that opens its wording: `cli` in `**cli:**`, `cli:`, `(cli)`, `[cli]`, `fix(cli):` and `[FIX] cli:`",
            &|context, entry| context.at(parts(context, entry).scope),
        ),
        field::<Entry>("reference-ids", "The numbers and tickets that it cites, without commits", &|context, entry| {
            let mut ids = entry.cited_ids(context.changelog);
            let first = Value::computed(ids.next()?);
            Some(ids.fold(first, |all, id| Value::computed(all.text.into_owned() + " " + id)))
        }),
        field::<Entry>("sentence", "Its text up to the citations and credits that end it", &|context, entry| {
            let parts = EntryParts::within(context.changelog, entry, entry.span);
            context.at(parts.closing_stop.map_or(entry.span, |_| Span::new(entry.span.start(), parts.text.end())))
        }),
        field::<Entry>("last-40-bytes", "Its last 40 bytes", &|context, entry| {
            context.at(Span::new(entry.span.start().max(entry.span.end().saturating_sub(40)), entry.span.end())
                .widened(context.text()))
        }),
        field::<Entry>(
            "author-name",
            "A name in plain text that ends it, as in `(Some Name)` or `by name`",
            &|context, entry| context.part(entry.signature(context.text())?),
        ),
        field::<Entry>(
            "link-kind",
            "The kind of page that its last linked citation opens, such as `pull`",
            &|context, entry| entry.link_kind(context.changelog).map(Value::computed),
        ),
        field::<Entry>("quoted", "Whether it stands in a block quotation", &|context, entry| {
            Value::flag(item(context, entry).is_quoted)
        }),
        field::<Entry>("has-reference", "Whether it cites anything", &|context, entry| {
            Value::flag(!entry.attributions(context.changelog).references.is_empty())
        }),
        field::<Entry>("has-link", "Whether any of its citations is a link", &|context, entry| {
            Value::flag(entry.attributions(context.changelog).references.iter().any(Reference::is_linked))
        }),
        field::<Entry>("items", "How many items are nested directly in it", &|context, entry| {
            Some(Value::number(item(context, entry).children.len()))
        }),
        field::<Entry>("group", "The item above it that names its component", &|context, entry| {
            context.at(context.changelog.document.items[item(context, entry).parent?].own_text)
        }),
        field::<Entry>("list", "A number that the entries of one unbroken list share", &|_, entry| {
            Some(Value::number(entry.list))
        }),
        field::<Entry>("run", "The same for the entries of a list that no label or indentation parts", &|_, entry| {
            Some(Value::number(entry.run))
        }),
        field::<Entry>(
            "repeats-item-above",
            "Whether the item directly above is written, and renders, exactly as it does",
            &|context, entry| Value::flag(entry.repeats_item_above(context.changelog)?),
        ),
        field::<Entry>("introduction", "The paragraph that leads into its list", &|context, entry| {
            context.at(entry.introduction)
        }),
        field::<Entry>(
            "siblings-cite",
            "In a new entry, whether two or more old ones near it have the same introduction, and four in five cite",
            &|context, entry| Value::flag(siblings_cite(context, entry)?),
        ),
        field::<Entry>("new", "Whether the change that is being checked adds it", &|context, entry| {
            Value::flag(context.change?.new_entries.holding(entry.span.start()).is_some())
        }),
        field::<Entry>("bullet", "Its list marker, unless that is a number", &|context, entry| {
            context.at(entry.bullet(context.changelog))
        }),
        field::<Entry>(
            "prefix",
            "The first scope or tag with its punctuation, such as `Store: ` or `[BUGFIX] `",
            &|context, entry| context.at(parts(context, entry).prefix?.span),
        ),
        field::<Entry>(
            "capital",
            "Whether its words start with an everyday word that has a capital",
            &|context, entry| {
                Value::flag(
                    parts(context, entry).initial(context.text())?.of(context.text()).starts_with(char::is_uppercase),
                )
            },
        ),
        field::<Entry>("verb", "The first word after any prefix, if it is a well-known verb", &|context, entry| {
            context.at(verb(context, entry)?.span)
        }),
        field::<Entry>("tense", "That verb's tense: `imperative`, `present` or `past`", &|context, entry| {
            Some(Value::computed(verb(context, entry)?.tense.name()))
        }),
        field::<Entry>(
            "wording",
            "Its own text, without the link and the author that stand before or after it",
            &|context, entry| context.at(parts(context, entry).text),
        ),
        field::<Entry>("link", "The citations before or after its wording", &|context, entry| {
            context.at(parts(context, entry).get(Part::Link))
        }),
        field::<Entry>("author", "The credits after its wording", &|context, entry| {
            context.at(parts(context, entry).get(Part::Author))
        }),
        field::<Entry>(
            "stop",
            "The full stop that ends its wording, or the empty place where one could stand",
            &|context, entry| context.at(parts(context, entry).sentence_stop(context.changelog)),
        ),
        field::<Entry>(
            "origin",
            "With `--history`, what brought it: `pull-request`, or `commit` for one outside any. Absent if that is unclear",
            &|context, entry| {
                Some(Value::computed(if context.origin_of(entry)? == Origin::Direct {
                    "commit"
                } else {
                    "pull-request"
                }))
            },
        ),
        field::<Entry>("origin-pr", "The number of that pull request", &|context, entry| match context
            .origin_of(entry)?
        {
            Origin::PullRequest(number) => Some(Value::computed(number.to_string())),
            Origin::Direct => None,
        }),
    ],
};

pub(super) static ITEM: Table<Item> = Table {
    name: "item",
    about: "Any list item, at any depth, with its marker",
    nodes: |context| &context.changelog.document.items,
    columns: &[
        field::<Item>("role", ROLE, &|context, item| {
            Some(Value::computed(context.changelog.role_at(item.span.start())?.name()))
        }),
        field::<Item>("marker", "Its bullet or number", &|context, item| context.at(item.marker(context.text()))),
        field::<Item>("own-text", "Its text before any nested item", &|context, item| context.at(item.own_text)),
        field::<Item>(
            "follows-text",
            "In reStructuredText, whether the text above takes it in, for want of a blank line",
            &|_, item| Value::flag(item.follows_text),
        ),
        field::<Item>("nested", "Whether it lies in another item", &|_, item| Value::flag(item.parent.is_some())),
    ],
};

fn item<'s>(context: &LintContext<'s>, entry: &Entry) -> &'s Item {
    &context.changelog.document.items[entry.item]
}

fn parts<'s>(context: &LintContext<'s>, entry: &Entry) -> EntryParts<'s> {
    EntryParts::of(context.changelog, entry)
}

fn verb(context: &LintContext<'_>, entry: &Entry) -> Option<Verb> {
    Verb::opening(context.text(), parts(context, entry).words)
}

fn siblings_cite(context: &LintContext<'_>, entry: &Entry) -> Option<bool> {
    const REACH: usize = 20;
    let (changelog, change, own) = (context.changelog, context.change?, entry.introduction?);
    let index = change.new_entries[change.new_entries.holding(entry.span.start())?].index;
    let near = changelog.entries.iter().take(index + REACH).skip(index.saturating_sub(REACH));
    // It may name its release.
    let letters = |span: Span| span.of(context.text()).chars().filter(|c| c.is_alphabetic());
    let is_alike = |other: Span| other == own || letters(other).eq(letters(own));
    let siblings = near.filter(|it| it.introduction.is_some_and(is_alike) && !change.touches(it.span));
    let cite: Vec<_> = siblings.map(|it| !it.attributions(changelog).references.is_empty()).collect();
    Some(cite.len() > 1 && 5 * cite.iter().filter(|&&cites| cites).count() >= 4 * cite.len())
}

fn opening(prose: &str, entry: Span) -> Option<Span> {
    let mut words = entry.of(prose).split_ascii_whitespace().filter(|word| word.contains(char::is_alphabetic));
    let first = Span::locate(prose, words.next()?);
    Some(Span::new(first.start(), words.take(2).last().map_or(first, |last| Span::locate(prose, last)).end()))
}
