//! What surrounds one use of a word.

use super::Manuscript;
use super::dictionary::{Standing, is_common_word, standing};
use super::language::{is_accented_letter, is_ideograph};
use super::parts::parts;
use crate::scan::after_last;
use crate::span::{Sorted, Span};

/// How far to look on each side. It keeps the work linear on a huge paragraph.
const REACH: usize = 200;
/// Stems of the words by which an entry says that it is about a spelling.
const SPELLING_CUES: [&str; 6] = ["typo", "spell", "spelt", "[sic", "(sic", "mistyp"];
/// Stems that say so too, of a word in quotation marks or backticks.
const RENAMING_CUES: [&str; 3] = ["correct", "renam", "misnam"];
const DOMAIN_ENDINGS: [&str; 8] = [".com", ".org", ".net", ".io", ".dev", ".de", ".tv", ".in"];

pub(super) struct Context<'t> {
    text: &'t str,
    prose: &'t str,
    /// The word itself.
    pub part: Span,
    /// The identifier or hyphenated word that it is a part of.
    pub token: Span,
    /// All that stands between spaces with it.
    chunk: Span,
    passage: Span,
    pub is_code: bool,
}

impl<'t> Context<'t> {
    pub fn new(manuscript: Manuscript<'t>, part: Span) -> Self {
        let Manuscript { text, prose, paragraphs, code_spans } = manuscript;
        let paragraph = paragraphs.holding(part.start()).map_or(part, |index| paragraphs[index]);
        let passage = Span::new(
            paragraph.start().max(part.start().saturating_sub(REACH)),
            paragraph.end().min(part.end() + REACH),
        )
        .widened(text);
        let is_code = code_spans.holding(part.start()).is_some();
        let visible = if is_code { text } else { prose };
        let grow = |belongs: fn(u8) -> bool| {
            let length = |bytes: &mut dyn Iterator<Item = u8>| bytes.take_while(|&byte| belongs(byte)).count();
            let before =
                length(&mut Span::new(passage.start(), part.start()).widened(visible).of(visible).bytes().rev());
            Span::new(
                part.start() - before,
                part.end() + length(&mut Span::new(part.end(), passage.end()).widened(visible).of(visible).bytes()),
            )
        };
        let token = grow(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-');
        let token = Span::locate(text, token.of(text).trim_matches(['_', '-']));
        let chunk = grow(|byte| byte.is_ascii_graphic() && byte != b'`');
        Self { text, prose, part, token, chunk, passage, is_code }
    }

    pub fn word(&self) -> &'t str {
        self.part.of(self.text)
    }

