//! Links, their definitions and their URLs, and brackets that failed to make one.

use super::table::{Table, fields};
use super::{LintContext, Value};
use crate::changelog::Url;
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

pub(super) static URL: Table<Url> = Table {
    name: "url",
    about: "A URL where it is written: in a link, in a link definition or alone",
    nodes: |context| &context.changelog.urls,
    columns: fields! { |context, url: Url|
        "label": "The label of its link or definition" => context.at(url.label),
        "host": "The host, without `www.`" => context.at(url.host),
        "route": "The step that says what is opened, such as `pull` or `compare`" => context.at(url.route),
        "repository": "The repository before that step, as `owner/name`" => context.at(url.repository),
        "anchor": "What follows the `#`, if it leads to a place in this file" => context.part(anchor(context, url)?),
        "target": "`exact` if a heading or an element has that anchor on GitHub, or `loose` if only punctuation differs" =>
            match anchor(context, url)? {
                anchor if context.anchors().has(anchor) => Some(Value::computed("exact")),
                anchor => context.anchors().has_but_for_punctuation(anchor).then(|| Value::computed("loose")),
            },
        "label-anchor": "The anchor of the first heading that starts with the label" =>
            context.anchors().of_title(url.label?.of(context.text())).map(Value::computed),
    },
};

fn anchor<'s>(context: &LintContext<'s>, url: &Url) -> Option<&'s str> {
    url.span.of(context.text()).strip_prefix('#').filter(|anchor| !anchor.is_empty())
}
