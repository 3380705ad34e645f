//! The fields that every node has.

use super::{Subject, Value};
use crate::span::Span;

/// How much of its line a node can see.
pub(super) const REACH: usize = 400;

pub(super) struct Common {
    pub name: &'static str,
    pub about: &'static str,
    /// From the node's span and its index.
    pub read: for<'s> fn(&Subject<'s>, Span, usize) -> Option<Value<'s>>,
}

pub(super) const FIELDS: [Common; 6] = [
    Common { name: "text", about: "The node as written", read: |subject, span, _| subject.at(span) },
    Common {
        name: "prose",
        about: "The same, with code, HTML, URLs and link syntax masked by U+001A",
        read: |subject, span, _| Some(Value::at(&subject.changelog.document.prose, span)),
    },
    Common {
        name: "before",
        about: "What precedes it on its line, up to 400 bytes",
        read: |subject, span, _| subject.part(span.before(subject.text(), REACH)),
    },
    Common {
        name: "after",
        about: "What follows it on its line, up to 400 bytes",
        read: |subject, span, _| subject.part(span.after(subject.text(), REACH)),
    },
    Common {
        name: "block",
        about: "The node with its list marker and the white space before it: what a fix removes",
        read: block,
    },
    Common {
        name: "position",
        about: "Its number among the nodes of its type, from 1",
        read: |_, _, index| Some(Value::number(index + 1)),
    },
];

fn block<'s>(subject: &Subject<'s>, span: Span, _: usize) -> Option<Value<'s>> {
    let text = subject.text();
    let before = span.before(text, REACH);
    let is_marker = before.bytes().all(|byte| byte.is_ascii_digit() || b" \t-*+.)".contains(&byte));
    let start = if is_marker { span.start - before.len() } else { span.start };
    subject.at(Span::new(Span::new(0, start).of(text).trim_end().len(), span.end))
}
