//! Links, their definitions, and brackets that failed to make one.

use super::common::{BEFORE_AND_TEXT, TEXT_AND_AFTER, before_and_text, text_and_after};
use super::table::{Table, field};
use super::{LintContext, Value};
use crate::changelog::{Comparison, Version};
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
            "scheme",
            "The start of the URL, if it is `http://` or `https://`",
            &|context, definition| scheme(context, definition.url),
        ),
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
        field::<Bracket>("text-and-after", TEXT_AND_AFTER, &|context, it| text_and_after(context, it.span)),
        field::<Bracket>("before-and-text", BEFORE_AND_TEXT, &|context, it| before_and_text(context, it.span)),
    ],
};

pub(super) static COMPARISON: Table<Comparison> = Table {
    name: "comparison",
    about: "The URL by which a release links its tag, or its changes since another",
    nodes: |context| context.comparisons(),
    columns: &[
        field::<Comparison>(
            "version",
            "The version that it stands for; absent for unreleased changes",
            &|context, it| context.at(it.version),
        ),
        field::<Comparison>("numbers", "That version's numbers, padded to three", &|context, it| {
            numbers(context, it.version?)
        }),
        field::<Comparison>("base", "The tag that it compares from", &|context, it| context.at(it.base)),
        field::<Comparison>("base-version", "The version in that tag", &|context, it| {
            context.part(version(context, it.base?)?.text)
        }),
        field::<Comparison>("head", "The tag that it compares to, or opens", &|context, it| context.at(it.head)),
        field::<Comparison>("head-version", "The version in that tag", &|context, it| {
            context.part(version(context, it.head)?.text)
        }),
        field::<Comparison>("head-numbers", "That version's numbers, padded to three", &|context, it| {
            numbers(context, it.head)
        }),
        field::<Comparison>(
            "head-as-base",
            "The tag of `version`, as spelt where another comparison starts from it",
            &|context, it| context.at(it.head_as_base),
        ),
        field::<Comparison>("skipped", "A release that came after the base and before `version`", &|context, it| {
            context.at(it.skipped)
        }),
        field::<Comparison>(
            "direction",
            "`forward`, `empty` or `backward`, from the base's version to the head's",
            &|context, it| {
                let order = version(context, it.base?)?.partial_cmp(&version(context, it.head)?)?;
                Some(Value::computed(["forward", "empty", "backward"][(order as isize + 1).unsigned_abs()]))
            },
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

fn version<'s>(context: &LintContext<'s>, tag: Span) -> Option<Version<'s>> {
    Version::find(tag.of(context.text())).map(|(_, version)| version)
}

fn numbers<'s>(context: &LintContext<'s>, tag: Span) -> Option<Value<'s>> {
    let ([major, minor, patch, _], ..) = version(context, tag).filter(Version::is_dotted)?.sort_key();
    Some(Value::computed(format!("{major}.{minor}.{patch}")))
}
