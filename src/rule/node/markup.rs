//! Comments, and the markup that only reStructuredText has.

use super::Value;
use super::table::{Table, field};
use crate::syntax::{Comment, CrossReference, Delimiter, Directive, Document, TextRole};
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
    ],
};

pub(super) static CROSS_REFERENCE: Table<CrossReference> = Table {
    name: "cross-reference",
    about: "In reStructuredText, a link whose target stands elsewhere, such as `name_`",
    nodes: |context| &context.changelog.document.cross_references,
    columns: &[
        field::<CrossReference>("name", "The name as written", &|context, it| context.at(it.name)),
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
