//! What a change did to a changelog. There are such nodes only with a base revision.

use std::collections::BTreeSet;

use super::new_entries::{cited, pr};
use super::table::{Table, field};
use super::{LintContext, Value};
use crate::changelog::diff::Change;
use crate::changelog::{Numbered, Threshold, numbers, sample_entry};

pub(super) static CHANGE: Table<Change> = Table {
    name: "change",
    about: "The change as a whole, with `--since` or `--staged`. It lies at the first new entry, or where one belongs",
    nodes: |context| context.change.map_or(&[], std::slice::from_ref),
    columns: &[
        field::<Change>("pr", "The number given with `--pr`", &|context, _| {
            context.facts.pr.as_deref().map(Value::computed)
        }),
        field::<Change>("author", "The name given with `--author`", &|context, _| {
            context.facts.author.as_deref().map(Value::computed)
        }),
        field::<Change>(
            "require-entry",
            "Whether `--require-entry` is given, and no author or label is exempt",
            &|context, _| Value::flag(context.facts.requires_entry),
        ),
        field::<Change>(
            "path",
            "With that flag, the first changed file of this package that is not exempt",
            &|context, _| context.facts.changed_path.as_deref().map(Value::computed),
        ),
        field::<Change>(
            "entries",
            "How many entries it adds; with that flag, in all the package's files",
            &|_, change| Some(Value::number(change.additions.entries)),
        ),
        field::<Change>("releases", "How many versions it adds", &|_, change| {
            Some(Value::number(change.additions.releases))
        }),
        field::<Change>("reference-ids", "The numbers that those entries cite", &|_, change| {
            let numbers = &change.additions.numbers;
            (!numbers.is_empty()).then(|| Value::computed(numbers.join(", ")))
        }),
        field::<Change>("cites-pr", "Whether `pr` is among them", &|context, change| {
            Value::flag(change.additions.numbers.contains(context.facts.pr.as_ref()?))
        }),
        field::<Change>("base-cites", "Whether any entry of the base cites a number", &|_, change| {
            Value::flag(change.base_cites_numbers)
        }),
        field::<Change>("base-has-unreleased", "Whether the base has an unreleased entry", &|_, change| {
            Value::flag(change.base_has_unreleased_entries)
        }),
        field::<Change>(
            "numbers",
            "How many different numbers its entries cite as their pull request",
            &|context, change| {
                pr(context)?;
                let numbers =
                    change.new_entries.iter().take(100).filter_map(|entry| Some(cited(context, entry)?.number));
                Some(Value::number(numbers.collect::<BTreeSet<_>>().len()))
            },
        ),
        field::<Change>(
            "citing-percent",
            "The percentage of the 40 nearest old entries that cite a number",
            &|context, change| {
                let entries = change.neighbours(context.changelog, Threshold::default());
                let citing = entries.clone().filter(|entry| numbers(context.changelog, entry.span).next().is_some());
                Value::percent(citing.count(), entries.count())
            },
        ),
        field::<Change>("issue-links", "How many of their citations are links to issues", &|context, change| {
            Some(Value::number(nearest_citations(context, change).filter(|it| it.is_issue == Some(true)).count()))
        }),
        field::<Change>(
            "unmerged-percent",
            "The percentage of their unlinked numbers that the history has not merged",
            &|context, change| {
                let merged = context.facts.merged.as_ref()?;
                let bare = nearest_citations(context, change).filter(|it| it.is_issue.is_none());
                let known: Vec<_> = bare.filter_map(|it| it.is_merged(merged)).collect();
                Value::percent(known.iter().filter(|&&is_merged| !is_merged).count(), known.len())
            },
        ),
        field::<Change>("place", "The name of the unreleased changes, where an entry belongs", &|context, _| {
            context.at(context.changelog.releases.iter().find_map(|release| release.unreleased))
        }),
        field::<Change>("sample", "An invented entry, written as the nearest old ones are", &|context, change| {
            let (changelog, facts) = (context.changelog, context.facts);
            let values = [facts.pr.as_deref().unwrap_or("NUMBER"), facts.author.as_deref().unwrap_or("AUTHOR")];
            let entries = change.neighbours(changelog, Threshold::default());
            sample_entry(changelog, entries, change.template(changelog).as_ref(), values).map(Value::computed)
        }),
        field::<Change>(
            "unfinished",
            "Whether a tool will add the link or the credit to its entries",
            &|context, _| Value::flag(context.focus.is_unfinished()),
        ),
        field::<Change>("exempt-label", "A label with which the pull request would need no entry", &|context, _| {
            context.facts.exempt_label.as_deref().map(Value::computed)
        }),
    ],
};

fn nearest_citations<'s>(context: &'s LintContext<'s>, change: &'s Change) -> impl Iterator<Item = Numbered<'s>> {
    let (changelog, own) = (context.changelog, context.convention.repository.as_deref());
    let entries = change.neighbours(changelog, Threshold::default());
    let references = entries.flat_map(move |entry| entry.attributions(changelog).references);
    references.filter_map(move |reference| Numbered::of(changelog.text(), reference, own))
}
