//! The links and definitions of a document, each with what its URL opens.

use super::forge::Address;
use super::form::Form;
use super::trackers::Trackers;
use crate::syntax::Document;
use crate::text::Span;

/// A link or a definition, with its URL read once for both references and credits.
pub(crate) struct Linked<'t> {
    pub span: Span,
    pub form: Form,
    pub label: Option<Span>,
    pub url: Span,
    pub address: Option<Address<'t>>,
}

pub(crate) fn linked<'t>(document: &'t Document, trackers: &'t Trackers) -> impl Iterator<Item = Linked<'t>> {
    let links = document.links.iter().map(|link| {
        let form = match (link.label, link.key) {
            (None, _) => Form::Url,
            (Some(_), None) => Form::Inline,
            (Some(label), Some(key)) if key.start() == label.start() => Form::Shortcut,
            (Some(_), Some(_)) => Form::Keyed,
        };
        (link.span, form, link.label, link.url)
    });
    let definitions = document.definitions.iter().map(|it| (it.span, Form::Definition, Some(it.label), it.url));
    links.chain(definitions).map(|(span, form, label, url)| Linked {
        span,
        form,
        label,
        url,
        address: trackers.address(url.of(&document.text)),
    })
}
