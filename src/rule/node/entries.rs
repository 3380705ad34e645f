//! Entries and other list items.

use super::table::{Table, field};
use super::{LintContext, Value, citations, history};
use crate::changelog::{Entry, EntryParts, IdKind, Layout, Part, Reference, Tense, Verb};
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
            "The scope in a leading `**scope:**`, `**scope**:` or `*(scope)*`",
            &|context, entry| {
                context.at(parts(context, entry).prefix.filter(|prefix| prefix.is_emphasized(context.text()))?.name)
            },
        ),
        field::<Entry>("reference-ids", "The numbers and tickets that it cites, without commits", &cites),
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
            &|context, entry| context.part(signature(entry.span.of(context.text()))?),
        ),
        field::<Entry>("quoted", "Whether it stands in a block quotation", &|context, entry| {
            Value::flag(item(context, entry).is_quoted)
        }),
        field::<Entry>(
            "link-kind",
            "The kind of page that its last linked citation opens, such as `pull`",
            &|context, entry| {
                entry
                    .attributions(context.changelog)
                    .references
                    .iter()
                    .rev()
                    .find_map(|it| citations::route(context, it))
            },
        ),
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
        field::<Entry>("recent", "Whether it is new, or within 60 entries of one that is", &|context, entry| {
            Value::flag(is_recent(context, entry)?)
        }),
        field::<Entry>("bullet", "Its list marker, unless that is a number", &|context, entry| {
            context.at(entry.bullet(context.changelog))
        }),
        field::<Entry>(
            "prefix",
            "The scope or tag that opens its wording, as `Store: ` or `[BUGFIX] ` does",
            &|context, entry| context.at(parts(context, entry).prefix?.span),
        ),
        field::<Entry>("prefix-name", "The same without its punctuation", &|context, entry| {
            context.at(parts(context, entry).prefix?.name)
        }),
        field::<Entry>("prefix-key", "That name in lower case", &|context, entry| {
            Some(Value::computed(parts(context, entry).prefix?.name.of(context.text()).to_lowercase()))
        }),
        field::<Entry>("prefix-misspelt", "Whether that name holds a misspelt word", &|context, entry| {
            Value::flag(context.misspellings().any_overlaps(parts(context, entry).prefix?.name))
        }),
        field::<Entry>("prefix-form", "How the prefix is written, such as `**{prefix-name}:** `", &|context, entry| {
            Some(Value::computed(parts(context, entry).prefix?.form(context.text())))
        }),
        field::<Entry>(
            "initial",
            "The first letter after any prefix, if it starts an everyday word",
            &|context, entry| context.at(parts(context, entry).initial(context.text())),
        ),
        field::<Entry>("capital", "Whether that letter is a capital", &|context, entry| {
            Value::flag(
                parts(context, entry).initial(context.text())?.of(context.text()).starts_with(char::is_uppercase),
            )
        }),
        field::<Entry>(
            "initial-in-code",
            "In a new entry, whether the old ones have that letter's word in backticks",
            &|context, entry| {
                let (terms, initial) =
                    (context.change?.terms(context.changelog), parts(context, entry).initial(context.text())?);
                Value::flag(terms[terms.holding(initial.start())?].uses_in_code > 0)
            },
        ),
        field::<Entry>("swapped-initial", "That letter in the other case", &|context, entry| {
            let letter = parts(context, entry).initial(context.text())?.of(context.text());
            Some(Value::computed(if letter.starts_with(char::is_uppercase) {
                letter.to_lowercase()
            } else {
                letter.to_uppercase()
            }))
        }),
        field::<Entry>("verb", "The first word after any prefix, if it is a well-known verb", &|context, entry| {
            context.at(verb(context, entry)?.span)
        }),
        field::<Entry>("tense", "That verb's tense: `imperative`, `present` or `past`", &|context, entry| {
            Some(Value::computed(verb(context, entry)?.tense.name()))
        }),
        field::<Entry>("imperative-verb", "That verb in the tense of `Fix`", &|context, entry| {
            Some(Value::computed(verb(context, entry)?.in_tense(Tense::Imperative)))
        }),
        field::<Entry>("present-verb", "That verb in the tense of `Fixes`", &|context, entry| {
            Some(Value::computed(verb(context, entry)?.in_tense(Tense::Present)))
        }),
        field::<Entry>("past-verb", "That verb in the tense of `Fixed`", &|context, entry| {
            Some(Value::computed(verb(context, entry)?.in_tense(Tense::Past)))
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
        field::<Entry>("parts", "Which of `wording`, `link` and `author` it has, in that order", &|context, entry| {
            let parts = parts(context, entry);
            let present = [Part::Text, Part::Link, Part::Author].into_iter().filter(|&part| parts.get(part).is_some());
            Some(Value::computed(present.map(Part::name).collect::<Vec<_>>().join(" ")))
        }),
        field::<Entry>("parts-text", "Those parts as written, with all that separates them", &|context, entry| {
            context.at(parts(context, entry).span)
        }),
        field::<Entry>("layout", "The same as a form, such as `{wording} ({link}) by {author}`", &|context, entry| {
            let layout = Layout::of(context.text(), &parts(context, entry))?;
            Some(Value::computed(layout.write(|part| format!("{{{}}}", part.name()))))
        }),
        field::<Entry>(
            "stop",
            "The full stop that ends its wording, or the empty place where one could stand",
            &|context, entry| context.at(parts(context, entry).sentence_stop(context.changelog)),
        ),
        field::<Entry>("closing-stop", "The same after a link or an author that ends it", &|context, entry| {
            context.at(Some(parts(context, entry)).filter(|parts| parts.is_regular(context.text()))?.closing_stop)
        }),
        field::<Entry>(
            "runs-on",
            "Whether no mark sets its link or its author apart from its wording",
            &|context, entry| {
                let parts = parts(context, entry);
                Value::flag([Part::Link, Part::Author].iter().any(|&part| parts.is_in_sentence(context.text(), part)))
            },
        ),
        history::ORIGIN,
        history::ORIGIN_PR,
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

fn is_recent(context: &LintContext<'_>, entry: &Entry) -> Option<bool> {
    const REACH: usize = 60;
    let (new, index) = (&context.change?.new_entries, context.changelog.entries.last_from(entry.span.start())?);
    Some(new.get(new.partition_point(|new| new.index + REACH < index))?.index <= index + REACH)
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

fn cites<'s>(context: &'s LintContext<'s>, entry: &Entry) -> Option<Value<'s>> {
    let citations =
        entry.attributions(context.changelog).references.iter().filter_map(|reference| reference.citation());
    let mut ids = citations.filter(|it| it.kind != IdKind::Hash).map(|it| it.id.of(context.text()));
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
    let mut words = entry.of(prose).split_ascii_whitespace().filter(|word| word.contains(char::is_alphabetic));
    let first = Span::locate(prose, words.next()?);
    Some(Span::new(first.start(), words.take(2).last().map_or(first, |last| Span::locate(prose, last)).end()))
}
