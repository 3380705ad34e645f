//! What citations and credits share: the forms in which they are written, and the trackers that they lead to.

use super::forge::{Address, Forge};
use crate::syntax::Document;
use crate::text::{Span, located};

/// How a reference or a credit is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `[label](url)`
    Inline,
    /// `[label]` or `[label][]`, with a definition
    Shortcut,
    /// `[label][key]`, with a definition
    Keyed,
    /// `[label]: url`
    Definition,
    /// A URL alone
    Url,
    /// `[label]` without a definition
    Bracketed,
    /// A role, such as ``:pr:`12` ``, which Sphinx makes a link
    Role,
    /// Text without any link syntax
    Bare,
}

/// A link's label without the emphasis or backticks around it.
pub(super) fn undecorated(label: &str) -> &str {
    if !label.starts_with(['*', '`', '_']) && !label.ends_with(['*', '`']) {
        return label;
    }
    let label = label.trim_matches(['*', '`']);
    label.strip_prefix('_').and_then(|inner| inner.strip_suffix('_')).map_or(label, |inner| inner.trim_matches('_'))
}

/// The form of unlinked text, and its span with any brackets around it.
pub(super) fn enclosed(text: &str, span: Span) -> (Form, Span) {
    let (before, after) = text.as_bytes().split_at(span.start().min(text.len()));
    if before.ends_with(b"[") && !before.ends_with(b"\\[") && after.get(span.len()) == Some(&b']') {
        (Form::Bracketed, Span::new(span.start() - 1, span.end() + 1))
    } else {
        (Form::Bare, span)
    }
}

/// What the user has said about where changes are tracked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trackers {
    /// A self-hosted forge whose host name does not give its software away.
    pub host: Option<String>,
    pub forge: Option<Forge>,
    /// The project keys of tickets. Empty means any that looks like one.
    pub ticket_keys: Vec<String>,
}

impl Trackers {
    pub fn address<'u>(&self, url: &'u str) -> Option<Address<'u>> {
        let pinned = |host: &str| self.forge.filter(|_| Some(host) == self.host.as_deref());
        Address::parse_with(url, |host| pinned(host).or_else(|| Forge::of_host(host)))
    }
}

/// A link or a definition, with its URL read once for both references and credits.
pub(crate) struct Linked<'t> {
    pub span: Span,
    pub form: Form,
    pub label: Option<Span>,
    pub url: Span,
    pub address: Option<Address<'t>>,
}

/// A URL where it is written: in a link, in a definition or alone.
pub(crate) struct Url {
    pub span: Span,
    pub label: Option<Span>,
    pub host: Option<Span>,
    pub repository: Option<Span>,
    pub route: Option<Span>,
}

located!(Url);

impl Url {
    pub fn of(text: &str, link: &Linked<'_>) -> Option<Self> {
        let part = |read: fn(Address<'_>) -> Option<&str>| Some(Span::locate(text, read(link.address?)?));
        (!matches!(link.form, Form::Shortcut | Form::Keyed) && !link.url.is_empty()).then(|| Self {
            span: link.url,
            label: link.label,
            host: part(|it| Some(it.host)),
            repository: part(|it| it.repository),
            route: part(|it| it.route),
        })
    }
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RoleSubject {
    PullRequest,
    Issue,
    /// A number that may be either.
    Number,
    Commit,
    Advisory,
    User,
}

/// No name that means anything is as long.
const LONGEST_ROLE: usize = 24;

impl RoleSubject {
    /// Each project names its own roles, after the thing and often after the forge too: `pr`, `ghpull`, `github-user`.
    pub fn of(name: &str) -> Option<Self> {
        let mut buffer = [0; LONGEST_ROLE];
        let letters = name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
        let length = buffer.iter_mut().zip(letters).map(|(slot, letter)| *slot = letter).count();
        let name = str::from_utf8(&buffer[..length]).ok().filter(|name| !name.is_empty())?;
        let thing = ["github", "gitlab", "gh", "gl"].iter().find_map(|forge| name.strip_prefix(forge)).unwrap_or(name);
        Some(match thing {
            "pr" | "prs" | "pull" | "pullrequest" | "mr" | "mergerequest" => Self::PullRequest,
            "issue" | "issues" | "bug" | "ticket" | "bpo" | "discussion" => Self::Issue,
            "" => Self::Number,
            "commit" => Self::Commit,
            "user" | "author" | "contributor" => Self::User,
            _ if matches!(name, "cve" | "ghsa") => Self::Advisory,
            _ => return None,
        })
    }

    /// The step that its URL has on GitHub.
    pub fn route(self) -> Option<&'static str> {
        match self {
            Self::PullRequest => Some("pull"),
            Self::Issue => Some("issues"),
            Self::Commit => Some("commit"),
            Self::Number | Self::Advisory | Self::User => None,
        }
    }
}
