//! The fields that every node has.

use super::{LintContext, Value};
use crate::text::Span;

/// How much of its line a node can see.
const REACH: usize = 400;

#[derive(Clone, Copy)]
pub(super) enum Common {
    Text,
    Prose,
    Before,
    After,
    BeforeAndText,
    TextAndAfter,
    Block,
    Position,
}

/// Each with its name and description.
pub(super) const FIELDS: [(Common, &str, &str); 8] = [
    (Common::Text, "text", "The node as written"),
    (Common::Prose, "prose", "The same, with code, HTML, URLs and link syntax masked by U+001A"),
    (Common::Before, "before", "What precedes it on its line, up to 400 bytes"),
    (Common::After, "after", "What follows it on its line, up to 400 bytes"),
    (Common::BeforeAndText, "before-and-text", "The node with what precedes it"),
    (Common::TextAndAfter, "text-and-after", "The node with what follows it"),
    (Common::Block, "removal-range", "The node with its list marker and the white space before it: what a fix removes"),
    (Common::Position, "position", "Its number among the nodes of its type, from 1"),
];

impl Common {
    #[inline(always)]
    pub fn read<'s>(self, context: &LintContext<'s>, span: Span, index: usize) -> Value<'s> {
        let text = context.text();
        match self {
            Self::Text => Value::at(text, span),
            Self::Prose => Value::at(&context.changelog.document.prose, span),
            Self::Before => Value::at(text, Span::locate(text, span.before(text, REACH))),
            Self::After => Value::at(text, Span::locate(text, span.after(text, REACH))),
            Self::BeforeAndText => {
                Value::at(text, Span::new(span.start() - span.before(text, REACH).len(), span.end()))
            }
            Self::TextAndAfter => Value::at(text, Span::new(span.start(), span.end() + span.after(text, REACH).len())),
            Self::Block => Value::at(text, block(text, span)),
            Self::Position => Value::number(index + 1),
        }
    }
}

fn block(text: &str, span: Span) -> Span {
    let before = span.before(text, REACH);
    let is_marker = before.bytes().all(|byte| byte.is_ascii_digit() || b" \t-*+.)>".contains(&byte));
    let start = if is_marker { span.start() - before.len() } else { span.start() };
    let earlier = Span::new(0, start).of(text).trim_end();
    // In a quotation, a blank line still has its mark.
    let earlier = earlier.strip_suffix("\n>").filter(|_| is_marker && before.starts_with('>')).unwrap_or(earlier);
    Span::new(earlier.len(), span.end())
}
