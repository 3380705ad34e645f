//! What a line looks like on its own.

use crate::text::Span;

const TAB_WIDTH: usize = 8;

/// A line that is not blank, or what is left of it after a marker.
#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    /// Without its indentation.
    pub text: &'t str,
    pub span: Span,
    pub column: usize,
    pub follows_blank: bool,
}

impl<'t> Line<'t> {
    pub fn all(text: &'t str) -> Vec<Self> {
        let mut lines = Vec::with_capacity(text.len().min(8 << 20) / 50);
        let (mut start, mut follows_blank) = (0, true);
        for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
            let line = Self { text: &text[start..end], span: Span::new(start, end), column: 0, follows_blank }.after(0);
            follows_blank = line.text.is_empty();
            if !follows_blank {
                lines.push(line);
            }
            start = end + 1;
        }
        lines
    }

    /// What follows the first `length` bytes and the spaces after them.
    pub fn after(self, length: usize) -> Self {
        let (mut column, mut skipped) = (self.column + self.text[..length].chars().count(), length);
        for byte in self.text[length..].bytes().take_while(|byte| matches!(byte, b' ' | b'\t')) {
            column = if byte == b'\t' { (column + 1).next_multiple_of(TAB_WIDTH) } else { column + 1 };
            skipped += 1;
        }
        let span = Span::new(self.span.start() + skipped, self.span.end());
        Self { text: &self.text[skipped..], span, column, ..self }
    }

    pub fn with_indentation(self, text: &str) -> Span {
        Span::new(text[..self.span.start()].trim_end_matches([' ', '\t']).len(), self.span.end())
    }

    /// The bullet that starts it.
    pub fn bullet(self) -> Option<&'t str> {
        self.marker(self.text.strip_prefix(['-', '*', '+', '•', '‣', '⁃'])?)
    }

    /// The `1.`, `1)`, `(1)` or `#.` that starts it.
    pub fn enumerator(self) -> Option<&'t str> {
        let number = self.text.strip_prefix('(').unwrap_or(self.text);
        let rest = number.strip_prefix('#').unwrap_or_else(|| number.trim_start_matches(|c: char| c.is_ascii_digit()));
        self.marker(rest.strip_prefix(['.', ')']).filter(|_| rest.len() < number.len())?)
    }

    /// The `..` that starts a directive, a target or a comment, or the `__` of an anonymous target.
    pub fn explicit_marker(self) -> Option<&'t str> {
        self.marker(self.text.strip_prefix("..").or_else(|| self.text.strip_prefix("__"))?)
    }

    fn marker(self, rest: &str) -> Option<&'t str> {
        (rest.is_empty() || rest.starts_with([' ', '\t'])).then(|| &self.text[..self.text.len() - rest.len()])
    }

    /// The punctuation mark that it repeats, if it holds nothing else and is not indented.
    pub fn adornment(self) -> Option<u8> {
        let first = self.text.bytes().next().filter(u8::is_ascii_punctuation)?;
        (self.column == 0 && self.text.bytes().all(|byte| byte == first)).then_some(first)
    }

    /// `+---+---+` or `===  ===`.
    pub fn is_table_border(self) -> bool {
        let holds_only = |marks: &[u8]| self.text.bytes().all(|byte| marks.contains(&byte));
        (self.text.starts_with("+-") && self.text.ends_with("-+") && holds_only(b"+-"))
            || (self.text.starts_with("==") && holds_only(b"= ") && self.text.contains(' '))
    }
}
