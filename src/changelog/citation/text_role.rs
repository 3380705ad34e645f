//! The roles that cite a change or credit its author, such as ``:pr:`12` `` and ``:user:`octocat` ``.

use super::credit::Credit;
use super::form::{Form, RoleSubject};
use super::identifier::{Citation, IdKind, is_number, is_stand_in};
use super::reference::Reference;
use crate::syntax::TextRole;
use crate::text::Span;

/// Adds what `role` cites or credits. Each member of a list, as in ``:issue:`12, 13` ``, has the span of the whole role.
pub(crate) fn read(text: &str, role: &TextRole, references: &mut Vec<Reference>, credits: &mut Vec<Credit>) {
    let Some(subject) = role.name.and_then(|name| RoleSubject::of(name.of(text))) else { return };
    for member in role.target.of(text).split(',').map(str::trim).filter(|member| !member.is_empty()) {
        let label = Span::locate(text, member);
        let in_label = citation(text, member, subject);
        match subject {
            RoleSubject::User => credits.push(credit(text, role, label)),
            _ if in_label.is_none() && subject != RoleSubject::Advisory => {}
            _ => references.push(Reference {
                span: role.span,
                form: Form::Role,
                label: in_label.map(|_| label),
                url: None,
                in_label,
                in_url: None,
                host: None,
                forge: None,
                route: subject.route().and(role.name),
            }),
        }
    }
}

/// Reads `12`, `#12`, `owner/repo#12` or `owner/repo@3d90c1e`.
fn citation(text: &str, member: &str, subject: RoleSubject) -> Option<Citation> {
    let (repository, id) = member.rsplit_once(['#', '!', '@']).unwrap_or(("", member));
    let kind = match subject {
        RoleSubject::Advisory | RoleSubject::User => None,
        RoleSubject::Commit => id.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(IdKind::Hash),
        // sphinx-issues makes no link of a zero.
        _ => ((is_number(id) && id != "0") || is_stand_in(id)).then_some(IdKind::Number),
    };
    Some(Citation::new(text, kind?, id, Some(repository).filter(|it| !it.is_empty())))
}

fn credit(text: &str, role: &TextRole, label: Span) -> Credit {
    let handle = label.of(text).trim_start_matches('@');
    Credit {
        span: role.span,
        form: Form::Role,
        label,
        handle: Span::locate(text, handle.strip_suffix("[bot]").unwrap_or(handle)),
        // The role supplies it.
        has_at_sign: true,
        url: None,
        account: None,
        opens: None,
        forge: None,
    }
}
