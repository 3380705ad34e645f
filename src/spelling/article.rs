//! Whether `a` or `an` goes before a word. Only common words are judged, since nothing tells how a name is spoken.

use memchr::memmem;

use super::dictionary::{WordRank, rank};
use super::language::is_foreign_passage;
use crate::text::{Span, split_run};

/// How far to look for signs of another language.
const REACH: usize = 100;
/// How words start that are spoken unlike their first letter, or either way. The first that fits counts.
const SOUNDS: [(&str, Option<Article>); 22] = [
    ("hour", Some(Article::An)),
    ("hon", None),
    ("heir", Some(Article::An)),
    ("herb", None),
    ("histor", None),
    ("hom", None),
    ("eu", Some(Article::A)),
    ("one", None),
    ("once", None),
    ("unan", None),
    ("unar", None),
    ("unid", None),
    ("unim", None),
    ("unin", Some(Article::An)),
    ("uni", Some(Article::A)),
    ("un", Some(Article::An)),
    ("up", Some(Article::An)),
    ("use", Some(Article::A)),
    ("usa", Some(Article::A)),
    ("uti", Some(Article::A)),
    ("u", None),
    ("x", None),
];
/// The words before which `a` is a variable or a letter, and no article.
const AFTER_VARIABLE: [&str; 17] = [
    "about", "above", "after", "again", "against", "also", "always", "and", "are", "else", "except", "inside",
    "instead", "into", "only", "unless", "until",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Article {
    A,
    An,
}

/// Each article that does not suit the next word, with that word and the article that does.
pub(crate) fn wrong_articles(text: &str) -> impl Iterator<Item = (Span, Span, &'static str)> {
    let starts = [" a", " A"].into_iter().flat_map(|start| memmem::find_iter(text.as_bytes(), start));
    std::iter::once(0).chain(starts.map(|space| space + 1)).filter_map(|start| {
        let (written, length) = match text.as_bytes()[start..] {
            [b'a' | b'A', b' ' | b'\n', ..] => (Article::A, 1),
            [b'a' | b'A', b'n', b' ' | b'\n', ..] => (Article::An, 2),
            _ => return None,
        };
        let article = Span::new(start, start + length);
        let (word, rest) =
            split_run(text[article.end() + 1..].trim_start_matches(' '), |byte| byte.is_ascii_lowercase());
        if article_for(word)? == written {
            return None;
        }
        let is_capital = article.of(text).starts_with('A');
        // "Plan A"
        let is_letter = is_capital && article.before(text, 2).starts_with(char::is_alphanumeric);
        let is_whole = !rest.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '_' | '(' | '/'))
            && !rest.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
        let is_verb = word.strip_suffix('s').is_some_and(|stem| !stem.ends_with(['s', 'u', 'i']));
        let is_variable = written == Article::A && (is_verb || AFTER_VARIABLE.contains(&word));
        let is_word = is_whole && rank(word) == WordRank::Common;
        let is_foreign =
            || is_foreign_passage(&[article.before(text, REACH), article.after(text, REACH)].concat(), false);
        let right = match (written, is_capital) {
            (Article::A, false) => "an",
            (Article::A, true) => "An",
            (Article::An, false) => "a",
            (Article::An, true) => "A",
        };
        (is_word && !is_letter && !is_variable && !is_foreign()).then(|| (article, Span::locate(text, word), right))
    })
}

fn article_for(word: &str) -> Option<Article> {
    // A shorter word, or one without a vowel, may be spoken letter by letter: "an ms", "an rpm".
    if word.len() < 3 || !word.contains(['a', 'e', 'i', 'o', 'u', 'y']) {
        return None;
    }
    let by_letter = if word.starts_with(['a', 'e', 'i', 'o']) { Article::An } else { Article::A };
    let is_exception = |(start, _): &&(&str, _)| start.as_bytes()[0] == word.as_bytes()[0] && word.starts_with(start);
    SOUNDS.iter().find(is_exception).map_or(Some(by_letter), |&(_, article)| article)
}
