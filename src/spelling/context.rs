//! A document as spelling reads it.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::language::is_ideograph;
use super::parts::parts;
use super::vocabulary::LentWords;
use super::word::Word;
use crate::syntax::{Document, Link, MASK};
use crate::text::{Sorted, Span, merged};

/// The HTML elements whose text is typed or printed letter for letter.
const LITERAL_ELEMENTS: [&str; 6] = ["code", "kbd", "pre", "samp", "tt", "var"];

pub(crate) struct SpellInput<'t> {
    pub(super) document: &'t Document,
    pub(super) lent: Option<&'t LentWords>,
    literal_elements: Vec<Span>,
    /// The words of the links that lead to a heading of this document.
    anchor_words: OnceCell<FxHashSet<Word>>,
}

impl<'t> SpellInput<'t> {
    pub fn new(document: &'t Document) -> Self {
        let elements =
            document.elements(&LITERAL_ELEMENTS).map(|(opener, closer)| Span::new(opener.end(), closer.start()));
        let literal_elements = merged(elements.filter(|element| !element.is_empty()).collect());
        Self { document, lent: None, literal_elements, anchor_words: OnceCell::new() }
    }

    /// With the words of other documents, which count as if this one had them.
    pub fn with_words(self, lent: Option<&'t LentWords>) -> Self {
        Self { lent, ..self }
    }

    fn is_in_literal_element(&self, span: Span) -> bool {
        self.literal_elements.holding(span.start()).is_some()
    }

    pub(super) fn link_at(&self, span: Span) -> Option<&'t Link> {
        self.document.links.holding(span.start()).map(|index| &self.document.links[index])
    }

    /// Whether a link depends on how `word` is spelt: it names the link's definition, or a heading that is linked.
    pub(super) fn is_link_target(&self, word: Span) -> bool {
        let Document { text, headings, links, .. } = self.document;
        let anchor_words = || {
            let anchors = links.iter().filter_map(|link| link.url.of(text).strip_prefix('#'));
            anchors.flat_map(parts).filter_map(Word::new).collect()
        };
        let is_in_anchor = |word| self.anchor_words.get_or_init(anchor_words).contains(&word);
        self.link_at(word).and_then(|link| link.key).is_some_and(|key| key.contains(word))
            || (headings.holding(word.start()).is_some()
                && parts(word.of(text)).filter_map(Word::new).any(is_in_anchor))
    }
}

/// How far to look on each side. It keeps the work linear on a huge paragraph.
const REACH: usize = 200;
/// The marks that make a variable, a command, a selector or a flag of the word after them.
const SIGILS: [char; 9] = ['$', ':', '/', '.', '#', '!', '-', '%', '+'];
/// What stands around the word in a placeholder, such as `{{ name }}`.
const PLACEHOLDERS: [(&str, &str); 3] = [("{", "}"), ("<%", "%>"), ("&lt;", "&gt;")];
/// The marks of emphasis, and whatever is not prose.
const MARKUP: [char; 3] = ['*', '_', MASK as char];

pub(super) struct WordContext<'t> {
    pub input: &'t SpellInput<'t>,
    pub text: &'t str,
    prose: &'t str,
    /// The word itself.
    pub part: Span,
    /// The identifier or hyphenated word that it is a part of.
    pub token: Span,
    /// All that stands between spaces with it.
    pub chunk: Span,
    /// Its paragraph, as far as [`REACH`].
    pub passage: Span,
    pub is_code: bool,
}

impl<'t> WordContext<'t> {
    pub fn new(input: &'t SpellInput<'t>, part: Span) -> Self {
        let Document { text, prose, paragraphs, code_spans, .. } = input.document;
        let paragraph = paragraphs.holding(part.start()).map_or(part, |index| paragraphs[index].span);
        let passage = Span::new(
            paragraph.start().max(part.start().saturating_sub(REACH)),
            paragraph.end().min(part.end() + REACH).max(part.end()),
        )
        .widened(text);
        let is_in_code_span = code_spans.holding(part.start()).is_some();
        let visible = if is_in_code_span { text } else { prose }.as_bytes();
        let grow = |belongs: fn(u8) -> bool| {
            let before = visible[passage.start()..part.start()].iter().rev().take_while(|&&byte| belongs(byte));
            let after = visible[part.end()..passage.end()].iter().take_while(|&&byte| belongs(byte));
            Span::new(part.start() - before.count(), part.end() + after.count())
        };
        let token = grow(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-');
        let token = Span::locate(text, token.of(text).trim_matches(['_', '-']));
        let chunk = grow(|byte| byte.is_ascii_graphic() && byte != b'`');
        let is_code = is_in_code_span || input.is_in_literal_element(part);
        Self { input, text, prose, part, token, chunk, passage, is_code }
    }

    pub fn word(&self) -> &'t str {
        self.part.of(self.text)
    }

