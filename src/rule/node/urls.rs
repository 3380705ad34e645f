//! Each URL where it is written: in a link, in a definition or alone.

use super::table::{Table, fields};
use super::{LintContext, Value};
use crate::changelog::Changelog;
use crate::text::{Span, located};

pub(in crate::rule) struct Url {
    pub span: Span,
    pub label: Option<Span>,
    host: Option<Span>,
    pub repository: Option<Span>,
    route: Option<Span>,
}

located!(Url);

pub(super) static URL: Table<Url> = Table {
    name: "url",
    about: "A URL where it is written: in a link, in a link definition or alone",
    nodes: |context| context.urls(),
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
