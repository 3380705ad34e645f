//! The forms in which a citation or a credit is written.

use crate::text::Span;

/// How a reference or a credit is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `[label](url)`
    Inline,
    /// `[label]` or `[label][]`, with a definition
    Shortcut,
    /// `[label][key]`, with a definition
    Keyed,
    /// `[label]: url`
    Definition,
    /// A URL alone
    Url,
    /// `[label]` without a definition
    Bracketed,
    /// A role, such as ``:pr:`12` ``, which Sphinx makes a link
    Role,
    /// Text without any link syntax
    Bare,
}

/// A link's label without the emphasis or backticks around it.
pub(super) fn undecorated(label: &str) -> &str {
    if !label.starts_with(['*', '`', '_']) && !label.ends_with(['*', '`']) {
        return label;
    }
    let label = label.trim_matches(['*', '`']);
    label.strip_prefix('_').and_then(|inner| inner.strip_suffix('_')).map_or(label, |inner| inner.trim_matches('_'))
}

/// The form of unlinked text, and its span with any brackets around it.
pub(super) fn enclosed(text: &str, span: Span) -> (Form, Span) {
    let (before, after) = text.as_bytes().split_at(span.start().min(text.len()));
    if before.ends_with(b"[") && !before.ends_with(b"\\[") && after.get(span.len()) == Some(&b']') {
        (Form::Bracketed, Span::new(span.start() - 1, span.end() + 1))
    } else {
        (Form::Bare, span)
    }
}
