//! References and credits.

use super::table::{Table, field};
use super::{LintContext, Value};
use crate::changelog::{Citation, Credit, Form, IdKind, Reference};
use crate::text::Span;

const FORM: &str = "`inline`, `shortcut` (`[a]` or `[a][]`), `keyed` (`[a][b]`), `definition`, `url`, `bracketed` (no definition), `role` (in reStructuredText) or `bare`";
const FORGE: &str = "`github`, `gitlab`, `gitea` or `bitbucket`";

pub(super) static REFERENCE: Table<Reference> = Table {
    name: "reference",
    about: "A citation of a pull request, an issue, a commit or a ticket, linked or not",
    nodes: |context| &context.changelog.references,
    columns: &[
        field::<Reference>("form", FORM, &|_, reference| form(reference.form)),
        field::<Reference>("kind", "`number`, `hash` or `ticket`", &|_, reference| {
            Some(Value::computed(match reference.citation()?.kind {
                IdKind::Number => "number",
                IdKind::Hash => "hash",
                IdKind::Ticket => "ticket",
            }))
        }),
        field::<Reference>("id", "The number, hash or ticket key", &|context, reference| {
            context.at(reference.citation()?.id)
        }),
        field::<Reference>("ticket", "The ticket key, such as `ABC-12`", &|context, reference| {
            id(context, reference.citation(), IdKind::Ticket)
        }),
        field::<Reference>("label", "What the reader sees", &|context, reference| context.at(reference.label)),
        field::<Reference>(
            "sigil",
            "What precedes the id in the label, such as `#` or `GH-`",
            &|context, reference| context.at(Span::new(reference.label?.start(), reference.in_label?.id.start())),
        ),
        field::<Reference>("label-number", "The number in the label", &|context, reference| {
            id(context, reference.in_label, IdKind::Number)
        }),
        field::<Reference>("label-hash", "The hash in the label", &|context, reference| {
            id(context, reference.in_label, IdKind::Hash)
        }),
        field::<Reference>("label-repository", "The repository in the label", &|context, reference| {
            context.at(reference.in_label?.repository)
        }),
        field::<Reference>("linked", "Whether it has a URL, or is a role", &|_, reference| {
            Value::flag(reference.is_linked())
        }),
        field::<Reference>("url", "Where it leads", &|context, reference| context.at(reference.url)),
        field::<Reference>("url-number", "The number in the URL", &|context, reference| {
            id(context, reference.in_url, IdKind::Number)
        }),
        field::<Reference>("url-hash", "The hash in the URL", &|context, reference| {
            id(context, reference.in_url, IdKind::Hash)
        }),
        field::<Reference>("url-repository", "The repository in the URL, as `owner/name`", &|context, reference| {
            context.at(reference.in_url?.repository)
        }),
        field::<Reference>("url-owner", "That repository without its last step", &|context, reference| {
            context.part(owner_and_name(context, reference)?.0)
        }),
        field::<Reference>("url-name", "That last step", &|context, reference| {
            context.part(owner_and_name(context, reference)?.1)
        }),
        field::<Reference>("url-route", "The step that says what is opened, such as `pull`", &|context, reference| {
            route(context, reference)
        }),
        field::<Reference>("host", "The host, without `www.`", &|context, reference| context.at(reference.host)),
        field::<Reference>("forge", FORGE, &|_, reference| Some(Value::computed(reference.forge?.name()))),
        field::<Reference>(
            "relation",
            "To the project's repository: `same`, `former`, `same-name`, `same-owner` or `other`",
            &relation,
        ),
    ],
};

pub(super) static CREDIT: Table<Credit> = Table {
    name: "credit",
    about: "An `@handle`, or a link to a profile",
    nodes: |context| &context.changelog.credits,
    columns: &[
        field::<Credit>("form", FORM, &|_, credit| form(credit.form)),
        field::<Credit>("label", "What the reader sees, without emphasis", &|context, credit| context.at(credit.label)),
        field::<Credit>("handle", "The same without `@` and `[bot]`", &|context, credit| context.at(credit.handle)),
        field::<Credit>("at-sign", "Whether it is written with `@`", &|_, credit| Value::flag(credit.has_at_sign)),
        field::<Credit>("url", "Where it leads", &|context, credit| context.at(credit.url)),
        field::<Credit>("url-handle", "The account that the URL opens", &|context, credit| context.at(credit.account)),
        field::<Credit>(
            "opens",
            "`profile`, `app`, `change` (a pull request, issue or commit) or `other`",
            &|_, credit| Some(Value::computed(credit.opens?.name())),
        ),
        field::<Credit>("forge", FORGE, &|_, credit| Some(Value::computed(credit.forge?.name()))),
    ],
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
