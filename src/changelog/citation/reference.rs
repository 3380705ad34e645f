//! Finds the places that cite a pull request, an issue, a commit or a ticket.

use super::forge::{Forge, UrlTarget};
use super::form::{Form, Linked, RoleSubject, enclosed};
use super::identifier::{
    Citation, IdKind, github_number, is_advisory, is_hash, is_number, is_repository_byte, is_stand_in, is_ticket,
};
use crate::changelog::names::is_one_of;
use crate::syntax::Document;
use crate::text::{Sorted, Span, after_last, located, run_length, split_run};

/// Words after which a number is a citation, as in "PR 123".
const CITING_WORDS: [&str; 8] = ["pr", "mr", "issue", "issues", "bug", "ticket", "pull", "gh"];

pub(crate) struct Reference {
    pub span: Span,
    pub form: Form,
    pub label: Option<Span>,
    pub url: Option<Span>,
    /// What the text says.
    pub in_label: Option<Citation>,
    /// What the URL opens.
    pub in_url: Option<Citation>,
    pub host: Option<Span>,
    pub forge: Option<Forge>,
    /// What says which kind of page it opens: a step of the URL, or the name of the role.
    pub route: Option<Span>,
}

located!(Reference);

impl Reference {
    pub fn citation(&self) -> Option<Citation> {
        self.in_label.or(self.in_url)
    }

    pub fn is_linked(&self) -> bool {
        self.url.is_some() || self.form == Form::Role
    }

    /// The kind of page that it opens, as a URL names it: `pull` also for the role `pr`.
    pub fn route_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let written = self.route?.of(text);
        if self.form == Form::Role { RoleSubject::of(written)?.route() } else { Some(written) }
    }

    /// Whether it is only a citation, and not also the words of the entry.
    pub fn is_short(&self) -> bool {
        self.in_label.is_some() || self.label.is_none()
    }
}

pub(crate) fn linked(text: &str, link: &Linked<'_>) -> Option<Reference> {
    let in_url = link.address.and_then(|address| Citation::of_address(text, &address));
    let in_label = link.label.and_then(|label| Citation::of_label(text, label.of(text), in_url.map(|it| it.kind)));
    // Any tracker's page for a numbered bug, or an advisory.
    let is_numbered_page = || {
        link.address.is_some_and(|address| match address.target {
            UrlTarget::Page(page) | UrlTarget::Profile(page) => is_advisory(page) || is_number(after_last(page, b"=")),
            _ => false,
        })
    };
    let names_advisory = || link.label.is_some_and(|label| is_advisory(label.of(text)));
    (in_url.or(in_label).is_some() || is_numbered_page() || names_advisory()).then(|| Reference {
        span: link.span,
        form: link.form,
        label: link.label,
        url: Some(link.url),
        in_label,
        in_url,
        host: link.address.map(|address| Span::locate(text, address.host)),
        forge: link.address.and_then(|address| address.forge),
        route: link.address.and_then(|address| address.route).map(|route| Span::locate(text, route)),
    })
}

pub(crate) fn unlinked(document: &Document, stretches: &[Span]) -> Vec<Reference> {
    let (text, prose) = (&document.text, &document.prose);
    let mut found = Vec::new();
    for &stretch in stretches {
        let (bytes, mut unread) = (&prose.as_bytes()[..stretch.end()], stretch);
        while let Some(skipped) = bytes[unread.start()..].iter().position(|byte| matches!(byte, b'#' | b'0'..=b'9')) {
            let (end, reference) = read_at(prose, unread, unread.start() + skipped);
            found.extend(reference);
            unread.set_start(end);
        }
    }
    let is_in_role = |it: &Reference| {
        document.text_roles.holding(it.span.start()).is_some_and(|index| document.text_roles[index].name.is_some())
    };
    found.extend(document.code_spans.iter().filter_map(|&code| in_code(text, code)).filter(|it| !is_in_role(it)));
    found
}

