//! The fields that every node has.

use super::{Node, Value};
use crate::span::Span;

/// How much of its line a node can see.
pub(super) const REACH: usize = 400;

pub(super) struct Common {
    pub name: &'static str,
    pub about: &'static str,
    pub read: for<'s> fn(Node<'s>) -> Option<Value<'s>>,
}

pub(super) const FIELDS: [Common; 6] = [
    Common { name: "text", about: "The node as written", read: |node| node.subject.at(node.span()) },
    Common {
        name: "prose",
        about: "The same, with code, HTML, URLs and link syntax masked by U+001A",
        read: |node| Some(Value::at(&node.subject.changelog.document.prose, node.span())),
    },
    Common {
        name: "before",
        about: "What precedes it on its line, up to 400 bytes",
        read: |node| node.subject.part(node.span().before(node.subject.text(), REACH)),
    },
    Common {
        name: "after",
        about: "What follows it on its line, up to 400 bytes",
        read: |node| node.subject.part(node.span().after(node.subject.text(), REACH)),
    },
    Common {
        name: "block",
        about: "The node with its list marker and the white space before it: what a fix removes",
        read: block,
    },
    Common {
        name: "position",
        about: "Its number among the nodes of its type, from 1",
        read: |node| Some(Value::number(node.index + 1)),
    },
];

fn block(node: Node<'_>) -> Option<Value<'_>> {
    let (text, span) = (node.subject.text(), node.span());
    let before = span.before(text, REACH);
    let is_marker = before.bytes().all(|byte| byte.is_ascii_digit() || b" \t-*+.)".contains(&byte));
    let start = if is_marker { span.start - before.len() } else { span.start };
    node.subject.at(Span::new(Span::new(0, start).of(text).trim_end().len(), span.end))
}
