//! A fragment or a description as a file: its name, its keys and its blocks. A changelog has no such nodes.

use super::table::{Table, field};
use super::{LintContext, Value};
use crate::fragment::{Block, Fragment, FragmentValue, MissingEntry, Placement};
use crate::text::Span;

pub(super) static FRAGMENT: Table<Span> = Table {
    name: "fragment",
    about: "A [fragment](fragments.md) as a whole. It lies at the file's first line",
    nodes: |context| {
        let fragment = context.focus.fragment().filter(|fragment| fragment.placement.is_some());
        fragment.map_or(&[], |fragment| std::slice::from_ref(&fragment.span))
    },
    columns: &[
        field::<Span>("system", "The tool that gathers it, such as `towncrier`", &|context, _| {
            text(Some(&fragment(context)?.system.name))
        }),
        field::<Span>("file-name", "Its file's name", &|context, _| text(Some(&placement(context)?.file_name))),
        field::<Span>("has-valid-name", "Whether the system reads a file of that name", &|context, _| {
            Value::flag(placement(context)?.has_valid_name)
        }),
        field::<Span>("nearest-name", "If not, a valid name that is close to it", &|context, _| {
            text(placement(context)?.nearest_name.as_ref())
        }),
        field::<Span>("name-form", "How the system's names look, such as `NUMBER.TYPE.md`", &|context, _| {
            Some(Value::computed(fragment(context)?.system.new_file.as_str()))
        }),
        field::<Span>("types", "What may stand for `TYPE` there", &|context, _| {
            fragment(context)?.system.types_in_name().map(Value::computed)
        }),
        field::<Span>("right-folder", "The folder that the system reads, if it lies in another", &|context, _| {
            text(placement(context)?.right_folder.as_ref())
        }),
        field::<Span>("twin", "Another file that the system takes for the same fragment", &|context, _| {
            text(placement(context)?.twin.as_ref())
        }),
        field::<Span>("type", "The type in its name", &|context, _| text(placement(context)?.change_type.as_ref())),
        field::<Span>("number", "What its name has in the place of an issue or a pull request", &|context, _| {
            text(placement(context)?.number.as_ref())
        }),
        field::<Span>("pr", "The number in its name, where that is a pull request's", &|context, _| {
            text(placement(context)?.pr.as_ref())
        }),
        field::<Span>(
            "number-below-pr",
            "By how much that is lower than `--pr`; absent if it is higher",
            &|context, _| {
                let [own, given] =
                    [&placement(context)?.pr, &context.facts.pr].map(|it| it.as_ref()?.parse::<usize>().ok());
                Some(Value::number(given?.checked_sub(own?)?))
            },
        ),
        field::<Span>("invalid-yaml", "The text at which its YAML cannot be read", &|context, _| {
            context.at(fragment(context)?.syntax_error.as_ref()?.span)
        }),
        field::<Span>("yaml-error", "Why it cannot", &|context, _| {
            text(Some(&fragment(context)?.syntax_error.as_ref()?.cause))
        }),
        field::<Span>("lacks-front-matter", "Whether the system wants front matter, and it has none", &|context, _| {
            Value::flag(fragment(context)?.lacks_front_matter)
        }),
        field::<Span>("lacks-marker", "Whether the system adds no list marker, and it has none", &|context, _| {
            Value::flag(fragment(context)?.lacks_marker)
        }),
        field::<Span>("missing-keys", "The keys that the system wants, and that have no value", &|context, _| {
            let keys = &fragment(context)?.missing_keys;
            (!keys.is_empty()).then(|| Value::computed(keys.join("`, `")))
        }),
        field::<Span>("well-formed", "Whether the system accepts all its keys, values and blocks", &|context, _| {
            Value::flag(fragment(context)?.is_well_formed())
        }),
        field::<Span>(
            "entries",
            "How many entries it holds. Comments and a template's text are none",
            &|context, _| Some(Value::number(fragment(context)?.entries.len())),
        ),
        field::<Span>("needs-text", "Whether its type or its bumps call for an entry", &|context, _| {
            Value::flag(!fragment(context)?.needs_no_text)
        }),
        field::<Span>("fence", "The tag of the block that the system reads entries from", &|context, _| {
            fragment(context)?.system.fence().map(Value::computed)
        }),
    ],
};

