//! Hides all that is not prose, byte for byte.

use super::document::MASK;
use crate::text::Span;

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
