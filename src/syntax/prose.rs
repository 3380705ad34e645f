//! Masks all that is not prose, byte for byte, and finds the URLs and the square brackets that are left in it.

use super::document::{Bracket, Document, Link, MASK};
use crate::text::{Cursor, Sorted, Span};

/// The prose while it is being masked.
#[derive(Default)]
pub(super) struct Mask(pub Vec<u8>);

impl Mask {
    pub fn hide(&mut self, span: Span) {
        for byte in self.0.get_mut(span.range()).unwrap_or_default() {
            *byte = if *byte == b'\n' { b'\n' } else { MASK };
        }
    }

    /// Hides a link, all but its label.
    pub fn hide_around(&mut self, link: Span, label: Span) {
        self.hide(Span::new(link.start(), label.start()));
        self.hide(Span::new(label.end(), link.end()));
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        self.0.get(span.range()).unwrap_or_default()
    }

    pub fn into_prose(self) -> String {
        // Only whole characters are hidden, so the bytes are still UTF-8.
        String::from_utf8(self.0).unwrap_or_default()
    }
}

pub(super) fn add_bare_links(document: &mut Document, mask: &mut Mask) {
    let finder = memchr::memmem::Finder::new("://");
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(separator) = mask.0.get(from..).and_then(|rest| finder.find(rest)).map(|offset| from + offset) {
        let scheme = mask.0[from..separator].iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let span = Span::new(separator - scheme, separator + url_length(&mask.0[separator..]));
        mask.hide(span);
        if scheme > 0 && document.links.holding(span.start()).is_none() {
            found.push(Link { span, label: None, url: span, key: None });
        }
        from = span.end().max(separator + 1);
    }
    document.links.extend(found);
    document.links.sort_by_key(|link| link.span.start());
}

/// How much of `rest` belongs to a URL, leaving the sentence its punctuation.
fn url_length(rest: &[u8]) -> usize {
    let mut open_parentheses = 0_usize;
    let belongs = |&&byte: &&u8| match byte {
        b'(' => {
            open_parentheses += 1;
            true
        }
        b')' => open_parentheses.checked_sub(1).map(|left| open_parentheses = left).is_some(),
        b'<' | b'>' | b'[' | b']' | b'"' | b'`' | b'|' | MASK => false,
        _ => byte.is_ascii_graphic(),
    };
    let url = &rest[..rest.iter().take_while(belongs).count()];
    url.len() - url.iter().rev().take_while(|byte| b".,;:!?*_'\\".contains(byte)).count()
}

/// CommonMark's limit on a label.
const MAX_LABEL: usize = 999;

pub(super) fn brackets(document: &Document, mask: &Mask) -> Vec<Bracket> {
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
