//! Titles, their levels, and the lines that must cover them.

use unicode_width::UnicodeWidthStr;

use super::Draft;
use super::line::Line;
use crate::syntax::document::{Heading, HeadingForm, Paragraph, Place, Underline};
use crate::text::Span;

/// As in HTML. Deeper titles share this level.
const DEEPEST_LEVEL: usize = 6;
/// From this length on, docutils takes a line that is too short for an underline all the same.
const PLAIN_LENGTH: usize = 4;
/// The marks of which a still shorter line can only be an underline. Dots, colons and backticks have other uses.
const USUAL_MARKS: &[u8] = b"=-~^*+#";

pub(super) struct Title<'t> {
    overline: Option<Line<'t>>,
    text: Line<'t>,
    underline: Line<'t>,
}

/// A style has the level at which it first appears.
#[derive(Default)]
pub(super) struct Levels {
    /// The mark of each, and whether it has an overline.
    styles: Vec<(Option<u8>, bool)>,
    current: usize,
    /// The levels that a title has skipped to.
    skipped_to: Vec<usize>,
}

impl<'t> Title<'t> {
    /// The title that `lines` start with.
    pub fn at(lines: &[Line<'t>]) -> Option<Self> {
        let (&first, rest) = lines.split_first().filter(|(first, _)| first.column == 0)?;
        let mut below = rest.iter().copied().take_while(|line| !line.follows_blank);
        let second = below.next()?;
        let title = match first.adornment() {
            // Two dots are an empty comment, even above a title that is underlined with dots.
            Some(mark) if second.adornment().is_none() && first.explicit_marker().is_none() => {
                let underline = below.next().filter(|third| third.adornment() == Some(mark))?;
                Self { overline: Some(first), text: second, underline }
            }
            None if second.adornment().is_some() && first.bullet().or(first.explicit_marker()).is_none() => {
                Self { overline: None, text: first, underline: second }
            }
            _ => return None,
        };
        let is_meant = title.underline.text.len() > 1 && USUAL_MARKS.contains(&title.underline.adornment()?);
        (is_meant || title.is_plain()).then_some(title)
    }

    /// Whether its underline is long enough to leave no doubt.
    pub fn is_plain(&self) -> bool {
        self.underline.text.len() >= PLAIN_LENGTH || self.underline.text.len() >= self.width()
    }

    pub fn line_count(&self) -> usize {
        2 + usize::from(self.overline.is_some())
    }

    fn width(&self) -> usize {
        self.text.column + self.text.text.width()
    }

    pub fn record(&self, text: &str, follows_text: bool, levels: &mut Levels, draft: &mut Draft) {
        let style = (self.underline.adornment(), self.overline.is_some());
        let known = levels.styles.iter().position(|&known| known == style);
        if known.is_none() {
            levels.styles.push(style);
        }
        let level = known.map_or(levels.styles.len(), |index| index + 1);
        let step = level.saturating_sub(std::mem::replace(&mut levels.current, level));
        let is_first_skip = step > 1 && !levels.skipped_to.contains(&level);
        levels.skipped_to.extend(is_first_skip.then_some(level));
        let (content, underline, overline) = (self.text.span, self.underline.span, self.overline.map(|line| line.span));
        let span = Span::new(overline.unwrap_or(content).start(), underline.end());
        let (level, form) = (level.min(DEEPEST_LEVEL), HeadingForm::Underlined);
        draft.document.headings.push(Heading { span, content, marker: Some(underline), level, form });
        draft.document.paragraphs.push(Paragraph::new(text, content, Place::Heading));
        draft.document.underlines.push(Underline {
            span: underline,
            overline,
            title: content,
            inset: self.text.column,
            step,
            is_first_skip,
            follows_text,
        });
        overline.into_iter().chain([underline]).for_each(|line| draft.mask.hide(line));
    }
}
