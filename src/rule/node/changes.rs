//! What only some runs have: a change, its new entries, and a fragment.

use super::table::{Table, fields};
use super::{LintContext, Value};
use crate::changelog::diff::{Change, NewEntry};
use crate::fragment::Placement;
use crate::text::Span;

pub(super) static CHANGE: Table<Change> = Table {
    name: "change",
    about: "The change as a whole, with `--since` or `--staged`. It lies at the first new entry, or where one belongs",
    nodes: |context| context.change.map_or(&[], std::slice::from_ref),
    columns: fields! { |context, change: Change|
        "kind": "What [kind of change](changes.md#kinds-of-change) it is: `contribution`, `release`, `roll-up`, `backfill` or `advisory`" =>
            Some(Value::computed(context.kind.name())),
        "pr": "The number given with `--pr`" => context.facts.pr.as_deref().map(Value::computed),
        "author": "The name given with `--author`" => context.facts.author.as_deref().map(Value::computed),
        "require-entry": "Whether `--require-entry` is given, and no author, label or title is exempt" =>
            Value::flag(context.facts.requires_entry),
        "path": "With that flag, the first changed file of this package that is not exempt" =>
            context.facts.changed_path.as_deref().map(Value::computed),
        "entries": "How many entries it adds; with that flag, in all the package's files" =>
            Some(Value::number(context.additions.entries)),
        "releases": "How many versions it adds" => Some(Value::number(context.additions.releases)),
        "reference-ids": "The numbers that those entries cite" => {
            let numbers = &context.additions.numbers;
            (!numbers.is_empty()).then(|| Value::computed(numbers.join(", ")))
        },
        "cites-pr": "Whether `pr` is among them" =>
            Value::flag(context.additions.numbers.contains(context.facts.pr.as_ref()?)),
    },
};

pub(super) static NEW_ENTRY: Table<NewEntry> = Table {
    name: "new-entry",
    about: "An entry that the change adds, with `--since` or `--staged`. One that it moves or rewords is not new",
    nodes: |context| context.change.map_or(&[], |change| &change.new_entries),
    columns: fields! { |context, entry: NewEntry|
        "published": "Whether the base had already published its release" => Value::flag(entry.is_in_published_release),
    },
};

pub(super) static FRAGMENT: Table<Span> = Table {
    name: "fragment",
    about: "The whole file of a [fragment](fragments.md), with any front matter or keys",
    nodes: |context| if context.focus.placed_fragment().is_some() { &context.whole } else { &[] },
    columns: fields! { |context, node: Span|
        "system": "The tool that gathers it, such as `towncrier`" =>
            Some(Value::computed(&context.focus.fragment()?.system.name)),
        "file-name": "Its file's name" => Some(Value::computed(&placement(context)?.file_name)),
        "type": "The type in its name" => placement(context)?.change_type.as_ref().map(Value::computed),
        "number": "What its name has in the place of an issue or a pull request" =>
            placement(context)?.number.as_ref().map(Value::computed),
        "pr": "The number in its name, where that is a pull request's" =>
            placement(context)?.pr.as_ref().map(Value::computed),
        "entries": "How many entries it holds. Comments and a template's text are none" =>
            Some(Value::number(context.focus.fragment()?.entries.len())),
    },
};

fn placement<'s>(context: &LintContext<'s>) -> Option<&'s Placement> {
    Some(context.focus.placed_fragment()?.1)
}
