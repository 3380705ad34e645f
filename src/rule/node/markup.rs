//! Comments, and the markup that only reStructuredText has.

use super::Value;
use super::table::{Table, fields};
use crate::syntax::{Comment, CrossReference, Delimiter, Directive, Document, TextRole};
use crate::text::Sorted;

pub(super) static COMMENT: Table<Comment> = Table {
    name: "comment",
    about: "Text that does not render",
    nodes: |context| &context.changelog.document.comments,
    columns: fields! { |context, it: Comment|
        "body": "The text without its delimiters" => context.at(it.body),
        "closed": "Whether it has an end of its own" => Value::flag(it.is_closed),
    },
};

pub(super) static ROLE: Table<TextRole> = Table {
    name: "role",
    about: "In reStructuredText, text between single backticks, with any `:name:` that marks it",
    nodes: |context| &context.changelog.document.text_roles,
    columns: fields! { |context, it: TextRole|
        "name": "The name between the colons" => context.at(it.name),
        "title": "What precedes a target in angle brackets" => context.at(it.title),
        "target": "That target, or else all between the backticks" => context.at(it.target),
    },
};

pub(super) static CROSS_REFERENCE: Table<CrossReference> = Table {
    name: "cross-reference",
    about: "In reStructuredText, a link whose target stands elsewhere, such as `name_`",
    nodes: |context| &context.changelog.document.cross_references,
    columns: fields! { |context, it: CrossReference|
        "name": "The name as written" => context.at(it.name),
        "target": "Where the file defines it" => context.at(it.target),
    },
};

pub(super) static DELIMITER: Table<Delimiter> = Table {
    name: "delimiter",
    about: "In reStructuredText, backticks that make no markup, or asterisks that open emphasis without an end",
    nodes: |context| &context.changelog.document.delimiters,
    columns: fields! { |context, it: Delimiter|
        "opens": "Whether it stands where markup can start" => Value::flag(it.can_open),
        "first": "Whether it is the first in its paragraph" => {
            let Document { paragraphs, delimiters, .. } = &context.changelog.document;
            let start = paragraphs[paragraphs.holding(it.span.start())?].span.start();
            Value::flag(delimiters[delimiters.partition_point(|other| other.span.start() < start)].span == it.span)
        },
    },
};

pub(super) static DIRECTIVE: Table<Directive> = Table {
    name: "directive",
    about: "In reStructuredText, the first line of a directive, such as `.. note::`",
    nodes: |context| &context.changelog.document.directives,
    columns: fields! { |context, it: Directive|
        "name": "What precedes the two colons" => context.at(it.name),
        "argument": "What follows them" => context.at(Some(it.argument).filter(|argument| !argument.is_empty())),
    },
};