    pub fn token(&self) -> &'t str {
        self.token.of(self.text)
    }

    /// The token's stretch between hyphens that holds the word, and where that is.
    pub fn segment(&self) -> (&'t str, Span) {
        let segments = self.token().split('-').map(|segment| (segment, Span::locate(self.text, segment)));
        segments.into_iter().find(|(_, span)| span.contains(self.part)).unwrap_or((self.word(), self.part))
    }

    pub fn prose_around(&self) -> &'t str {
        self.passage.of(self.prose)
    }

    pub fn is_identifier(&self) -> bool {
        let is_joined = |neighbour: &str, next: Option<char>| {
            matches!(neighbour, "." | "/" | ":" | "=") && next.is_some_and(|c| c.is_ascii_alphanumeric() || c == ':')
        };
        let (before, after) = (self.token.before(self.text, 2), self.token.after(self.text, 2));
        let joins_after = after.get(..1).is_some_and(|first| first == "(" || is_joined(first, after.chars().nth(1)));
        let joins_before = before.get(1..).is_some_and(|last| is_joined(last, before.chars().next()));
        // In Chinese or Japanese text, a word in Latin letters names something in the code.
        let is_embedded = before.ends_with(is_ideograph) || after.starts_with(is_ideograph);
        self.is_code
            || self.token != self.part
            || before == "--"
            || after == "\\_"
            || joins_after
            || joins_before
            || is_embedded
    }

    pub fn is_in_quotation_marks(&self) -> bool {
        self.token.before(self.text, 1).ends_with(['"', '\'', '“', '‘'])
    }

    /// Whether it stands alone between marks, as the name of a component does: `**name**`, `[name]`.
    pub fn is_label(&self) -> bool {
        self.token.before(self.text, 1).ends_with(['*', '[', '(', '/'])
            && self.token.after(self.text, 1).starts_with(['*', ']', ')', ':'])
    }

    /// Whether it is capitalized, and follows "by" or stands beside another capitalized word that is not English.
    fn is_personal_name(&self) -> bool {
        let is_capitalized =
            |word: &str| word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
        let letters = |word: &'t str| word.trim_matches(|c: char| !c.is_alphabetic());
        let before = Span::new(self.passage.start(), self.token.start()).of(self.prose);
        let after = Span::new(self.token.end(), self.passage.end()).of(self.prose);
        let previous = before
            .strip_suffix(' ')
            .and_then(|rest| rest.rsplit(' ').next())
            .filter(|word| word.ends_with(char::is_alphabetic));
        let next = after.strip_prefix(' ').and_then(|rest| rest.split(' ').next());
        let is_other_name = |word: &'t str| {
            is_capitalized(letters(word)) && standing(&letters(word).to_lowercase()) > Standing::Ordinary
        };
        let is_signed = [" by ", "hanks ", "hanks to "].iter().any(|lead| before.ends_with(lead))
            || (before.ends_with('(') && next.is_some_and(|word| word.starts_with(char::is_uppercase)))
            || previous.and_then(|word| word.strip_prefix('(')).is_some_and(is_capitalized)
            || next.is_some_and(|word| word.starts_with(['@', '<']));
        is_capitalized(self.token())
            && !self.is_code
            && (is_signed || previous.into_iter().chain(next).any(is_other_name))
    }

    /// Whether it is thanked, signs its entry in parentheses, or names a page that the passage links.
    fn is_account_or_package(&self) -> bool {
        let (before, after) =
            (self.token.before(self.text, 10), Span::new(self.token.end(), self.passage.end()).of(self.text));
        let is_thanked = before.ends_with("hanks to ") && self.token().starts_with(char::is_lowercase);
        let is_signature = before.ends_with(" (") && after == ")";
        let is_linked =
            after.starts_with("](") && after.split(')').next().is_some_and(|url| after_last(url, b"/") == self.token());
        is_thanked || is_signature || is_linked || before.ends_with(" O'")
    }

    /// Whether it stands as a name does: capitalized, alone, and not at the start of a sentence.
    pub fn is_capitalized(&self) -> bool {
        let before = Span::new(self.passage.start(), self.part.start()).of(self.prose).trim_end();
        let continues_sentence = before.ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, ',' | '/' | '&'));
        self.word().starts_with(|c: char| c.is_ascii_uppercase()) && !self.is_identifier() && continues_sentence
    }

    /// Whether it is a piece of something that is no word: an address, a handle, a name, a hash, an escape or a pattern.
    pub fn is_opaque(&self) -> bool {
        let (text, chunk) = (self.text, self.chunk.of(self.text));
        let (before, after) = (self.part.before(text, 1), self.part.after(text, 2));
        let up_to_word = Span::new(self.chunk.start(), self.part.start()).of(text);
        let is_host = DOMAIN_ENDINGS.iter().any(|ending| {
            let rest = Span::new(self.token.end(), self.chunk.end()).of(text).strip_prefix(ending);
            rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()))
        });
        let is_address = chunk.contains("://")
            || chunk.contains("www.")
            || is_host
            || up_to_word.contains('@')
            || self.token.after(text, 1) == "@";
        let is_cut = before.ends_with(['\\', '%', '&'])
            || (self.is_code && before == "]")
            || before.ends_with(is_accented_letter)
            || after.starts_with(is_accented_letter);
        let is_stem =
            ["'t", "’", "(s", "(e", "(i", "..", "…", "*.", "*`", "{"].iter().any(|ending| after.starts_with(ending));
        let is_split_word =
            self.token().contains('-') && standing(&self.token().replace('-', "").to_lowercase()) <= Standing::Ordinary;
        // `SQLlike` is an acronym and a word, not `SQ` and `Llike`.
        let ends_acronym =
            before.ends_with(|c: char| c.is_ascii_uppercase()) && self.word().get(1..).is_some_and(is_common_word);
        let is_plural_acronym = self.word().strip_suffix('s').is_some_and(|stem| !stem.contains(char::is_lowercase));
        // The tokens of date formats: `MMMM`, `yyyyy`.
        let is_pattern = self.word().as_bytes().windows(4).any(|run| run.iter().all(|&letter| letter == run[0]));
        is_address
            || is_pattern
            || ends_acronym
            || is_plural_acronym
            || is_cut
            || is_stem
            || is_split_word
            || self.is_noise()
            || self.is_personal_name()
            || self.is_account_or_package()
    }

    /// Hashes and encoded data break into many short parts, with digits among them.
    fn is_noise(&self) -> bool {
        let segment = self.segment().0;
        let digits = segment.bytes().filter(u8::is_ascii_digit).count();
        let is_hexadecimal = digits > 0 && segment.bytes().all(|byte| byte.is_ascii_hexdigit());
        let pieces = parts(segment).count();
        is_hexadecimal || (pieces >= 4 && segment.len() - digits < pieces * 3) || (digits > 0 && self.part.len() <= 4)
    }

    /// Whether the text mentions the word in order to correct it.
    pub fn is_quoted_as_wrong(&self, corrections: &[String]) -> bool {
        let passage = self.passage.of(self.text).to_ascii_lowercase();
        // Cues count only in prose: a comment that names the rule `typo`, or a URL, says nothing of this word.
        let prose = self.prose_around().to_ascii_lowercase();
        let has_any =
            |cues: &[&str]| cues.iter().any(|cue| prose.match_indices(cue).any(|(at, _)| !prose[..at].ends_with("in")));
        let is_quoted =
            self.is_code || self.is_in_quotation_marks() || self.token.before(self.text, 1).ends_with(['*', '_']);
        let gives_correction =
            || corrections.iter().any(|word| passage.contains(&self.corrected(word).to_ascii_lowercase()));
        let is_about_spelling = has_any(&SPELLING_CUES);
        let is_about_renaming = has_any(&RENAMING_CUES) && !passage.contains("correctly");
        let is_named =
            ["not correct ", "n't correct "].iter().any(|lead| self.token.before(self.text, 12).ends_with(lead));
        is_named
            || ["[sic", "(sic"].iter().any(|mark| self.token.after(self.text, 8).contains(mark))
            || (is_about_spelling && (is_quoted || self.is_identifier()))
            || (is_about_renaming && (is_quoted || (self.is_identifier() && self.token.after(self.text, 4) == " to ")))
            || ((is_about_spelling || is_about_renaming) && gives_correction())
            || corrections.iter().any(|word| self.is_replaced_by(&self.corrected(word)))
    }

    /// Whether `right` stands beside the token as its replacement: `a -> b`, `s/a/b/`, "`a` to `b`", "`b` instead of `a`".
    fn is_replaced_by(&self, right: &str) -> bool {
        let reach = right.len() + 30;
        let after = self.token.after(self.text, reach).split_once(right).map(|(joint, _)| joint);
        let before = self.token.before(self.text, reach).rsplit_once(right).map(|(_, joint)| joint);
        let says =
            |joint: Option<&str>, cues: &[&str]| joint.is_some_and(|joint| cues.iter().any(|cue| joint.contains(cue)));
        (after == Some("/") && self.token.before(self.text, 2) == "s/")
            || says(after, &["->", "=>", "→", "` to `", "\" to \"", "' to '", "` with `", " favo", ", use ", " now "])
            || says(before, &["instead of", " not ", " replaces "])
    }

    /// The token with its word replaced, in the same letter case.
    pub fn corrected(&self, correction: &str) -> String {
        self.replaced_in(self.token, correction)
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
