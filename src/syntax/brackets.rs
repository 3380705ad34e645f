//! Square brackets that are still in the prose, paired up.

use super::document::{Bracket, Document};
use super::mask::Mask;
use crate::text::{Cursor, Span};

/// CommonMark's limit on a label.
pub(super) const MAX_LABEL: usize = 999;

pub(super) fn in_paragraphs(document: &Document, mask: &Mask) -> Vec<Bracket> {
    let mut paragraphs = Cursor::new(&document.paragraphs);
    let mut holders: Vec<_> =
        memchr::memchr2_iter(b'[', b']', &mask.0).filter_map(|at| paragraphs.holder(at)).collect();
    holders.dedup();
    holders.into_iter().flat_map(|index| scan(mask, document.paragraphs[index].span)).collect()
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
