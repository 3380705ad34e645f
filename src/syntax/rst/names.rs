//! Links by name, and the targets that they lead to.

use rustc_hash::FxHashMap;

use super::Draft;
use super::boundaries::{can_end, can_start, name_length};
use crate::syntax::document::{CrossReference, Link, MASK, normalize_label};
use crate::text::{Sorted, Span, located};

/// What the passes have found that no list of the document holds.
#[derive(Default)]
pub(super) struct Names {
    pub mentions: Vec<Mention>,
    /// Each belongs to the anonymous link that has the same position among those.
    pub anonymous_urls: Vec<Span>,
    targets: Vec<Target>,
}

/// A link whose URL stands elsewhere.
pub(super) struct Mention {
    pub span: Span,
    pub label: Span,
    /// Absent for an anonymous link.
    pub name: Option<Span>,
}

located!(Mention);

#[derive(Clone, Copy)]
struct Target {
    name: Span,
    /// Absent for a place in the file.
    url: Option<Span>,
}

impl Names {
    pub fn add_anchor(&mut self, name: Span) {
        self.add_link(name, None);
    }

    /// A link with one underscore also makes its label the name of its URL.
    pub fn add_link(&mut self, name: Span, url: Option<Span>) {
        self.targets.push(Target { name, url });
    }
}

pub(super) fn resolve(text: &str, draft: &mut Draft) {
    add_unquoted_mentions(text, draft);
    let Draft { document, names, .. } = draft;
    if names.mentions.is_empty() {
        return;
    }
    names.mentions.sort_by_key(|mention| mention.span);
    let definitions = document.definitions.iter();
    let defined = definitions.map(|it| Target { name: it.label, url: Some(it.url).filter(|url| !url.is_empty()) });
    let titles = document.headings.iter().map(|heading| Target { name: heading.content, url: None });
    let key = |name| match normalize_label(name) {
        escaped if escaped.contains('\\') => escaped.replace('\\', "").into(),
        plain => plain,
    };
    let mut targets: FxHashMap<_, _> =
        names.mentions.iter().filter_map(|it| Some((key(it.name?.of(text)), None))).collect();
    for target in defined.chain(names.targets.iter().copied()).chain(titles) {
        // A title's name is what it shows.
        if let Some(found) = targets.get_mut(&key(target.name.of(text).trim_matches(['`', '*']))) {
            found.get_or_insert(target);
        }
    }
    let mut anonymous_urls = names.anonymous_urls.iter().copied();
    for &Mention { span, label, name } in &names.mentions {
        let target = name.and_then(|name| *targets.get(&key(name.of(text)))?);
        let url = if name.is_some() { target.and_then(|target| target.url) } else { anonymous_urls.next() };
        document.links.extend(url.map(|url| Link { span, label: Some(label), url, key: name }));
        let target = target.map(|target| target.name).or(url);
        document.cross_references.push(CrossReference { span, name: name.unwrap_or(label), target });
    }
    document.links.sort_by_key(|link| link.span.start());
}

/// Finds `name_` and `name__` in what is still prose, and the marks of footnotes, such as `[1]_`.
fn add_unquoted_mentions(text: &str, draft: &mut Draft) {
    let Draft { document, mask, names } = draft;
    let quoted = names.mentions.len();
    for at in memchr::memchr_iter(b'_', text.as_bytes()) {
        let (before, rest) = (&text[..at], &text[at + 1..]);
        let after = rest.strip_prefix('_').unwrap_or(rest);
        if mask.0[at] == MASK || !can_end(after) || mask.0[..at].last().is_none_or(|&last| last == MASK) {
            continue;
        }
        let is_in_link = document.links.holding(at).is_some() || names.mentions[..quoted].holding(at).is_some();
        let (start, end) = (at - name_length(before.chars().rev()), text.len() - after.len());
        if let Some(label) = before.strip_suffix(']') {
            let opening = label[..label.len() - name_length(label.chars().rev())].trim_end_matches(['#', '*']);
            if let Some(outside) = opening.strip_suffix('[') {
                let (span, label) = (Span::new(outside.len(), end), Span::new(opening.len(), label.len()));
                // `[#]_` and `[*]_` go by their order, and have no name.
                let name =
                    Some(Span::locate(text, label.of(text).trim_start_matches(['#', '*']))).filter(|it| !it.is_empty());
                mask.hide(span);
                names.mentions.extend(name.filter(|_| can_start(outside)).map(|_| Mention { span, label, name }));
            }
        } else if start < at && !is_in_link && can_start(&text[..start]) {
            let (span, label) = (Span::new(start, end), Span::new(start, at));
            mask.hide_around(span, label);
            names.mentions.push(Mention { span, label, name: (end == at + 1).then_some(label) });
        }
    }
}
