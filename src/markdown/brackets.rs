//! Square brackets that the parser left as text.

use super::definitions::{MAX_LABEL, Targets};
use super::{Bracket, Document, Link, Mask, normalize_label};
use crate::span::{Cursor, Sorted, Span};

/// Records them, and makes links of those that have a definition: pulldown-cmark silently stops
/// resolving references once their URLs add up to the length of the file.
pub(super) fn add(document: &mut Document, mask: &mut Mask, targets: &Targets) {
    let text = &document.text;
    let mut resolved: Vec<Link> = Vec::new();
    let mut paragraphs = Cursor::new(&document.paragraphs);
    let mut holders: Vec<_> =
        memchr::memchr2_iter(b'[', b']', &mask.0).filter_map(|at| paragraphs.holder(at)).collect();
    holders.dedup();
    for paragraph in holders.into_iter().map(|index| document.paragraphs[index]) {
        for bracket in scan(mask, paragraph.span) {
            let start = bracket.span.start();
            if document.links.holding(start).is_some() || resolved.last().is_some_and(|link| start < link.span.end()) {
                continue;
            }
            let key = bracket.key().filter(|_| !targets.is_empty());
            match (bracket.label, key.and_then(|key| targets.get(normalize_label(key.of(text)).as_ref()))) {
                (Some(label), Some(&url)) if document.links.starting_in(label).is_empty() => {
                    mask.hide_around(bracket.span, label);
                    resolved.push(Link { span: bracket.span, label: Some(label), url, key });
                }
                _ => document.brackets.push(bracket),
            }
        }
    }
    document.links.extend(resolved);
    document.links.sort_by_key(|link| link.span.start());
}

fn scan(mask: &Mask, paragraph: Span) -> Vec<Bracket> {
    let bytes = mask.bytes(paragraph);
    let lone = |at: usize| Bracket { span: Span::new(at, at + 1), label: None, second: None };
    let mut found = Vec::new();
    let mut open = Vec::new();
    for offset in memchr::memchr2_iter(b'[', b']', bytes).filter(|&offset| !bytes[..offset].ends_with(b"\\")) {
        let at = paragraph.start() + offset;
        if bytes[offset] == b'[' {
            open.push(at);
            continue;
        }
        match open.pop() {
            Some(start) if at - start > MAX_LABEL => {}
            Some(start) => {
                let (span, label) = (Span::new(start, at + 1), Span::new(start + 1, at));
                found.push(Bracket { span, label: Some(label), second: None });
            }
            None => found.push(lone(at)),
        }
    }
    found.extend(open.into_iter().map(lone));
    found.sort_by_key(|bracket| bracket.span);
    found.dedup_by(|next, first| {
        let pairs =
            first.span.end() == next.span.start() && first.second.is_none() && first.label.and(next.label).is_some();
        if pairs {
            first.second = next.label;
            first.span.set_end(next.span.end());
        }
        pairs
    });
    found
}
