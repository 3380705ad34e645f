//! References and credits.

use super::table::{Table, field};
use super::{Subject, Value};
use crate::changelog::{Citation, Credit, Form, IdKind, Reference};
use crate::span::Span;

const FORM: &str = "`inline`, `shortcut` (`[a]` or `[a][]`), `keyed` (`[a][b]`), `definition`, `url`, `bracketed` (no definition) or `bare`";
const FORGE: &str = "`github`, `gitlab`, `gitea` or `bitbucket`";

pub(super) static REFERENCE: Table<Reference> = Table {
    name: "reference",
    about: "A citation of a pull request, an issue, a commit or a ticket, linked or not",
    nodes: |subject| &subject.changelog.references,
    columns: &[
        field::<Reference>("form", FORM, &|_, reference| form(reference.form)),
        field::<Reference>("kind", "`number`, `hash` or `ticket`", &|_, reference| {
            Some(Value::computed(match reference.citation()?.kind {
                IdKind::Number => "number",
                IdKind::Hash => "hash",
                IdKind::Ticket => "ticket",
            }))
        }),
        field::<Reference>("id", "The number, hash or ticket key", &|subject, reference| {
            subject.at(reference.citation()?.id)
        }),
        field::<Reference>("ticket", "The ticket key, such as `ABC-12`", &|subject, reference| {
            id(subject, reference.citation(), IdKind::Ticket)
        }),
        field::<Reference>("label", "What the reader sees", &|subject, reference| subject.at(reference.label)),
        field::<Reference>(
            "sigil",
            "What precedes the id in the label, such as `#` or `GH-`",
            &|subject, reference| subject.at(Span::new(reference.label?.start(), reference.written?.id.start())),
        ),
        field::<Reference>("label-number", "The number in the label", &|subject, reference| {
            id(subject, reference.written, IdKind::Number)
        }),
        field::<Reference>("label-hash", "The hash in the label", &|subject, reference| {
            id(subject, reference.written, IdKind::Hash)
        }),
        field::<Reference>("label-ticket", "The ticket key in the label", &|subject, reference| {
            id(subject, reference.written, IdKind::Ticket)
        }),
        field::<Reference>("label-repository", "The repository in the label", &|subject, reference| {
            subject.at(reference.written?.repository)
        }),
        field::<Reference>("url", "Where it leads", &|subject, reference| subject.at(reference.url)),
        field::<Reference>("url-number", "The number in the URL", &|subject, reference| {
            id(subject, reference.opened, IdKind::Number)
        }),
        field::<Reference>("url-hash", "The hash in the URL", &|subject, reference| {
            id(subject, reference.opened, IdKind::Hash)
        }),
        field::<Reference>("url-ticket", "The ticket key in the URL", &|subject, reference| {
            id(subject, reference.opened, IdKind::Ticket)
        }),
        field::<Reference>("url-repository", "The repository in the URL, as `owner/name`", &|subject, reference| {
            subject.at(reference.opened?.repository)
        }),
        field::<Reference>("url-owner", "That repository without its last step", &|subject, reference| {
            subject.part(owner_and_name(subject, reference)?.0)
        }),
        field::<Reference>("url-name", "That last step", &|subject, reference| {
            subject.part(owner_and_name(subject, reference)?.1)
        }),
        field::<Reference>("url-route", "The step that says what is opened, such as `pull`", &|subject, reference| {
            subject.at(reference.route)
        }),
        field::<Reference>("host", "The host, without `www.`", &|subject, reference| subject.at(reference.host)),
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
    nodes: |subject| &subject.changelog.credits,
    columns: &[
        field::<Credit>("form", FORM, &|_, credit| form(credit.form)),
        field::<Credit>("label", "What the reader sees, without emphasis", &|subject, credit| subject.at(credit.label)),
        field::<Credit>("handle", "The same without `@` and `[bot]`", &|subject, credit| subject.at(credit.handle)),
        field::<Credit>("at-sign", "Whether it is written with `@`", &|_, credit| Value::flag(credit.has_at_sign)),
        field::<Credit>("url", "Where it leads", &|subject, credit| subject.at(credit.url)),
        field::<Credit>("url-handle", "The account that the URL opens", &|subject, credit| subject.at(credit.account)),
        field::<Credit>(
            "opens",
            "`profile`, `app`, `change` (a pull request, issue or commit) or `other`",
            &|_, credit| Some(Value::computed(credit.opens?.name())),
        ),
        field::<Credit>(
            "label-is-handle",
            "Whether the label spells the account that the URL opens",
            &|subject, credit| {
                Value::flag(credit.handle.of(subject.text()).eq_ignore_ascii_case(credit.account?.of(subject.text())))
            },
        ),
        field::<Credit>("forge", FORGE, &|_, credit| Some(Value::computed(credit.forge?.name()))),
    ],
};

fn form(form: Form) -> Option<Value<'static>> {
    Some(Value::computed(match form {
        Form::Inline => "inline",
        Form::Shortcut => "shortcut",
        Form::Keyed => "keyed",
        Form::Definition => "definition",
        Form::Url => "url",
        Form::Bracketed => "bracketed",
        Form::Bare => "bare",
    }))
}

fn id<'s>(subject: &Subject<'s>, citation: Option<Citation>, kind: IdKind) -> Option<Value<'s>> {
    subject.at(citation.filter(|citation| citation.kind == kind)?.id)
}

fn owner_and_name<'s>(subject: &Subject<'s>, reference: &Reference) -> Option<(&'s str, &'s str)> {
    let whole = reference.opened?.repository?.of(subject.text());
    let slash = whole.bytes().rposition(|byte| byte == b'/')?;
    Some((&whole[..slash], &whole[slash + 1..]))
}

fn relation<'s>(subject: &'s Subject<'s>, reference: &Reference) -> Option<Value<'s>> {
    let whole = reference.opened?.repository?.of(subject.text());
    let (owner, name) = whole.rsplit_once('/')?;
    let (own_owner, own_name) = subject.convention.repository.as_ref()?.rsplit_once('/')?;
    Some(Value::computed(match (owner.eq_ignore_ascii_case(own_owner), name.eq_ignore_ascii_case(own_name)) {
        (true, true) => "same",
        _ if subject.pins.former_repositories.iter().any(|former| former.eq_ignore_ascii_case(whole)) => "former",
        (false, true) => "same-name",
        (true, false) => "same-owner",
        (false, false) => "other",
    }))
}
