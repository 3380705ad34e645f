//! Links, their definitions, and brackets that failed to make one.

use super::common::REACH;
use super::table::{Table, field};
use super::{Subject, Value};
use crate::changelog::{Comparison, Version};
use crate::markdown::{Bracket, Definition, Link, normalize_label};
use crate::span::Span;

const KEY: &str = "The name of its definition, in lower case";

pub(super) static LINK: Table<Link> = Table {
    name: "link",
    about: "A link that renders, or a URL in the text",
    nodes: |subject| &subject.changelog.document.links,
    columns: &[
        field::<Link>("label", "What the reader sees; absent for a URL alone", &|subject, link| subject.at(link.label)),
        field::<Link>("url", "Where it leads", &|subject, link| subject.at(link.url)),
        field::<Link>("scheme", "The start of the URL, if it is `http://` or `https://`", &|subject, link| {
            scheme(subject, link.url)
        }),
        field::<Link>("key", KEY, &|subject, link| key(subject, link.key?)),
    ],
};

pub(super) static DEFINITION: Table<Definition> = Table {
    name: "definition",
    about: "A line such as `[1.2.0]: https://...`",
    nodes: |subject| &subject.changelog.document.definitions,
    columns: &[
        field::<Definition>("label", "The name as written", &|subject, definition| subject.at(definition.label)),
        field::<Definition>("key", "The name in lower case", &|subject, definition| key(subject, definition.label)),
        field::<Definition>("url", "Where it leads", &|subject, definition| subject.at(definition.url)),
        field::<Definition>(
            "scheme",
            "The start of the URL, if it is `http://` or `https://`",
            &|subject, definition| scheme(subject, definition.url),
        ),
        field::<Definition>(
            "page",
            "The URL in lower case, with `/issues/` as `/pull/`, which GitHub takes alike",
            &|subject, definition| {
                Some(Value::computed(
                    definition
                        .url
                        .of(subject.text())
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
    nodes: |subject| &subject.changelog.document.brackets,
    columns: &[
        field::<Bracket>("label", "What the first pair holds", &|subject, bracket| subject.at(bracket.label)),
        field::<Bracket>("second", "What a second pair holds", &|subject, bracket| subject.at(bracket.second)),
        field::<Bracket>("key", KEY, &|subject, bracket| key(subject, bracket.key()?)),
        field::<Bracket>("onward", "The node and what follows it on its line", &|subject, bracket| {
            subject.at(Span::new(
                bracket.span.start(),
                bracket.span.end() + bracket.span.after(subject.text(), REACH).len(),
            ))
        }),
        field::<Bracket>("backward", "The node and what precedes it on its line", &|subject, bracket| {
            subject.at(Span::new(
                bracket.span.start() - bracket.span.before(subject.text(), REACH).len(),
                bracket.span.end(),
            ))
        }),
    ],
};

pub(super) static COMPARISON: Table<Comparison> = Table {
    name: "comparison",
    about: "The URL by which a release links its tag, or its changes since another",
    nodes: |subject| subject.comparisons(),
    columns: &[
        field::<Comparison>(
            "version",
            "The version that it stands for; absent for unreleased changes",
            &|subject, it| subject.at(it.version),
        ),
        field::<Comparison>("numbers", "That version's numbers, padded to three", &|subject, it| {
            numbers(subject, it.version?)
        }),
        field::<Comparison>("base", "The tag that it compares from", &|subject, it| subject.at(it.base)),
        field::<Comparison>("base-version", "The version in that tag", &|subject, it| {
            subject.part(version(subject, it.base?)?.text)
        }),
        field::<Comparison>("head", "The tag that it compares to, or opens", &|subject, it| subject.at(it.head)),
        field::<Comparison>("head-version", "The version in that tag", &|subject, it| {
            subject.part(version(subject, it.head)?.text)
        }),
        field::<Comparison>("head-numbers", "That version's numbers, padded to three", &|subject, it| {
            numbers(subject, it.head)
        }),
        field::<Comparison>(
            "head-as-base",
            "The tag of `version`, as spelt where another comparison starts from it",
            &|subject, it| subject.at(it.head_as_base),
        ),
        field::<Comparison>("skipped", "A release that came after the base and before `version`", &|subject, it| {
            subject.at(it.skipped)
        }),
        field::<Comparison>(
            "span",
            "`forward`, `empty` or `backward`, from the base's version to the head's",
            &|subject, it| {
                let order = version(subject, it.base?)?.partial_cmp(&version(subject, it.head)?)?;
                Some(Value::computed(["forward", "empty", "backward"][(order as isize + 1).unsigned_abs()]))
            },
        ),
    ],
};

fn key<'s>(subject: &Subject<'s>, label: Span) -> Option<Value<'s>> {
    Some(Value::computed(normalize_label(label.of(subject.text()))))
}

#[inline]
fn scheme<'s>(subject: &Subject<'s>, url: Span) -> Option<Value<'s>> {
    let length = match subject.text().as_bytes().get(url.range())? {
        [b'h', b't', b't', b'p', b's', b':', b'/', b'/', ..] => "https://".len(),
        [b'h', b't', b't', b'p', b':', b'/', b'/', ..] => "http://".len(),
        _ => return None,
    };
    subject.at(Span::new(url.start(), url.start() + length))
}

fn version<'s>(subject: &Subject<'s>, tag: Span) -> Option<Version<'s>> {
    Version::find(tag.of(subject.text())).map(|(_, version)| version)
}

fn numbers<'s>(subject: &Subject<'s>, tag: Span) -> Option<Value<'s>> {
    let ([major, minor, patch, _], ..) = version(subject, tag).filter(Version::is_dotted)?.sort_key();
    Some(Value::computed(format!("{major}.{minor}.{patch}")))
}