pub(super) static VALUE: Table<FragmentValue> = Table {
    name: "fragment-value",
    about: "A key or a value that the system reads in a fragment's YAML, or the type of a block",
    nodes: |context| context.focus.fragment().map_or(&[], |fragment| &fragment.values),
    columns: &[
        field::<FragmentValue>(
            "role",
            "`type`, `bump`, `package`, `key`, or the key that it is the value of",
            &|_, it| text(Some(&it.role)),
        ),
        field::<FragmentValue>("known", "Whether the system accepts this name", &|_, it| Value::flag(it.is_known)),
        field::<FragmentValue>("nearest", "If not, the valid name that is nearest", &|_, it| text(it.nearest.as_ref())),
        field::<FragmentValue>("allowed", "And all the valid names, if they are few", &|_, it| {
            text(it.allowed.as_ref())
        }),
        field::<FragmentValue>("expected", "What the system wants here, if YAML reads something else", &|_, it| {
            it.expected.map(Value::computed)
        }),
        field::<FragmentValue>(
            "comment",
            "What follows an unquoted entry from a `#` on, as in `#12`",
            &|context, it| context.at(it.comment),
        ),
    ],
};

pub(super) static NOTE_BLOCK: Table<Block> = Table {
    name: "note-block",
    about: "The opening of a fenced block that holds an entry or was meant to, in a [description](descriptions.md) or a fragment",
    nodes: |context| context.focus.fragment().map_or(&[], |fragment| &fragment.blocks),
    columns: &[
        field::<Block>("nearest", "How it must open, if it opens otherwise", &|_, it| text(it.nearest.as_ref())),
        field::<Block>("closed", "Whether the next fence closes it", &|_, it| Value::flag(it.is_closed)),
        field::<Block>("first", "The opening of an earlier block, if only that one is read", &|context, it| {
            context.at(it.first)
        }),
        field::<Block>("has-entry", "Whether it holds an entry", &|_, it| Value::flag(it.has_entry)),
    ],
};

pub(super) static MISSING_ENTRY: Table<MissingEntry> = Table {
    name: "missing-entry",
    about: "With `--require-entry`, the fragment or the note that a change lacks. It lies in a changed file, or in the description",
    nodes: |context| context.focus.missing().map_or(&[], std::slice::from_ref),
    columns: &[
        field::<MissingEntry>("path", "A changed file that is not exempt", &|context, _| {
            text(context.facts.changed_path.as_ref())
        }),
        field::<MissingEntry>("new-file", "The fragment to create", &|_, it| text(it.new_file.as_ref())),
        field::<MissingEntry>("types", "What may stand for `TYPE` in its name", &|_, it| text(it.types.as_ref())),
        field::<MissingEntry>("command", "The command that creates it", &|_, it| text(it.command.as_ref())),
        field::<MissingEntry>("package", "The package that it must name", &|_, it| text(it.package.as_ref())),
        field::<MissingEntry>("fence", "In a description, the tag of the block for the note", &|_, it| {
            text(it.fence.as_ref())
        }),
        field::<MissingEntry>("heading", "The heading for the note, if one is configured", &|_, it| {
            text(it.heading.as_ref())
        }),
        field::<MissingEntry>("attempted", "Whether the author wrote one, which its tool would not take", &|_, it| {
            Value::flag(it.is_attempted)
        }),
    ],
};

fn fragment<'s>(context: &LintContext<'s>) -> Option<&'s Fragment<'s>> {
    context.focus.fragment()
}

fn placement<'s>(context: &LintContext<'s>) -> Option<&'s Placement> {
    fragment(context)?.placement
}

fn text(value: Option<&String>) -> Option<Value<'_>> {
    value.map(|value| Value::computed(value.as_str()))
}
