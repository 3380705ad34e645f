//! References and credits.

use super::table::{Table, fields};
use super::{LintContext, Value};
use crate::changelog::{Citation, Credit, Form, IdKind, Reference};
use crate::text::Span;

const FORM: &str = "`inline`, `shortcut` (`[a]` or `[a][]`), `keyed` (`[a][b]`), `definition`, `url`, `bracketed` (no definition), `role` (in reStructuredText or MyST) or `bare`";
const FORGE: &str = "`github`, `gitlab`, `gitea` or `bitbucket`";

pub(super) static REFERENCE: Table<Reference> = Table {
    name: "reference",
    about: "A citation of a pull request, an issue, a commit or a ticket, linked or not",
    nodes: |context| &context.changelog.references,
    columns: fields! { |context, reference: Reference|
        "form": FORM => form(reference.form),
        "kind": "`number`, `hash` or `ticket`" =>
            Some(Value::computed(match reference.citation()?.kind {
                IdKind::Number => "number",
                IdKind::Hash => "hash",
                IdKind::Ticket => "ticket",
            })),
        "id": "The number, hash or ticket key" => context.at(reference.citation()?.id),
        "ticket": "The ticket key, such as `ABC-12`" => id(context, reference.citation(), IdKind::Ticket),
        "label": "What the reader sees" => context.at(reference.label),
        "sigil": "What precedes the id in the label, such as `#` or `GH-`" =>
            context.at(Span::new(reference.label?.start(), reference.in_label?.id.start())),
        "label-number": "The number in the label" => id(context, reference.in_label, IdKind::Number),
        "label-hash": "The hash in the label" => id(context, reference.in_label, IdKind::Hash),
        "label-repository": "The repository in the label" => context.at(reference.in_label?.repository),
        "linked": "Whether it has a URL, or is a role" => Value::flag(reference.is_linked()),
        "url": "Where it leads" => context.at(reference.url),
        "url-number": "The number in the URL" => id(context, reference.in_url, IdKind::Number),
        "url-hash": "The hash in the URL" => id(context, reference.in_url, IdKind::Hash),
        "url-repository": "The repository in the URL, as `owner/name`" => context.at(reference.in_url?.repository),
        "url-owner": "That repository without its last step" => context.part(owner_and_name(context, reference)?.0),
        "url-name": "That last step" => context.part(owner_and_name(context, reference)?.1),
        "url-route": "The step that says what is opened, such as `pull`" => route(context, reference),
        "host": "The host, without `www.`" => context.at(reference.host),
        "forge": FORGE => Some(Value::computed(reference.forge?.name())),
        "relation": "To the project's repository: `same`, `former`, `same-name`, `same-owner` or `other`" =>
            relation(context, reference),
    },
};

pub(super) static CREDIT: Table<Credit> = Table {
    name: "credit",
    about: "An `@handle`, or a link to a profile",
    nodes: |context| &context.changelog.credits,
    columns: fields! { |context, credit: Credit|
        "form": FORM => form(credit.form),
        "label": "What the reader sees, without emphasis" => context.at(credit.label),
        "handle": "The same without `@` and `[bot]`" => context.at(credit.handle),
        "at-sign": "Whether it is written with `@`" => Value::flag(credit.has_at_sign),
        "url": "Where it leads" => context.at(credit.url),
        "url-handle": "The account that the URL opens" => context.at(credit.account),
        "opens": "`profile`, `app`, `change` (a pull request, issue or commit) or `other`" =>
            Some(Value::computed(credit.opens?.name())),
        "forge": FORGE => Some(Value::computed(credit.forge?.name())),
    },
};

fn route<'s>(context: &LintContext<'s>, reference: &Reference) -> Option<Value<'s>> {
    match reference.form {
        Form::Role => reference.route_name(context.text()).map(Value::computed),
        _ => context.at(reference.route),
    }
}

fn form(form: Form) -> Option<Value<'static>> {
    Some(Value::computed(match form {
        Form::Inline => "inline",
        Form::Shortcut => "shortcut",
        Form::Keyed => "keyed",
        Form::Definition => "definition",
        Form::Url => "url",
        Form::Bracketed => "bracketed",
        Form::Role => "role",
        Form::Bare => "bare",
    }))
}

fn id<'s>(context: &LintContext<'s>, citation: Option<Citation>, kind: IdKind) -> Option<Value<'s>> {
    context.at(citation.filter(|citation| citation.kind == kind)?.id)
}

fn owner_and_name<'s>(context: &LintContext<'s>, reference: &Reference) -> Option<(&'s str, &'s str)> {
    let whole = reference.in_url?.repository?.of(context.text());
    let slash = whole.bytes().rposition(|byte| byte == b'/')?;
    Some((&whole[..slash], &whole[slash + 1..]))
}

fn relation<'s>(context: &'s LintContext<'s>, reference: &Reference) -> Option<Value<'s>> {
    let whole = reference.in_url?.repository?.of(context.text());
    let (owner, name) = whole.rsplit_once('/')?;
    let (own_owner, own_name) = context.convention.repository.as_ref()?.rsplit_once('/')?;
    Some(Value::computed(match (owner.eq_ignore_ascii_case(own_owner), name.eq_ignore_ascii_case(own_name)) {
        (true, true) => "same",
        _ if context.pins.former_repositories.iter().any(|former| former.eq_ignore_ascii_case(whole)) => "former",
        (false, true) => "same-name",
        (true, false) => "same-owner",
        (false, false) => "other",
    }))
}
