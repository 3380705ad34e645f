//! Each URL where it is written: in a link, in a definition or alone.

use super::table::{Table, field};
use super::{LintContext, Value};
use crate::changelog::Changelog;
use crate::text::{Span, located, split_run};

pub(super) struct Url {
    span: Span,
    label: Option<Span>,
    host: Option<Span>,
    repository: Option<Span>,
    route: Option<Span>,
}

located!(Url);

pub(super) static URL: Table<Url> = Table {
    name: "url",
    about: "A URL where it is written: in a link, in a link definition or alone",
    nodes: |context| context.urls(),
    columns: &[
        field::<Url>("label", "The label of its link or definition", &|context, url| context.at(url.label)),
        field::<Url>("schemes", "How often `http` occurs in it", &|context, url| {
            Some(Value::number(url.span.of(context.text()).as_bytes().windows(4).filter(|it| it == b"http").count()))
        }),
        field::<Url>("host", "The host, without `www.`", &|context, url| context.at(url.host)),
        field::<Url>("route", "The step that says what is opened, such as `pull` or `compare`", &|context, url| {
            context.at(url.route)
        }),
        field::<Url>("repository", "The repository before that step, as `owner/name`", &|context, url| {
            context.at(url.repository)
        }),
        field::<Url>("swapped", "Whether that is the project's own, with owner and name exchanged", &|context, url| {
            let (owner, name) = context.convention.repository.as_ref()?.split_once('/')?;
            let (first, second) = url.repository?.of(context.text()).split_once('/')?;
            let is_same = str::eq_ignore_ascii_case;
            Value::flag(is_same(first, name) && is_same(second, owner) && !is_same(owner, name))
        }),
        field::<Url>(
            "label-key",
            "The label, if it is a key such as `ABC-12`, `CVE-2024-1234` or `GHSA-abcd-efgh-ijkl`",
            &|context, url| context.part(label_key(context, url)?.0),
        ),
        field::<Url>("key", "The key of the same series in the URL; the label's own, if it is there", &key),
        field::<Url>("anchor", "What follows the `#`, if it leads to a place in this file", &|context, url| {
            context.part(anchor(context, url)?)
        }),
        field::<Url>(
            "target",
            "`exact` if a heading or an element has that anchor on GitHub, or `loose` if only punctuation differs",
            &|context, url| match anchor(context, url)? {
                anchor if context.anchors().has(anchor) => Some(Value::computed("exact")),
                anchor => context.anchors().has_but_for_punctuation(anchor).then(|| Value::computed("loose")),
            },
        ),
        field::<Url>("label-anchor", "The anchor of the first heading that starts with the label", &|context, url| {
            context.anchors().of_title(url.label?.of(context.text())).map(Value::computed)
        }),
    ],
};

pub(super) fn all(changelog: &Changelog) -> Vec<Url> {
    let document = &changelog.document;
    let inline = document.links.iter().filter(|link| link.key.is_none()).map(|it| (it.url, it.label));
    let defined = document.definitions.iter().map(|it| (it.url, Some(it.label)));
    let read = |(span, label)| {
        let (address, locate) = (changelog.address(span), |part| Span::locate(&document.text, part));
        let [repository, route] =
            address.map_or([None; 2], |it| [it.repository, it.route].map(|part| part.map(locate)));
        Url { span, label, host: address.map(|it| locate(it.host)), repository, route }
    };
    let mut urls: Vec<_> = inline.chain(defined).filter(|(span, _)| !span.is_empty()).map(read).collect();
    urls.sort_by_key(|url| url.span.start());
    urls
}

fn anchor<'s>(context: &LintContext<'s>, url: &Url) -> Option<&'s str> {
    url.span.of(context.text()).strip_prefix('#').filter(|anchor| !anchor.is_empty())
}

/// The key, and its start up to the first hyphen.
fn label_key<'s>(context: &LintContext<'s>, url: &Url) -> Option<(&'s str, &'s str)> {
    let label = url.label?.of(context.text()).trim_matches(['`', '*']);
    let (series, rest) = split_run(label, |byte| byte.is_ascii_uppercase());
    let is_key = series.len() >= 2 && rest.starts_with('-') && rest.bytes().all(is_key_byte);
    let has_parts = rest.matches('-').nth(1).is_some() && rest.contains(|c: char| c.is_ascii_digit());
    let is_numbered = rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    (is_key && rest.len() > 1 && (is_numbered || has_parts)).then(|| (label, &label[..=series.len()]))
}

fn key<'s>(context: &'s LintContext<'s>, url: &Url) -> Option<Value<'s>> {
    let (label, series) = label_key(context, url)?;
    let parts = label.split('-').count();
    let keys = url.span.of(context.text()).split(|c: char| !c.is_ascii() || !is_key_byte(c as u8)).filter_map(|word| {
        // A title may follow the key, and `pep-0008` pads its number.
        let length = word.split('-').take(parts).map(|part| part.len() + 1).sum::<usize>() - 1;
        let is_of_series = word.get(..series.len()).is_some_and(|start| start.eq_ignore_ascii_case(series));
        let key = &word[..length];
        (is_of_series
            && key.split('-').count() == parts
            && key.contains(|c: char| c.is_ascii_digit())
            && !key[series.len()..].starts_with('0'))
        .then_some(key)
    });
    context.part(keys.clone().find(|key| key.eq_ignore_ascii_case(label)).or(keys.clone().next())?)
}

fn is_key_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-'
}