/// Reads the word around the `#` or digit at `at`. Gives where it ends, and the reference that it is.
fn read_at(prose: &str, unread: Span, at: usize) -> (usize, Option<Reference>) {
    let back = |from: usize, wanted: fn(u8) -> bool| {
        from - Span::new(unread.start(), from).of(prose).bytes().rev().take_while(|&byte| wanted(byte)).count()
    };
    let rest = Span::new(at, unread.end()).of(prose);
    if rest.starts_with('#') {
        let (id, _) =
            split_run(rest.trim_start_matches('#'), |byte| byte.is_ascii_alphanumeric() || b"_?".contains(&byte));
        let id = if id.starts_with('?') { id } else { id.trim_end_matches(['?', '_']) };
        let end = Span::locate(prose, id).end();
        let sigil = back(at, |byte| byte == b'\\');
        let start = back(sigil, is_repository_byte);
        let repository = Some(Span::new(start, sigil).of(prose).trim_start_matches(['.', '_', '-', '/']))
            .filter(|it| !it.is_empty());
        let is_entity = Span::empty(at).before(prose, 1) == "&";
        let cites = !is_entity && (is_number(id) || (repository.is_none() && is_stand_in(id)));
        let span = Span::new(repository.map_or(sigil, |it| Span::locate(prose, it).start()), end);
        let repository = repository.filter(|it| !is_one_of(it, &CITING_WORDS));
        return (end, cites.then(|| bare(prose, span, Citation::new(prose, IdKind::Number, id, repository))));
    }
    let start = back(at, |byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let span = Span::new(start, at + run_length(rest, |byte| byte.is_ascii_alphanumeric() || byte == b'-'));
    let word = span.of(prose).trim_matches('-');
    let cite = |kind, id, span| Some(bare(prose, span, Citation::new(prose, kind, id, None)));
    let stands_apart = || ["- ", "* ", "("].iter().any(|lead| span.before(prose, 2).ends_with(lead));
    let reference = match github_number(word) {
        Some(number) => cite(IdKind::Number, number, span),
        None if is_number(word) && span.before(prose, 1) == "!" => {
            cite(IdKind::Number, word, Span::new(start - 1, span.end()))
        }
        None if is_number(word) && word.len() > 1 && follows_citing_word(prose, span) => {
            cite(IdKind::Number, word, span)
        }
        None if is_ticket(word) => cite(IdKind::Ticket, word, span),
        // One short hash in thirty has only digits. A quantity that long is round, or stands in a sentence.
        None if is_hash(word) || (word.len() == 7 && is_number(word) && !word.ends_with("00") && stands_apart()) => {
            cite(IdKind::Hash, word, span)
        }
        None => None,
    };
    (span.end(), reference)
}

fn in_code(text: &str, code: Span) -> Option<Reference> {
    let word = code.of(text).trim_matches('`');
    let (number, rest) = split_run(word, |byte| byte.is_ascii_digit());
    let is_numbers = !number.is_empty() && (rest.is_empty() || rest.starts_with(','));
    let citation = match () {
        () if is_hash(word) => Citation::new(text, IdKind::Hash, word, None),
        () if is_numbers && follows_citing_word(text, code) => Citation::new(text, IdKind::Number, number, None),
        () => return None,
    };
    Some(bare(text, code, citation))
}

fn follows_citing_word(text: &str, span: Span) -> bool {
    let before = span.before(text, 10).trim_end_matches([' ', ':']);
    before.rsplit(|c: char| !c.is_ascii_alphabetic()).next().is_some_and(|word| is_one_of(word, &CITING_WORDS))
}

fn bare(text: &str, span: Span, in_label: Citation) -> Reference {
    // In `[PR 12]`, the word is a part of the label that a definition would have.
    let word = span.before(text, 10).strip_suffix(' ').and_then(|before| before.rsplit_once('['));
    let is_labelled = |&(_, word): &(&str, &str)| is_one_of(word, &CITING_WORDS) && span.after(text, 1) == "]";
    let span = word.filter(is_labelled).map_or(span, |(_, word)| Span::new(span.start() - word.len() - 1, span.end()));
    let (form, whole) = enclosed(text, span);
    Reference {
        span: whole,
        form,
        label: Some(span),
        url: None,
        in_label: Some(in_label),
        in_url: None,
        host: None,
        forge: None,
        route: None,
    }
}
