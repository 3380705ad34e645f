//! URLs that stand in the text without link syntax.

use super::document::{Document, Link, MASK};
use super::mask::Mask;
use crate::text::{Sorted, Span};

pub(super) fn add_bare_links(document: &mut Document, mask: &mut Mask) {
    let finder = memchr::memmem::Finder::new("://");
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(separator) = mask.0.get(from..).and_then(|rest| finder.find(rest)).map(|offset| from + offset) {
        let scheme = mask.0[from..separator].iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let span = Span::new(separator - scheme, separator + length(&mask.0[separator..]));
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
fn length(rest: &[u8]) -> usize {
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
