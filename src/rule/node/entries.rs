//! Entries and other list items.

use super::table::{Table, fields};
use super::{LintContext, Value};
use crate::changelog::{Entry, EntryParts, Part, Reference, Tense, Verb};
use crate::facts::Origin;
use crate::syntax::Item;
use crate::text::{Sorted, Span};

const ROLE: &str = "`entry`, `group` (it names a component), `detail` (a part of an entry), `contents`, `contributor`, `dependency` or `note`";

pub(super) static ENTRY: Table<Entry> = Table {
    name: "entry",
    about: "One change: a list item with its continuation lines and nested items, without its marker",
    nodes: |context| &context.changelog.entries,
    columns: fields! { |context, entry: Entry|
        "first-line": "Its first line" => context.at(entry.span.first_line(context.text())),
        "first-word": "Its first word that is no part of a citation or a credit" =>
            context.part(entry.first_word(context.changelog)?),
        "first-words": "Its first three words" => context.at(opening(&context.changelog.document.prose, entry.span)),
        "own-text": "Its text before any nested item" => context.at(item(context, entry).own_text),
        "summary": "Its text without citations and credits" => Some(Value::computed(entry.summary(context.changelog))),
        "scope": "The name of the scope or tag that opens its wording: `cli` in `**cli:**`, `cli:`, `(cli)`, `[cli]`, `fix(cli):` and `[FIX] cli:`" =>
            context.at(entry.parts(context.changelog).scope),
        "reference-ids": "The numbers and tickets that it cites, without commits" => {
            let mut ids = entry.cited_ids(context.changelog);
            let first = Value::computed(ids.next()?);
            Some(ids.fold(first, |all, id| Value::computed(all.text.into_owned() + " " + id)))
        },
        "sentence": "Its text up to the citations and credits that end it" => {
            let parts = EntryParts::within(context.changelog, entry, entry.span);
            context.at(parts.closing_stop.map_or(entry.span, |_| Span::new(entry.span.start(), parts.text.end())))
        },
        "last-40-bytes": "Its last 40 bytes" =>
            context.at(Span::new(entry.span.start().max(entry.span.end().saturating_sub(40)), entry.span.end())
                .widened(context.text())),
        "author-name": "The name that ends it, as in `(Some Name)` or `by name`" =>
            context.part(entry.signature(context.text())?),
        "link-kind": "The kind of page that its last linked citation opens, such as `pull`" =>
            entry.link_kind(context.changelog).map(Value::computed),
        "quoted": "Whether it stands in a block quotation" => Value::flag(item(context, entry).is_quoted),
        "has-reference": "Whether it cites anything" =>
            Value::flag(!entry.attributions(context.changelog).references.is_empty()),
        "has-link": "Whether any of its citations is a link" =>
            Value::flag(entry.attributions(context.changelog).references.iter().any(Reference::is_linked)),
        "items": "How many items are nested directly in it" => Some(Value::number(item(context, entry).children.len())),
        "group": "The item above it that names its component" =>
            context.at(context.changelog.document.items[item(context, entry).parent?].own_text),
        "list": "A number that the entries of one unbroken list share" => Some(Value::number(entry.list)),
        "run": "The same, but a label such as `**Linux**` or another indentation starts a new one" =>
            Some(Value::number(entry.run)),
        "repeats-item-above": "Whether the item directly above is written, and renders, exactly as it does" =>
            Value::flag(entry.repeats_item_above(context.changelog)?),
        "introduction": "The paragraph that leads into its list" => context.at(entry.introduction),
        "siblings-cite": "For a new entry, whether the old ones near it that have the same introduction usually cite" =>
            Value::flag(siblings_cite(context, entry)?),
        "new": "Whether the change that is being checked adds it" =>
            Value::flag(context.change?.new_entries.holding(entry.span.start()).is_some()),
        "bullet": "Its list marker, unless that is a number" => context.at(entry.bullet(context.changelog)),
        "prefix": "The first scope or tag with its punctuation, such as `Store: ` or `[BUGFIX] `" =>
            context.at(entry.parts(context.changelog).prefix?.span),
        "capital": "Whether it starts with a capital. Absent too if its first word is a name or code" =>
            Value::flag(entry.parts(context.changelog).initial(context.text())?.of(context.text()).starts_with(char::is_uppercase)),
        "verb": "The first word after any prefix, if it is a well-known verb" => context.at(verb(context, entry)?.span),
        "tense": "That verb's tense: `imperative`, `present` or `past`" =>
            Some(Value::computed(verb(context, entry)?.tense.name())),
        "imperative-verb": "That verb in the imperative, for a fix" => in_tense(context, entry, Tense::Imperative),
        "present-verb": "The same in the present tense" => in_tense(context, entry, Tense::Present),
        "past-verb": "The same in the past tense" => in_tense(context, entry, Tense::Past),
        "wording": "Its own text, without the link and the author that stand before or after it" =>
            context.at(entry.parts(context.changelog).text),
        "link": "The citations before or after its wording" => context.at(entry.parts(context.changelog).get(Part::Link)),
        "author": "The credits after its wording" => context.at(entry.parts(context.changelog).get(Part::Author)),
        "stop": "The full stop that ends its wording. Without one it is empty, and marks the place for a fix" =>
            context.at(entry.parts(context.changelog).sentence_stop(context.changelog)),
        "origin": "With `--history`, what brought it: `pull-request`, or `commit` for one outside any. Absent if that is unclear" =>
            Some(Value::computed(if context.origin_of(entry)? == Origin::Direct { "commit" } else { "pull-request" })),
        "origin-pr": "The number of that pull request. For a new entry, that of a merged one with the same title" =>
            if let Origin::PullRequest(it) = context.origin_of(entry)? { Some(Value::computed(it.to_string())) } else { None },
    },
};

pub(super) static ITEM: Table<Item> = Table {
    name: "item",
    about: "Any list item, at any depth, with its marker",
    nodes: |context| &context.changelog.document.items,
    columns: fields! { |context, item: Item|
        "role": ROLE => Some(Value::computed(context.changelog.role_at(item.span.start())?.name())),
        "marker": "Its bullet or number" => context.at(item.marker(context.text())),
        "own-text": "Its text before any nested item" => context.at(item.own_text),
        "follows-text": "In reStructuredText, whether the text above takes it in, for want of a blank line" =>
            Value::flag(item.follows_text),
        "nested": "Whether it lies in another item" => Value::flag(item.parent.is_some()),
    },
};

fn item<'s>(context: &LintContext<'s>, entry: &Entry) -> &'s Item {
    &context.changelog.document.items[entry.item]
}

fn verb(context: &LintContext<'_>, entry: &Entry) -> Option<Verb> {
    Verb::opening(context.text(), entry.parts(context.changelog).words)
}

fn in_tense(context: &LintContext<'_>, entry: &Entry, tense: Tense) -> Option<Value<'static>> {
    Some(Value::computed(verb(context, entry)?.in_tense(tense)))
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
