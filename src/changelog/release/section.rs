//! A section, and the name in its heading.

use super::heading::without_emoji_codes;
use crate::syntax::Heading;
use crate::text::{Located, Span};

/// The level of a plain-text label, which lies under every heading.
pub(super) const PLAIN_LEVEL: usize = 7;

/// A heading that is neither a release nor the title.
pub(crate) struct Section {
    pub heading: Heading,
    /// The heading's text without emphasis, emoji and a closing colon.
    pub name: Span,
    pub category: Option<&'static str>,
    /// From the heading to the next heading of any level.
    pub body: Span,
    pub parent: Option<usize>,
    pub has_subsections: bool,
}

impl Located for Section {
    fn span(&self) -> Span {
        self.heading.span
    }

    fn extent(&self) -> Span {
        Span::new(self.heading.span.start(), self.body.end())
    }
}

/// A heading's text without emphasis, emoji and a closing colon.
pub(super) fn section_name(title: &str) -> &str {
    without_emoji_codes(title)
        .trim_matches(|c: char| !c.is_alphanumeric() && !"()[]`'\"?@".contains(c) && !is_combining(c))
}

fn is_combining(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}
