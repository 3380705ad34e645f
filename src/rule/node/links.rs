//! Links, their definitions, and brackets that failed to make one.

use super::table::{Table, fields};
use super::{LintContext, Value};
use crate::syntax::{Bracket, Definition, Link, normalize_label};
use crate::text::Span;

const KEY: &str = "The name of its definition, in lower case";

pub(super) static LINK: Table<Link> = Table {
    name: "link",
    about: "A link that renders, or a URL in the text",
    nodes: |context| &context.changelog.document.links,
    columns: fields! { |context, link: Link|
        "label": "What the reader sees; absent for a URL alone" => context.at(link.label),
        "url": "Where it leads; by reference, the first 1,000 bytes of that" => context.at(link.url),
        "scheme": "The start of the URL, if it is `http://` or `https://`" => scheme(context, link.url),
        "key": KEY => key(context, link.key?),
    },
};

pub(super) static DEFINITION: Table<Definition> = Table {
    name: "definition",
    about: "A line such as `[1.2.0]: https://...`",
    nodes: |context| &context.changelog.document.definitions,
    columns: fields! { |context, definition: Definition|
        "label": "The name as written" => context.at(definition.label),
        "key": "The name in lower case" => key(context, definition.label),
        "url": "Where it leads" => context.at(definition.url),
        "page": "The URL in lower case, with `/issues/` as `/pull/`, which GitHub takes alike" =>
            Some(Value::computed(
                definition
                    .url
                    .of(context.text())
                    .trim_end_matches('/')
                    .to_lowercase()
                    .replace("/issues/", "/pull/"),
            )),
        "colon": "Whether it has its colon" => Value::flag(definition.has_colon),
        "follows-text": "Whether a line of text stands directly above it" => Value::flag(definition.follows_text),
    },
};

pub(super) static BRACKET: Table<Bracket> = Table {
    name: "bracket",
    about: "Square brackets that make no link: `[a]`, `[a][b]`, or one without its partner",
    nodes: |context| &context.changelog.document.brackets,
    columns: fields! { |context, bracket: Bracket|
        "label": "What the first pair holds" => context.at(bracket.label),
        "second": "What a second pair holds" => context.at(bracket.second),
        "key": KEY => key(context, bracket.key()?),
        "url-names-label": "Whether the next URL on its line ends with the label's last word or number" =>
            Value::flag(url_names_label(context.text(), bracket.label?)?),
    },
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