    pub fn token(&self) -> &'t str {
        self.token.of(self.text)
    }

    /// The token's stretch between hyphens that holds the word.
    pub fn segment(&self) -> Span {
        let mut segments = self.token().split('-').map(|segment| Span::locate(self.text, segment));
        segments.find(|segment| segment.contains(self.part)).unwrap_or(self.part)
    }

    pub fn prose_around(&self) -> &'t str {
        self.passage.of(self.prose)
    }

    /// The passage's prose up to the token.
    pub fn before(&self) -> &'t str {
        Span::new(self.passage.start(), self.token.start()).of(self.prose)
    }

    /// The passage's prose from the token on.
    pub fn after(&self) -> &'t str {
        Span::new(self.token.end(), self.passage.end()).of(self.prose)
    }

    pub fn is_identifier(&self) -> bool {
        let (before, after) = (self.token.before(self.text, 3), self.token.after(self.text, 3));
        let joins_after = after.starts_with('(') || joins_another_word(after.chars());
        let joins_before = joins_another_word(before.chars().rev());
        // In Chinese or Japanese text, a word in Latin letters names something in the code.
        let is_embedded = before.ends_with(is_ideograph) || after.starts_with(is_ideograph);
        self.is_code
            || self.token != self.part
            || after.starts_with("\\_")
            || joins_after
            || joins_before
            || is_embedded
            || self.is_marked_as_code()
    }

    /// Whether it is in an identifier that English does not have too, as it has `well-known` and `and/or`.
    pub fn is_in_name(&self) -> bool {
        self.is_code || (self.is_identifier() && !self.chunk.of(self.text).contains(['-', '/']))
    }

    /// Whether the marks around it are those of code: `$name`, `/name`, `{{ name }}`, `name[0]`.
    pub fn is_marked_as_code(&self) -> bool {
        let (before, after) = (self.before(), self.after());
        let unmarked = before.trim_end_matches(SIGILS);
        let has_sigil = unmarked.len() < before.len() && !unmarked.ends_with(|c: char| c.is_alphanumeric() || c == ')');
        let is_in_placeholder = PLACEHOLDERS.iter().any(|(opener, closer)| {
            before.rsplit_once(opener).is_some_and(|(_, inside)| !inside.contains(closer)) && after.contains(closer)
        });
        let is_indexed = after.strip_prefix('[').is_some_and(|index| !index.starts_with(['#', '@']));
        has_sigil || is_in_placeholder || is_indexed
    }

    /// Whether nothing but the punctuation of a sentence stands between it and the spaces around it.
    pub fn is_running_text(&self) -> bool {
        let before = self.before().trim_end_matches(|c| MARKUP.contains(&c) || matches!(c, '(' | '['));
        let after = self.after().trim_start_matches(|c| MARKUP.contains(&c) || ".,;:!?)]".contains(c));
        let is_gap = |neighbour: Option<char>| neighbour.is_none_or(|c| c.is_whitespace() || matches!(c, ',' | '—'));
        !self.is_identifier() && is_gap(before.chars().next_back()) && is_gap(after.chars().next())
    }

    pub fn is_in_quotation_marks(&self) -> bool {
        let before = self.before();
        // An apostrophe inside a word or at its end opens nothing.
        let is_open = |marks: [char; 3]| {
            before.rfind(marks).is_some_and(|at| {
                let (outside, inside) = before.split_at(at);
                !outside.ends_with(|c: char| c.is_alphanumeric() || c == MASK as char)
                    && !inside.chars().nth(1).is_some_and(char::is_whitespace)
                    && self.after().contains(marks)
            })
        };
        [['"', '“', '”'], ['\'', '‘', '’']].into_iter().any(is_open)
    }

    /// Whether it is in code that reads as a sentence, as a program's message does.
    pub fn is_in_message(&self) -> bool {
        let code_spans = &self.input.document.code_spans;
        let code = code_spans.holding(self.part.start()).map(|index| code_spans[index]);
        code.is_some_and(|code| code.len() > REACH || code.of(self.text).split_whitespace().nth(3).is_some())
    }

    /// Whether it stands alone between marks, as the name of a component does: `**name**`, `[name]`, `name: ...`.
    pub fn is_label(&self) -> bool {
        let (before, after) = (self.token.before(self.text, 1), self.token.after(self.text, 1));
        let is_scope = self.before().is_empty() && self.word().starts_with(char::is_lowercase) && after == ":";
        is_scope || (before.ends_with(['*', '_', '[', '(', '/']) && after.starts_with(['*', '_', ']', ')', ':']))
    }

    /// Whether it stands as a name does: capitalized, alone, and not at the start of a sentence.
    pub fn is_capitalized(&self) -> bool {
        let continues_sentence =
            self.before().trim_end().ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, ',' | '/' | '&'));
        self.word().starts_with(|c: char| c.is_ascii_uppercase()) && continues_sentence && !self.is_identifier()
    }

    pub fn is_in_capitals(&self) -> bool {
        !self.word().contains(|c: char| c.is_ascii_lowercase())
    }

    /// The token with its word replaced, in the same letter case.
    pub fn corrected(&self, correction: &str) -> String {
        self.replaced_in(self.token, correction)
    }

    /// The same, but a name that lost its first letter gets it back as `model` has it.
    pub fn corrected_like(&self, correction: &str, model: &str) -> String {
        let is_beheaded = self.token != self.part && model.get(1..) == Some(self.token());
        if is_beheaded { model.to_owned() } else { self.corrected(correction) }
    }

    pub fn replaced_in(&self, whole: Span, correction: &str) -> String {
        let mut correction = correction.to_owned();
        let capitals = match self.word().bytes().take_while(u8::is_ascii_uppercase).count() {
            count @ (0 | 1) => count,
            _ => correction.len(),
        };
        if let Some(start) = correction.get_mut(..capitals) {
            start.make_ascii_uppercase();
        }
        let (head, tail) = (Span::new(whole.start(), self.part.start()), Span::new(self.part.end(), whole.end()));
        [head.of(self.text), &correction, tail.of(self.text)].concat()
    }
}

/// Whether the characters that lead away from a word join it to another, as in `a.b` or, escaped, `a\.b`.
fn joins_another_word(outwards: impl Iterator<Item = char>) -> bool {
    let mut outwards = outwards.filter(|&c| c != '\\');
    matches!(outwards.next(), Some('.' | '/' | ':' | '='))
        && outwards.next().is_some_and(|c| c.is_ascii_alphanumeric() || c == ':')
}
