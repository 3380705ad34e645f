//! Tells unlinked citations from the ordinary words that look like them, such as `ed25519`, `GPT-4` and `#FFF`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::form::Trackers;
use super::identifier::{IdKind, is_number};
use super::reference::Reference;
use crate::changelog::names::{is_one_of, words};
use crate::syntax::Document;
use crate::text::{Sorted, Span};

/// How far to each side a word's surroundings are read.
const REACH: usize = 24;
/// Words after which a hash or a ticket is a citation.
const CITING_WORDS: [&str; 12] =
    ["commit", "commits", "revert", "reverts", "see", "closes", "resolves", "ref", "refs", "ticket", "issue", "bug"];
/// Parts of a placeholder that no name in capitals has.
const PLACEHOLDER_WORDS: [&str; 10] = ["pr", "mr", "issue", "number", "num", "todo", "tbd", "tba", "fixme", "xyz"];

/// Where a word stands in its paragraph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Edge {
    Start,
    End,
}

/// What the citations that are beyond doubt say of the others.
#[derive(Default)]
struct Usage<'t> {
    hash_edges: FxHashSet<Edge>,
    /// For each project key, the tickets that look like tickets: linked, set apart, or with a long number.
    tickets: FxHashMap<&'t str, FxHashSet<&'t str>>,
    linked_keys: FxHashSet<&'t str>,
}

/// Drops the unlinked `references` that nothing shows to be citations.
pub(crate) fn drop_ordinary_words(references: &mut Vec<Reference>, document: &Document, trackers: &Trackers) {
    let text = document.text.as_str();
    if !references.iter().any(|reference| is_doubtful(text, reference)) {
        return;
    }
    let usage = Usage::learn(references, document);
    references.retain(|reference| {
        let Some(citation) = reference.in_label.filter(|_| is_doubtful(text, reference)) else { return true };
        let (id, is_apart) = (citation.id.of(text), is_set_apart(document, reference.span));
        match citation.kind {
            IdKind::Number => is_apart && !is_colour(id),
            IdKind::Hash => is_apart || edges(document, reference.span).any(|edge| usage.hash_edges.contains(&edge)),
            IdKind::Ticket if trackers.ticket_keys.is_empty() => is_apart || usage.uses_key(key_of(id)),
            IdKind::Ticket => trackers.ticket_keys.iter().any(|key| key == key_of(id)),
        }
    });
}

impl<'t> Usage<'t> {
    fn learn(references: &[Reference], document: &'t Document) -> Self {
        let text = document.text.as_str();
        let mut usage = Self::default();
        for (reference, citation) in references.iter().filter_map(|it| Some((it, it.citation()?))) {
            let id = citation.id.of(text);
            match citation.kind {
                IdKind::Hash if !is_doubtful(text, reference) => {
                    usage.hash_edges.extend(edges(document, reference.span))
                }
                IdKind::Ticket if reference.in_url.is_some() => _ = usage.linked_keys.insert(key_of(id)),
                IdKind::Ticket if id.len() > key_of(id).len() + 2 || is_set_apart(document, reference.span) => {
                    usage.tickets.entry(key_of(id)).or_default().insert(id);
                }
                _ => {}
            }
        }
        usage
    }

    fn uses_key(&self, key: &str) -> bool {
        self.linked_keys.contains(key) || self.tickets.get(key).is_some_and(|tickets| tickets.len() >= 3)
    }
}

fn is_doubtful(text: &str, reference: &Reference) -> bool {
    let Some(citation) = reference.in_label.filter(|_| !reference.is_linked()) else { return false };
    let id = citation.id.of(text);
    match citation.kind {
        IdKind::Ticket => true,
        // A name and a number. One short hash in twenty has that shape too.
        IdKind::Hash => !is_number(id) && is_number(id.trim_start_matches(char::is_alphabetic)),
        IdKind::Number if is_number(id) => id.starts_with('0') && is_colour(id),
        IdKind::Number => {
            let is_repeated = id.bytes().all(|byte| id.as_bytes().first() == Some(&byte));
            is_colour(id) || !(is_repeated || words(id).any(|word| is_one_of(word, &PLACEHOLDER_WORDS)))
        }
    }
}

/// `#000` is also a placeholder, so it is a colour only where it stands in a sentence.
fn is_colour(id: &str) -> bool {
    matches!(id.len(), 3 | 6) && id.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn key_of(ticket: &str) -> &str {
    ticket.split('-').next().unwrap_or(ticket)
}

/// The text of its paragraph on either side of `span`, as far as it matters.
fn surroundings(document: &Document, span: Span) -> (&str, &str) {
    let paragraph = document.paragraphs.holding(span.start()).map_or(span, |index| document.paragraphs[index].span);
    let before = Span::new(paragraph.start().max(span.start().saturating_sub(REACH)), span.start());
    let after = Span::new(span.end(), paragraph.end().min(span.end() + REACH));
    let visible = |span: Span| span.widened(&document.text).of(&document.text).trim_matches([' ', '\n', '*', '_']);
    (visible(before), visible(after))
}

fn edges(document: &Document, span: Span) -> impl Iterator<Item = Edge> {
    let (before, after) = surroundings(document, span);
    [before.is_empty().then_some(Edge::Start), matches!(after, "" | ".").then_some(Edge::End)].into_iter().flatten()
}

/// Whether the word at `span` is no part of a sentence: it is in brackets, heads or follows the text, or is announced.
fn is_set_apart(document: &Document, span: Span) -> bool {
    let (before, after) = surroundings(document, span);
    let is_last = matches!(after, "" | ".");
    let is_enclosed = span.of(&document.text).starts_with('[')
        || (before.ends_with(['(', '[']) && after.starts_with([')', ']', ',', ';', '@']))
        || (before.ends_with([',', ';', ':']) && after.starts_with([')', ']']));
    let heads = before.is_empty() && after.starts_with(|c: char| c.is_uppercase() || ":,-–—(".contains(c));
    let follows = is_last && before.ends_with(['.', '-', '–', '—', ')']);
    let last_word = before.trim_end_matches(':').rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_announced = is_one_of(last_word, &CITING_WORDS)
        || (is_one_of(last_word, &["fixes", "fix", "fixed"]) && (is_last || after.starts_with([')', ':', ','])));
    is_enclosed || heads || follows || is_announced
}
