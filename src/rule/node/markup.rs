//! Comments, and the markup that only reStructuredText has.

use super::Value;
use super::common::{BEFORE_AND_TEXT, TEXT_AND_AFTER, before_and_text, text_and_after};
use super::table::{Table, field};
use crate::syntax::{
    Comment, CrossReference, Delimiter, Directive, Document, Misalignment, TextRole, Underline, normalize_label,
};
use crate::text::Sorted;

pub(super) static COMMENT: Table<Comment> = Table {
    name: "comment",
    about: "Text that does not render",
    nodes: |context| &context.changelog.document.comments,
    columns: &[
        field::<Comment>("body", "The text without its delimiters", &|context, it| context.at(it.body)),
        field::<Comment>("closed", "Whether it has an end of its own", &|_, it| Value::flag(it.is_closed)),
    ],
};

pub(super) static UNDERLINE: Table<Underline> = Table {
    name: "underline",
    about: "In reStructuredText, the line of punctuation under a title",
    nodes: |context| &context.changelog.document.underlines,
    columns: &[
        field::<Underline>("title", "The text above it", &|context, it| context.at(it.title)),
        field::<Underline>("overline", "The line above the title", &|context, it| context.at(it.overline)),
        field::<Underline>("heading", "The title with its lines", &|context, it| context.at(it.heading())),
        field::<Underline>("shortfall", "By how many columns the title is wider, if it is", &|context, it| {
            Some(it.shortfall(it.title.of(context.text()))).filter(|&columns| columns > 0).map(Value::number)
        }),
        field::<Underline>(
            "fitted",
            "The heading with equal lines that cover the title; absent if it has them",
            &|context, it| it.refitted(context.text(), it.title.of(context.text())).map(Value::computed),
        ),
        field::<Underline>("step", "How many levels the title lies under the one before it", &|_, it| {
            Some(Value::number(it.step))
        }),
        field::<Underline>("first-skip", "Whether it is the first of its style to skip a level", &|_, it| {
            Value::flag(it.is_first_skip)
        }),
        field::<Underline>("follows-text", "Whether a line of text stands directly above the title", &|_, it| {
            Value::flag(it.follows_text)
        }),
    ],
};

pub(super) static ROLE: Table<TextRole> = Table {
    name: "role",
    about: "In reStructuredText, text between single backticks, with any `:name:` that marks it",
    nodes: |context| &context.changelog.document.text_roles,
    columns: &[
        field::<TextRole>("name", "The name between the colons", &|context, it| context.at(it.name)),
        field::<TextRole>("title", "What precedes a target in angle brackets", &|context, it| context.at(it.title)),
        field::<TextRole>("target", "That target, or else all between the backticks", &|context, it| {
            context.at(it.target)
        }),
        field::<TextRole>("before-and-text", BEFORE_AND_TEXT, &|context, it| before_and_text(context, it.span)),
    ],
};

pub(super) static CROSS_REFERENCE: Table<CrossReference> = Table {
    name: "cross-reference",
    about: "In reStructuredText, a link whose target stands elsewhere, such as `name_`",
    nodes: |context| &context.changelog.document.cross_references,
    columns: &[
        field::<CrossReference>("name", "The name as written", &|context, it| context.at(it.name)),
        field::<CrossReference>("key", "The name in lower case", &|context, it| {
            Some(Value::computed(normalize_label(it.name.of(context.text()))))
        }),
        field::<CrossReference>("target", "Where the file defines it", &|context, it| context.at(it.target)),
    ],
};

pub(super) static DELIMITER: Table<Delimiter> = Table {
    name: "delimiter",
    about: "In reStructuredText, backticks that make no markup, or asterisks that open emphasis without an end",
    nodes: |context| &context.changelog.document.delimiters,
    columns: &[
        field::<Delimiter>("opens", "Whether it stands where markup can start", &|_, it| Value::flag(it.can_open)),
        field::<Delimiter>("first", "Whether it is the first in its paragraph", &|context, it| {
            let Document { paragraphs, delimiters, .. } = &context.changelog.document;
            let start = paragraphs[paragraphs.holding(it.span.start())?].span.start();
            Value::flag(delimiters[delimiters.partition_point(|other| other.span.start() < start)].span == it.span)
        }),
        field::<Delimiter>("text-and-after", TEXT_AND_AFTER, &|context, it| text_and_after(context, it.span)),
        field::<Delimiter>("before-and-text", BEFORE_AND_TEXT, &|context, it| before_and_text(context, it.span)),
    ],
};

pub(super) static DIRECTIVE: Table<Directive> = Table {
    name: "directive",
    about: "In reStructuredText, the first line of a directive, such as `.. note::`",
    nodes: |context| &context.changelog.document.directives,
    columns: &[
        field::<Directive>("name", "What precedes the two colons", &|context, it| context.at(it.name)),
        field::<Directive>("argument", "What follows them", &|context, it| {
            context.at(Some(it.argument).filter(|argument| !argument.is_empty()))
        }),
    ],
};

pub(super) static MISALIGNED_LINE: Table<Misalignment> = Table {
    name: "misaligned-line",
    about: "In reStructuredText, the first line of an item's paragraph that starts in another column than the paragraph",
    nodes: |context| &context.changelog.document.misalignments,
    columns: &[
        field::<Misalignment>("indent", "How many columns further right it starts, if it does", &|_, it| {
            it.column.checked_sub(it.expected_column).map(Value::number)
        }),
        field::<Misalignment>("lines-above", "How many lines of the paragraph precede it", &|_, it| {
            Some(Value::number(it.lines_above))
        }),
    ],
};
