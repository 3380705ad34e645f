//! What starts with two dots: directives, targets, footnotes, substitutions and comments. No directive is carried out.

use super::Draft;
use super::boundaries::name_length;
use super::line::Line;
use crate::syntax::document::{CodeBlock, Comment, Definition, Directive};
use crate::text::Span;

/// The directives whose content is running text, which may start on their own line.
const ADMONITIONS: [&str; 11] =
    ["admonition", "attention", "caution", "danger", "error", "hint", "important", "note", "seealso", "tip", "warning"];
/// Those whose content is running text, but whose own line is not.
const CONTAINERS: [&str; 8] =
    ["container", "deprecated", "only", "rst-class", "topic", "versionadded", "versionchanged", "versionremoved"];

pub(super) enum Body {
    /// Text, after a `head` of this many bytes.
    Text { head: usize },
    /// Code, an address or a comment. The content of an unknown directive could be anything, so it counts as code.
    Opaque,
}

/// `first` is the rest of the line after the dots.
pub(super) fn body_of(first: Line<'_>) -> Body {
    let is_in = |names: &[&str], name: &str| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    match split_directive(first.text) {
        Some((name, rest)) if is_in(&ADMONITIONS, name) => Body::Text { head: first.text.len() - rest.len() },
        Some((name, _)) if is_in(&CONTAINERS, name) => Body::Text { head: first.text.len() },
        _ => Body::Opaque,
    }
}

/// Whether the directive called `name` stands for text that is kept elsewhere.
pub(super) fn includes(name: &str) -> bool {
    matches!(name, "include" | "mdinclude" | "literalinclude" | "toctree" | "changelog" | "release-notes")
}

pub(super) fn directive(text: &str, line: Line<'_>, first: Line<'_>) -> Option<Directive> {
    let (name, argument) = split_directive(first.text)?;
    Some(Directive { span: line.span, name: Span::locate(text, name), argument: Span::locate(text, argument.trim()) })
}

/// The name, and what follows its two colons.
fn split_directive(first: &str) -> Option<(&str, &str)> {
    let (name, rest) = first.split_at(name_length(first.chars()));
    let rest = rest.strip_prefix(' ').unwrap_or(rest).strip_prefix("::")?;
    (!name.is_empty() && (rest.is_empty() || rest.starts_with([' ', '\t']))).then_some((name, rest))
}

/// Records a block with an opaque body: `line`, which is `first` after its marker, and the indented `rest`.
pub(super) fn record(text: &str, line: Line<'_>, first: Line<'_>, rest: &[Line<'_>], draft: &mut Draft) {
    let span = Span::new(line.span.start(), rest.last().unwrap_or(&line).span.end());
    let body = Span::new(first.span.start(), span.end());
    let code = CodeBlock { span, opening_fence: None, closing_fence: None };
    draft.mask.hide(span);
    if let Some(url) = if line.text.starts_with("__") { Some(body.of(text)) } else { body.of(text).strip_prefix("__:") }
    {
        draft.names.anonymous_urls.push(Span::locate(text, url.trim()));
    } else if let Some(definition) = target(text, span, body.of(text)) {
        draft.document.definitions.push(definition);
    } else if let Some(directive) = directive(text, line, first) {
        draft.document.directives.push(directive);
        draft.document.code_blocks.push(code);
        record_options(text, rest, draft);
    } else if let Some((label, _)) = first.text.strip_prefix('[').and_then(|footnote| footnote.split_once(']')) {
        draft.names.add_anchor(Span::locate(text, label.trim_start_matches('#')));
    } else if let Some(bar) =
        first.text.strip_prefix('|').and_then(|it| it.find('|')).filter(|_| first.text.contains("::"))
    {
        draft.names.add_anchor(Span::locate(text, &first.text[..bar + "||".len()]));
        draft.document.code_blocks.push(code);
    } else {
        draft.document.comments.push(Comment { span, body, is_closed: true });
    }
}

/// Hides a directive's options. That called `name` makes it a target.
pub(super) fn record_options(text: &str, options: &[Line<'_>], draft: &mut Draft) {
    for option in options.iter().take_while(|option| !option.follows_blank) {
        draft.mask.hide(option.span);
        if let Some(name) = option.text.strip_prefix(":name:") {
            draft.names.add_anchor(Span::locate(text, name.trim()));
        }
    }
}

/// Reads `_name: URL`. The URL is empty if the target is a place in the file, and the colon may be missing.
fn target(text: &str, span: Span, body: &str) -> Option<Definition> {
    let named = body.strip_prefix('_').filter(|named| !named.starts_with(char::is_whitespace))?;
    let ends_name = |&(at, _): &(usize, &str)| {
        !named[..at].ends_with('\\') && named[at + 1..].chars().next().is_none_or(char::is_whitespace)
    };
    let (label, rest) = match named.strip_prefix('`') {
        Some(quoted) => quoted.split_once('`')?,
        None => {
            let colon = named.match_indices(':').find(ends_name).map(|(at, _)| at);
            named.split_at(colon.or_else(|| named.rfind(char::is_whitespace)).unwrap_or(named.len()))
        }
    };
    let url = rest.trim_start().strip_prefix(':');
    Some(Definition {
        span,
        label: Span::locate(text, label.trim_end()),
        url: Span::locate(text, url.unwrap_or(rest).trim()),
        has_colon: url.is_some(),
        follows_text: false,
    })
}
