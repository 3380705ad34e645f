//! The scope or tag that opens an entry's text: `Store: `, `[BUGFIX] `, `**cli:** `, `fix(parser): `.

use crate::syntax::Document;
use crate::text::{Sorted, Span, split_run};

/// Without emphasis or brackets around it, anything longer is the start of a sentence.
const MOST_WORDS: usize = 4;
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy)]
pub(crate) struct Prefix {
    /// With its punctuation, and the space after it.
    pub span: Span,
    pub name: Span,
}

impl Prefix {
    pub(super) fn read(document: &Document, text: Span) -> Option<Self> {
        let source = &document.text;
        // The scope `*` means every component, and its star opens no emphasis.
        if let Some(words) = text.of(source).strip_prefix("*: ") {
            let span = Span::new(text.start(), text.end() - words.trim_start().len());
            return Some(Self { span, name: Span::new(text.start(), text.start() + 1) });
        }
        let (before, rest) = split_run(text.of(source), |byte| b"*_[(".contains(&byte));
        let is_bracketed = before.contains(['[', '(']);
        let closers: &[u8] = match before.bytes().last() {
            Some(b'(') => b")",
            Some(b'_') => b"_:",
            Some(b'*') => b"*",
            _ => b"*]:\n",
        };
        let (name, _) = split_run(rest, |byte| !closers.contains(&byte));
        let name = name.trim_end_matches([':', ' ']);
        let spaced_colon = rest[name.len()..].strip_prefix(" :");
        let (marks, rest) = split_run(spaced_colon.unwrap_or(&rest[name.len()..]), |byte| b"*_]):".contains(&byte));
        let has_colon = marks.contains(':') || spaced_colon.is_some();
        let words = rest.trim_start();
        let is_name = !name.is_empty()
            && name.len() <= LONGEST_NAME
            && (!before.is_empty() || name.split(' ').count() <= MOST_WORDS);
        // `Store:Stop` lacks a space, but `std::fs` and `a:b` are code.
        let is_apart =
            words.len() < rest.len() || (marks == ":" && matches!(words.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]));
        // The marks close what the name has opened, or a paragraph ends with them.
        let is_cut = name.matches('`').count() % 2 == 1
            || name.contains('[')
            || rest[..rest.len() - words.len()].contains("\n\n");
        let is_tag = is_bracketed && marks.contains([']', ')']) && document.links.holding(text.start()).is_none();
        let is_prefix =
            is_name && !is_cut && is_apart && (has_colon || is_tag) && (!words.is_empty() || !before.is_empty());
        is_prefix
            .then(|| Self { span: Span::new(text.start(), text.end() - words.len()), name: Span::locate(source, name) })
    }

    /// How it is written, whatever its name.
    pub fn form(self, source: &str) -> String {
        self.written_with(source, "SCOPE")
    }

    pub fn written_with(self, source: &str, name: &str) -> String {
        let (before, after) =
            (Span::new(self.span.start(), self.name.start()), Span::new(self.name.end(), self.span.end()));
        let marks = after.of(source).trim_end();
        format!("{}{name}{marks}{}", before.of(source), if marks.len() < after.len() { " " } else { "" })
    }

    /// Its name, or in `fix(cli): ` the part in parentheses.
    pub(super) fn scope(self, source: &str) -> Span {
        let typed = self.name.of(source).trim_end_matches('!').strip_suffix(')').and_then(|it| it.split_once('('));
        typed.filter(|(kind, _)| !kind.contains(' ')).map_or(self.name, |(_, scope)| Span::locate(source, scope))
    }
}
