//! The entries that a change adds, and the terms in them. There are such nodes only with a base revision.

use super::table::{Table, field};
use super::{LintContext, Value};
use crate::changelog::diff::{NewEntry, SwallowedEntry, Term};
use crate::changelog::{EntryParts, Numbered, Part, numbers};
use crate::spelling::is_common_word;
use crate::text::Sorted;

/// How many entries of a release are searched for a later pull request.
const MOST_ENTRIES_OF_A_RELEASE: usize = 500;

pub(super) static NEW_ENTRY: Table<NewEntry> = Table {
    name: "new-entry",
    about: "An entry that the change adds, with `--since` or `--staged`. One that it moves or rewords is not new",
    nodes: |context| context.change.map_or(&[], |change| &change.new_entries),
    columns: &[
        field::<NewEntry>("published", "Whether the base had already published its release", &|_, entry| {
            Value::flag(entry.is_in_published_release)
        }),
        field::<NewEntry>("filler", "Whether it has no words of its own, or only such as `TODO`", &|context, entry| {
            Value::flag(context.changelog.entries[entry.index].says_nothing(context.changelog))
        }),
        field::<NewEntry>("twin", "Whether the base has an entry with the same text", &|_, entry| {
            Value::flag(entry.has_twin)
        }),
        field::<NewEntry>("stand-in", "A template's handle in its credit, such as `@yourname`", &|context, entry| {
            let parts = EntryParts::of(context.changelog, &context.changelog.entries[entry.index]);
            context.at(parts
                .attributions_in(Part::Author)
                .credits
                .iter()
                .find(|it| it.is_stand_in(context.text()))?
                .label)
        }),
        field::<NewEntry>(
            "took-citation-of",
            "The entry above, if that has lost its citation to this one",
            &|context, entry| context.at(entry.took_citation_of),
        ),
        field::<NewEntry>(
            "number",
            "With `--pr`, the number in its link that most likely means the pull request",
            &|context, entry| context.at(cited(context, entry)?.id),
        ),
        field::<NewEntry>("number-kind", "`pull` or `issue`, if the link of that number tells", &|context, entry| {
            Some(Value::computed(if cited(context, entry)?.is_issue? { "issue" } else { "pull" }))
        }),
        field::<NewEntry>(
            "number-below-pr",
            "By how much that number is lower than `--pr`; absent if it is higher",
            &|context, entry| {
                Some(Value::computed(pr(context)?.checked_sub(cited(context, entry)?.number)?.to_string()))
            },
        ),
        field::<NewEntry>(
            "number-in-history",
            "`merged` or `unmerged`, if the clone has enough history to tell",
            &|context, entry| {
                let is_merged = cited(context, entry)?.is_merged(context.facts.merged.as_ref()?)?;
                Some(Value::computed(if is_merged { "merged" } else { "unmerged" }))
            },
        ),
        field::<NewEntry>(
            "number-title-percent",
            "If that pull request is merged, the percentage of the longer words in its title that the entry has too",
            &|context, entry| {
                let (number, merged) = (cited(context, entry)?, context.facts.merged.as_ref()?);
                let summary = context.changelog.entries[entry.index].summary(context.changelog);
                let (shared, all) = number.title_words_in(&summary, merged)?;
                Value::percent(shared, all)
            },
        ),
        field::<NewEntry>(
            "number-predates-release",
            "Whether that pull request was merged before one that an old entry of the same release cites",
            &|context, entry| Value::flag(predates_release(context, entry)?),
        ),
        field::<NewEntry>("number-uses", "How often the base cites that number", &|context, entry| {
            let number = cited(context, entry)?.number;
            Some(Value::number(context.change?.old_numbers.get(&number).copied().unwrap_or(0)))
        }),
        field::<NewEntry>(
            "number-is-highest",
            "Whether it is higher than any that the base cites",
            &|context, entry| {
                Value::flag(context.change?.old_numbers.range(cited(context, entry)?.number..).next().is_none())
            },
        ),
        field::<NewEntry>(
            "number-beside",
            "An old entry directly above or below that cites the same number",
            &|context, entry| {
                let number = cited(context, entry)?.number.to_string();
                let beside = [entry.index.checked_sub(1), Some(entry.index + 1)].into_iter();
                let mut spans = beside.filter_map(|index| Some(context.changelog.entries.get(index?)?.span));
                let change = context.change?;
                context.at(spans
                    .find(|&span| !change.touches(span) && numbers(context.changelog, span).any(|it| it == number)))
            },
        ),
    ],
};

