//! Text that was taken out of a file, and the way back.

use crate::text::Span;

/// A text in which every byte knows where it was written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Passage {
    pub text: String,
    /// One for each byte. What the file does not have, such as added indentation, has an empty one.
    origins: Vec<Span>,
}

impl Passage {
    /// The text of `file` at `span`, as it stands.
    pub(super) fn copied(file: &str, span: Span) -> Self {
        let text = span.of(file).to_owned();
        let origins = (span.start()..).take(text.len()).map(|offset| Span::new(offset, offset + 1)).collect();
        Self { text, origins }
    }

    pub(super) fn push(&mut self, character: char, origin: Span) {
        self.text.push(character);
        self.origins.resize(self.text.len(), origin);
    }

    /// Adds `other` as a paragraph of its own.
    pub(super) fn append(&mut self, other: &Self) {
        let end = Span::empty(self.origin(Span::new(0, self.text.len())).end());
        "\n\n".chars().for_each(|character| self.push(character, end));
        self.text.push_str(&other.text);
        self.origins.extend_from_slice(&other.origins);
    }

    /// With `width` spaces before each line but the first, as in a list item.
    pub fn indented(&self, width: usize) -> Self {
        let mut indented = Self::default();
        for (index, character) in self.text.char_indices() {
            let origin = self.origin(Span::new(index, index + character.len_utf8()));
            if index > 0 && character != '\n' && self.text[..index].ends_with('\n') {
                (0..width).for_each(|_| indented.push(' ', Span::empty(origin.start())));
            }
            indented.push(character, origin);
        }
        indented
    }

    /// Where the text at `span` stands in the file. Anything past the end is taken to be at the end.
    pub fn origin(&self, span: Span) -> Span {
        let end_of =
            |length: usize| self.origins.get(length.min(self.origins.len()).wrapping_sub(1)).map(|it| it.end());
        let start = self.origins.get(span.start()).map(|first| first.start()).or(end_of(span.start())).unwrap_or(0);
        Span::new(start, if span.is_empty() { start } else { end_of(span.end()).unwrap_or(start) })
    }
}
