//! Links, their definitions, and brackets that failed to make one.

use super::table::{Table, field};
use super::{LintContext, Value};
use crate::syntax::{Bracket, Definition, Link, normalize_label};
use crate::text::Span;

const KEY: &str = "The name of its definition, in lower case";

pub(super) static LINK: Table<Link> = Table {
    name: "link",
    about: "A link that renders, or a URL in the text",
    nodes: |context| &context.changelog.document.links,
    columns: &[
        field::<Link>("label", "What the reader sees; absent for a URL alone", &|context, link| context.at(link.label)),
        field::<Link>("url", "Where it leads; by reference, the first 1,000 bytes of that", &|context, link| {
            context.at(link.url)
        }),
        field::<Link>("scheme", "The start of the URL, if it is `http://` or `https://`", &|context, link| {
            scheme(context, link.url)
        }),
        field::<Link>("key", KEY, &|context, link| key(context, link.key?)),
    ],
};

pub(super) static DEFINITION: Table<Definition> = Table {
    name: "definition",
    about: "A line such as `[1.2.0]: https://...`",
    nodes: |context| &context.changelog.document.definitions,
    columns: &[
        field::<Definition>("label", "The name as written", &|context, definition| context.at(definition.label)),
        field::<Definition>("key", "The name in lower case", &|context, definition| key(context, definition.label)),
        field::<Definition>("url", "Where it leads", &|context, definition| context.at(definition.url)),
        field::<Definition>(
            "page",
            "The URL in lower case, with `/issues/` as `/pull/`, which GitHub takes alike",
            &|context, definition| {
                Some(Value::computed(
                    definition
                        .url
                        .of(context.text())
                        .trim_end_matches('/')
                        .to_lowercase()
                        .replace("/issues/", "/pull/"),
                ))
            },
        ),
        field::<Definition>("colon", "Whether it has its colon", &|_, definition| Value::flag(definition.has_colon)),
        field::<Definition>("follows-text", "Whether a line of text stands directly above it", &|_, definition| {
            Value::flag(definition.follows_text)
        }),
    ],
};

pub(super) static BRACKET: Table<Bracket> = Table {
    name: "bracket",
    about: "Square brackets that make no link: `[a]`, `[a][b]`, or one without its partner",
    nodes: |context| &context.changelog.document.brackets,
    columns: &[
        field::<Bracket>("label", "What the first pair holds", &|context, bracket| context.at(bracket.label)),
        field::<Bracket>("second", "What a second pair holds", &|context, bracket| context.at(bracket.second)),
        field::<Bracket>("key", KEY, &|context, bracket| key(context, bracket.key()?)),
        field::<Bracket>(
            "url-names-label",
            "Whether the next URL on its line ends with the label's last word or number",
            &|context, bracket| Value::flag(url_names_label(context.text(), bracket.label?)?),
        ),
    ],
};

fn url_names_label(text: &str, label: Span) -> Option<bool> {
    let is_in_name = |c: char| c.is_alphanumeric() || ".-_".contains(c);
    let name = label.of(text).rsplit(|c| !is_in_name(c)).find(|name| !name.is_empty())?;
    let url = label.after(text, 400).split_once("://")?.1.split([' ', ')', ']']).next()?;
    Some(url.trim_end_matches('/').strip_suffix(name)?.ends_with(['/', 'v']))
}

fn key<'s>(context: &LintContext<'s>, label: Span) -> Option<Value<'s>> {
    Some(Value::computed(normalize_label(label.of(context.text()))))
}

#[inline]
fn scheme<'s>(context: &LintContext<'s>, url: Span) -> Option<Value<'s>> {
    let length = match context.text().as_bytes().get(url.range())? {
        [b'h', b't', b't', b'p', b's', b':', b'/', b'/', ..] => "https://".len(),
        [b'h', b't', b't', b'p', b':', b'/', b'/', ..] => "http://".len(),
        _ => return None,
    };
    context.at(Span::new(url.start(), url.start() + length))
}