pub(super) static SWALLOWED_ENTRY: Table<SwallowedEntry> = Table {
    name: "swallowed-entry",
    about: "A line that the change writes as a list item, and that the markup takes for something else",
    nodes: |context| context.change.map_or(&[], |change| &change.swallowed_entries),
    columns: &[
        field::<SwallowedEntry>(
            "by",
            "`code-block`, `paragraph`, `html`, `comment`, `unclosed-comment` or `unclosed-fence`",
            &|_, entry| Some(Value::computed(entry.by.name())),
        ),
        field::<SwallowedEntry>(
            "introduced",
            "Whether a colon leads into the code or the comment that holds it",
            &|_, entry| Value::flag(entry.is_introduced),
        ),
        field::<SwallowedEntry>("usual", "Whether the base has more such lines than entries", &|_, entry| {
            Value::flag(entry.is_usual)
        }),
    ],
};

pub(super) static TERM: Table<Term> = Table {
    name: "term",
    about: "A word or a name in the prose of a new entry. Its counts are those of the 600 nearest old entries",
    nodes: |context| context.change.map_or(&[], |change| change.terms(context.changelog)),
    columns: &[
        field::<Term>(
            "style",
            "If it looks like code: `flag`, `call`, `path`, `snake-case`, `dotted`, `camel-case` or `pascal-case`",
            &|_, term| Some(Value::computed(term.style?.name())),
        ),
        field::<Term>("common", "Whether it is an everyday English word", &|context, term| {
            Value::flag(is_common_word(term.span.of(context.text())))
        }),
        field::<Term>("opens-sentence", "Whether its only capital is that of a sentence's start", &|_, term| {
            Value::flag(term.opens_sentence)
        }),
        field::<Term>("uses", "How often it occurs outside code, in this letter case", &|_, term| {
            Some(Value::number(term.uses))
        }),
        field::<Term>("uses-in-code", "How often it occurs in backticks", &|_, term| {
            Some(Value::number(term.uses_in_code))
        }),
        field::<Term>("code-percent", "The percentage of all its uses that are in backticks", &|_, term| {
            Value::percent(term.uses_in_code, term.uses_in_code + term.uses)
        }),
        field::<Term>("style-names", "How many different names of its style occur", &|_, term| {
            Some(Value::number(term.style_in_code.1))
        }),
        field::<Term>("style-code-percent", "The percentage of those that are in backticks", &|_, term| {
            Value::percent(term.style_in_code.0, term.style_in_code.1)
        }),
        field::<Term>("as-code", "The term in backticks, two on each side in reStructuredText", &|context, term| {
            Some(Value::computed(context.changelog.document.format.code(term.span.of(context.text()))))
        }),
        field::<Term>("other-case", "The commonest other letter case in which it occurs", &|context, term| {
            context.at(term.other_case?.0)
        }),
        field::<Term>("other-case-uses", "How often that occurs", &|_, term| Some(Value::number(term.other_case?.1))),
        field::<Term>("other-case-percent", "The percentage of the uses of both that are in that case", &|_, term| {
            Value::percent(term.other_case?.1, term.other_case?.1 + term.uses)
        }),
    ],
};

pub(super) fn pr(context: &LintContext<'_>) -> Option<u64> {
    context.facts.pr.as_ref()?.parse().ok()
}

pub(super) fn cited<'s>(context: &'s LintContext<'s>, entry: &NewEntry) -> Option<Numbered<'s>> {
    let changelog = context.changelog;
    Numbered::likeliest(
        changelog,
        &changelog.entries[entry.index],
        context.convention.repository.as_deref(),
        pr(context)?,
    )
}

fn predates_release(context: &LintContext<'_>, entry: &NewEntry) -> Option<bool> {
    let (changelog, change, merged) = (context.changelog, context.change?, context.facts.merged.as_ref()?);
    let age = merged.get(&cited(context, entry)?.number)?.age;
    let entries = changelog.entries.starting_in(changelog.release_of(entry.span.start())?.body);
    let old = entries.iter().take(MOST_ENTRIES_OF_A_RELEASE).filter(|it| !change.touches(it.span));
    let mut merges =
        old.flat_map(|it| numbers(changelog, it.span)).filter_map(|number| merged.get(&number.parse().ok()?));
    Some(merges.any(|merge| merge.age < age))
}
