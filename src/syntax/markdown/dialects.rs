//! What the generators of sites add to Markdown: the comments of MDX and MyST, JSX, and includes.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use crate::syntax::document::{Document, Place};
use crate::syntax::format::Format;
use crate::syntax::prose::Mask;
use crate::text::{Sorted, Span};

pub(super) const MDX_COMMENT: [&str; 2] = ["{/*", "*/}"];
/// How MyST, mdBook, MkDocs and Jekyll start a line that stands for another file.
const INCLUDES: [&str; 6] = ["```{include}", ":::{include}", "{{#include ", "--8<--", "{% include", "{!"];

/// `text` for CommonMark's parser. Each comment of a dialect becomes a processing instruction of the same length, which
/// hides its content as a comment does, so offsets hold in both.
pub(super) fn as_commonmark<'t>(text: &'t str, lines: &[Span], format: Format) -> Cow<'t, str> {
    let [opener, closer] = MDX_COMMENT;
    let mut hidden = Vec::new();
    let mut rest = text;
    while let Some((start, end)) = memchr::memmem::find(rest.as_bytes(), opener.as_bytes()).and_then(|start| {
        let inner = start + opener.len();
        Some((start, inner + rest[inner..].find(closer)? + closer.len()))
    }) {
        hidden.push(Span::locate(text, &rest[start..end]));
        rest = &rest[end..];
    }
    // In MDX, what follows a line of JSX is Markdown, even without a blank line.
    let is_jsx =
        |line: &str| format == Format::Mdx && line.starts_with('<') && line.ends_with('>') && !line.starts_with("<!");
    let lines = lines.iter().map(|line| line.of(text).trim_ascii_start());
    let lines = lines.filter(|line| (is_myst_comment(line) || is_jsx(line)) && !line.contains("-->"));
    let lines = lines.map(|line| Span::locate(text, line)).filter(|&line| !hidden.any_overlaps(line));
    let mut bytes = Cow::Borrowed(text.as_bytes());
    // The two marks of a comment may be unrelated code, so what lies between them stays.
    for (span, is_line) in lines.map(|line| (line, true)).chain(hidden.iter().map(|&comment| (comment, false))) {
        let piece = &mut bytes.to_mut()[span.range()];
        if is_line {
            piece.fill(b' ');
        }
        if let [first, second, .., last_but_one, last] = piece {
            [*first, *second, *last_but_one, *last] = *b"<??>";
        }
    }
    match bytes {
        // Only whole characters are replaced, so the bytes are still UTF-8.
        Cow::Owned(bytes) => String::from_utf8(bytes).unwrap_or_default().into(),
        Cow::Borrowed(_) => text.into(),
    }
}

/// A wrapped sentence may start a line with `%s`.
pub(super) fn is_myst_comment(line: &str) -> bool {
    line.strip_prefix('%').is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
}

pub(super) fn has_includes(document: &Document) -> bool {
    // A page with a list has notes of its own, and is spared the search.
    document.items.is_empty()
        && document.lines.iter().any(|line| INCLUDES.iter().any(|start| line.of(&document.text).starts_with(start)))
}

/// Hides what MDX takes for code and can run: imports and exports, tags, and expressions whose names are known. Any `<` or
/// `{` that is left in the prose is a slip.
pub(super) fn hide_jsx(document: &mut Document, mask: &mut Mask) {
    static CODE: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
        let braces = r"\{(?:[^{}]|\{[^{}]*\})*\}";
        let attribute = format!(r#"\s+(?:[A-Za-z0-9_:-]+(?:=(?:"[^"]*"|'[^']*'|{braces}))?|{braces})"#);
        Regex::new(&format!(r"</?(?:[A-Za-z][A-Za-z0-9.]*(?:{attribute})*\s*/?)?>|(?<expression>{braces})"))
    });
    let Ok(code) = CODE.as_ref() else { return };
    let text = &document.text;
    let is_module = |span: Span| ["import ", "export "].iter().any(|start| span.of(text).starts_with(start));
    let modules = document.paragraphs.extract_if(.., |it| it.place == Place::Top && is_module(it.span));
    let mut names = FxHashSet::from_iter(["props", "frontMatter", "frontmatter"]);
    for module in modules {
        names.extend(module.span.of(text).split(|c: char| !is_in_name(c)));
        mask.hide(module.span);
    }
    for paragraph in &document.paragraphs {
        for found in code.captures_iter(paragraph.span.of(text)) {
            // `{#name}` gives a heading its anchor.
            let is_known = |expression: regex::Match<'_>| {
                let inside = expression.as_str()[1..].trim_start();
                let name = inside.split(|c: char| !is_in_name(c)).next().filter(|name| !name.is_empty());
                name.is_some_and(|name| names.contains(name))
                    || inside.starts_with(['"', '\'', '`', '<', '}'])
                    || (paragraph.place == Place::Heading && inside.starts_with('#'))
            };
            if found.name("expression").is_none_or(is_known) {
                mask.hide(Span::locate(text, found.get_match().as_str()));
            }
        }
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}
