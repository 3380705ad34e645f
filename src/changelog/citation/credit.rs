//! Finds the places that name the author of a change.

use super::forge::{Forge, UrlTarget};
use super::form::{Form, Linked, Trackers, enclosed, undecorated};
use super::identifier::is_hash;
use crate::changelog::release::Version;
use crate::text::{Cursor, Span, located, split_run};

pub(crate) struct Credit {
    pub span: Span,
    pub form: Form,
    /// The name as written, without emphasis.
    pub label: Span,
    /// The same without `@`, `[bot]` and spaces around it.
    pub handle: Span,
    pub has_at_sign: bool,
    pub url: Option<Span>,
    /// The account that the URL opens.
    pub account: Option<Span>,
    pub opens: Option<Page>,
    pub forge: Option<Forge>,
}

/// What kind of page a credit's URL opens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Page {
    Profile,
    App,
    Change,
    Other,
}

located!(Credit);

impl Page {
    pub fn name(self) -> &'static str {
        match self {
            Self::Profile => "profile",
            Self::App => "app",
            Self::Change => "change",
            Self::Other => "other",
        }
    }
}

pub(crate) fn linked(text: &str, link: &Linked<'_>, trackers: &Trackers) -> Option<Credit> {
    let label = undecorated(link.label?.of(text));
    let on_forge =
        link.address.filter(|address| address.forge.is_some() || Some(address.host) == trackers.host.as_deref());
    let (opens, account) = match (on_forge.map(|address| address.target), link.address.map(|address| address.target)) {
        (Some(UrlTarget::Profile(account)), _) => (Page::Profile, Some(account.trim_start_matches('@'))),
        (Some(UrlTarget::App(account)), _) => (Page::App, Some(account)),
        (_, Some(UrlTarget::Pull(_) | UrlTarget::Issue(_) | UrlTarget::Commit(_))) => (Page::Change, None),
        _ => (Page::Other, None),
    };
    if account.is_none() && !label.trim_start().starts_with('@') {
        return None;
    }
    let handle = label.trim_start_matches(['@', ' ']).trim_end();
    let handle = handle.strip_suffix("[bot]").or_else(|| handle.strip_suffix("\\[bot\\]")).unwrap_or(handle);
    if account.is_none() && is_pin(handle, link.address.map(|address| address.target)) {
        return None;
    }
    // `@scope/package` and `@decorator support` also start with `@`.
    let is_handle = !handle.contains(['/', ' ']) && !link.label?.of(text).starts_with('`');
    // `@[name](url)` keeps its `@` outside the link.
    let span = if text.as_bytes()[..link.span.start()].ends_with(b"@") {
        Span::new(link.span.start() - 1, link.span.end())
    } else {
        link.span
    };
    (account.is_some() || is_handle).then(|| Credit {
        span,
        form: link.form,
        label: Span::locate(text, label),
        handle: Span::locate(text, handle),
        has_at_sign: span != link.span || label.trim_start().starts_with('@'),
        url: Some(link.url),
        account: account.map(|account| Span::locate(text, account)),
        opens: Some(opens),
        forge: link.address.and_then(|address| address.forge),
    })
}

/// Handles outside links. They are read from the source, where `@__init__` is not yet bold.
pub(crate) fn unlinked(prose: &str, stretches: &[Span]) -> Vec<Credit> {
    let mut stretches = Cursor::new(stretches);
    let sigils = memchr::memchr_iter(b'@', prose.as_bytes()).filter(|&at| stretches.holder(at).is_some());
    sigils.filter_map(|at| bare(prose, at)).collect()
}

fn bare(prose: &str, at: usize) -> Option<Credit> {
    // E-mail addresses and `package@1.2` have a word before the `@`.
    if prose.as_bytes()[..at].last().is_some_and(|byte| byte.is_ascii_alphanumeric() || b"@/.-_\\".contains(byte)) {
        return None;
    }
    let (handle, rest) =
        split_run(prose[at..].trim_start_matches('@'), |byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    let is_scope = rest.starts_with('/') && !rest[1..].starts_with([' ', '@']);
    let handle = Span::locate(prose, handle.trim_end_matches('.'));
    let label = Span::new(at, handle.end());
    let (form, span) = enclosed(prose, label);
    (!handle.is_empty() && !is_scope && !is_pin(handle.of(prose), None)).then_some(Credit {
        span,
        form,
        label,
        handle,
        has_at_sign: true,
        url: None,
        account: None,
        opens: None,
        forge: None,
    })
}

/// Whether what follows an `@` is a commit or a version, as in `@1a2b3c4` and `@v1.2`.
fn is_pin(name: &str, opens: Option<UrlTarget<'_>>) -> bool {
    let is_version = Version::read(name.trim_start_matches('v')).is_some_and(|version| version.is_dotted());
    is_version || is_hash(name) || matches!(opens, Some(UrlTarget::Commit(hash)) if hash.starts_with(name))
}
