//! The ways of naming a pull request, an issue, a commit or a ticket.

use super::forge::{Address, UrlTarget};
use super::form::undecorated;
use crate::changelog::names::is_one_of;
use crate::text::{Span, after_last, split_run};

/// Words that may precede a number in a label without making it a sentence.
const LABEL_WORDS: [&str; 8] = ["pr", "mr", "issue", "bug", "gh", "pull", "pull request", "merge request"];
/// Names of standards, which look like ticket keys.
const NOT_TICKETS: [&str; 22] = [
    "UTF", "UCS", "SHA", "ISO", "RFC", "PEP", "AES", "CRC", "MD", "IEEE", "ECMA", "ES", "GPL", "LGPL", "AGPL", "BSD",
    "MPL", "HTTP", "TLS", "CVE", "CWE", "FIPS",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IdKind {
    /// Of a pull request or an issue. A placeholder such as `XXXX` counts.
    Number,
    Hash,
    Ticket,
}

/// What a label or a URL names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Citation {
    pub kind: IdKind,
    pub id: Span,
    pub repository: Option<Span>,
}

impl Citation {
    pub fn new(text: &str, kind: IdKind, id: &str, repository: Option<&str>) -> Self {
        Self { kind, id: Span::locate(text, id), repository: repository.map(|part| Span::locate(text, part)) }
    }

    pub(super) fn of_address(text: &str, address: &Address<'_>) -> Option<Self> {
        let (kind, id) = match address.target {
            UrlTarget::Pull(id) | UrlTarget::Issue(id) if is_number(id.trim_start_matches('#')) || is_stand_in(id) => {
                (IdKind::Number, id)
            }
            UrlTarget::Commit(id) if id.bytes().all(|byte| byte.is_ascii_hexdigit()) => (IdKind::Hash, id),
            UrlTarget::Page(page) | UrlTarget::Profile(page) | UrlTarget::Issue(page) => {
                match page.split_once(['?', '#']).unwrap_or((page, "")) {
                    (id, _) if is_ticket(id) => (IdKind::Ticket, id),
                    ("show_bug.cgi", query) => {
                        (IdKind::Number, query.strip_prefix("id=")?.split('#').next().filter(|id| is_number(id))?)
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some(Self::new(text, kind, id, address.repository))
    }

    /// Reads a label that is nothing but a citation. `opens` settles whether `1234567` is a number or a hash.
    pub(super) fn of_label(text: &str, label: &str, opens: Option<IdKind>) -> Option<Self> {
        // By far the commonest form.
        if let Some(id) =
            label.strip_prefix('#').filter(|id| is_number(id) && id.len() < 100 && opens != Some(IdKind::Hash))
        {
            return Some(Self::new(text, IdKind::Number, id, None));
        }
        let label = undecorated(label).trim();
        if let Some(address) = Address::parse(label) {
            return Self::of_address(text, &address);
        }
        // Most other labels are names, or words.
        let may_cite = opens.is_some() || label.bytes().any(|byte| byte.is_ascii_digit() || b"#!-".contains(&byte));
        if label.len() > 100 || !may_cite {
            return None;
        }
        let cite =
            |kind, id, repository: &str| Some(Self::new(text, kind, id, Some(repository).filter(|it| !it.is_empty())));
        let (lead, id) = label.split_at(label.len() - after_last(label, b"#!@\\ ").len());
        let id = undecorated(id);
        let before_sigil = lead.trim_end_matches(['#', '!', '@', '\\']);
        let has_sigil = lead.contains(['#', '!']);
        let (word, repository) = before_sigil.rsplit_once(' ').unwrap_or(("", before_sigil));
        let (word, repository) = if is_one_of(repository, &LABEL_WORDS) {
            (repository, "")
        } else {
            (word.trim_end_matches(':'), repository)
        };
        let is_tag = word.bytes().all(|byte| byte.is_ascii_uppercase()) || is_one_of(word, &LABEL_WORDS);
        if !is_tag || !repository.bytes().all(is_repository_byte) {
            return None;
        }
        match () {
            () if opens == Some(IdKind::Hash) && id.len() >= 6 && id.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                cite(IdKind::Hash, id, repository)
            }
            () if is_number(id) && (has_sigil || opens == Some(IdKind::Number)) => cite(IdKind::Number, id, repository),
            () if has_sigil && repository.is_empty() && (is_stand_in(id) || (id.is_empty() && lead.ends_with('#'))) => {
                cite(IdKind::Number, id, "")
            }
            () if is_hash(id) => cite(IdKind::Hash, id, repository),
            () => match github_number(id) {
                Some(number) => cite(IdKind::Number, number, ""),
                None => is_ticket(id).then(|| Self::new(text, IdKind::Ticket, id, None)),
            },
        }
    }
}

pub(super) fn is_repository_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_./".contains(&byte)
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A word that stands where a number belongs: `XXXX`, `TODO`, `PR_NUMBER`, `nnn`, `???`.
pub(super) fn is_stand_in(word: &str) -> bool {
    let is_repeated = |letter: u8| word.bytes().all(|byte| byte == letter);
    let is_capitals = word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    !word.is_empty()
        && (is_capitals || [b'x', b'n', b'?'].into_iter().any(is_repeated) || is_one_of(word, &["todo", "tbd", "xyz"]))
}

pub(super) fn is_hash(word: &str) -> bool {
    (7..=40).contains(&word.len())
        && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
        && word.bytes().any(|byte| byte.is_ascii_digit())
        && !is_number(word)
}

/// The number in `GH-123`.
pub(super) fn github_number(word: &str) -> Option<&str> {
    word.strip_prefix("GH-").or_else(|| word.strip_prefix("gh-")).filter(|id| is_number(id) || is_stand_in(id))
}

pub(super) fn is_advisory(word: &str) -> bool {
    word.starts_with("CVE-") || word.starts_with("GHSA-")
}

pub(super) fn is_ticket(word: &str) -> bool {
    let (project, rest) = split_run(word, |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    project.len() >= 2
        && project.starts_with(|c: char| c.is_ascii_uppercase())
        && rest.strip_prefix('-').is_some_and(is_number)
        && !NOT_TICKETS.contains(&project)
}
