//! The nodes that only reStructuredText has.

use unicode_width::UnicodeWidthStr;

use crate::text::{Span, located};

/// The line of punctuation under a title.
pub(crate) struct Underline {
    pub span: Span,
    pub overline: Option<Span>,
    pub title: Span,
    /// How many columns an overlined title is indented.
    pub inset: usize,
    /// How many levels the title lies under the one before it.
    pub step: usize,
    /// Whether it is the first title with its kind of lines to skip a level.
    pub is_first_skip: bool,
    /// Text directly above makes the title a part of that paragraph.
    pub follows_text: bool,
}

impl Underline {
    /// The title with its lines.
    pub fn heading(&self) -> Span {
        Span::new(self.overline.unwrap_or(self.title).start(), self.span.end())
    }

    /// By how many columns it would fail to cover `title`.
    pub fn shortfall(&self, title: &str) -> usize {
        (self.inset + title.width()).saturating_sub(self.span.len())
    }

    /// The heading with `title`, and with equal lines that cover it. `None` if the present lines are that.
    pub fn refitted(&self, text: &str, title: &str) -> Option<String> {
        if self.shortfall(title) == 0 && self.overline.is_none_or(|overline| overline.len() == self.span.len()) {
            return None;
        }
        // An inset title keeps the same margin on its other side.
        let line = self.span.of(text).get(..1)?.repeat((title.width() + 2 * self.inset).max(self.span.len()));
        Some(match self.overline {
            Some(_) => format!("{line}\n{}{title}\n{line}", " ".repeat(self.inset)),
            None => format!("{title}\n{line}"),
        })
    }
}

/// Text between single backticks, with any name that marks it: ``:pr:`12` ``, ``:func:`the timer <widget.timer>` ``.
pub(crate) struct TextRole {
    pub span: Span,
    pub name: Option<Span>,
    pub title: Option<Span>,
    pub target: Span,
}

/// A link whose target stands elsewhere, or nowhere.
pub(crate) struct CrossReference {
    pub span: Span,
    pub name: Span,
    /// The name where it is defined, or the URL of an anonymous target.
    pub target: Option<Span>,
}

/// Backticks that make no markup, or asterisks that open emphasis without an end.
pub(crate) struct Delimiter {
    pub span: Span,
    /// Whether it stands where markup can start.
    pub can_open: bool,
}

/// The first line of a directive.
pub(crate) struct Directive {
    pub span: Span,
    pub name: Span,
    pub argument: Span,
}

/// The first line of an item's paragraph that starts in another column than the paragraph does.
pub(crate) struct Misalignment {
    pub span: Span,
    pub column: usize,
    pub expected_column: usize,
    pub lines_above: usize,
}

located!(Misalignment, Underline, TextRole, CrossReference, Delimiter, Directive);
