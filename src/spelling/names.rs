//! Tells names and other letters that no dictionary governs from words.

use super::context::{SpellInput, WordContext};
use super::dictionary::{WordRank, is_common_word, rank};
use super::language::is_ideograph;
use super::parts::parts;
use crate::syntax::MASK;
use crate::text::{Span, after_last};

const DOMAIN_ENDINGS: [&str; 8] = [".com", ".org", ".net", ".io", ".dev", ".de", ".tv", ".in"];
/// What goes on after the stem of a word: a contraction, a choice of endings, an ellipsis or a wildcard.
const AFTER_STEM: [&str; 10] = ["'t", "’", "(s", "(e", "(i", "..", "…", "*.", "*`", "{"];
/// The words after which whatever follows is a person.
const THANKS: [&str; 5] = ["thanks", "thank", "thx", "kudos", "credit"];
/// The nouns that follow the name of a thing in a program.
const NAMED_THINGS: [&str; 20] = [
    "argument",
    "attribute",
    "class",
    "command",
    "crate",
    "event",
    "field",
    "flag",
    "function",
    "gem",
    "header",
    "key",
    "library",
    "method",
    "module",
    "option",
    "package",
    "parameter",
    "property",
    "variable",
];

/// Whether it is a piece of something that is no word.
pub(super) fn is_no_word(context: &WordContext<'_>) -> bool {
    is_address(context)
        || is_fragment(context)
        || is_acronym(context)
        || is_noise(context)
        || is_person(context)
        || is_signature(context)
        || is_linked_by_name(context)
        || is_bumped_package(context)
        || is_in_known_product(context)
}

/// The capitals in a product's name, such as `HashiCorp`, need not start words.
fn is_in_known_product(context: &WordContext<'_>) -> bool {
    let name = context.segment().of(context.text);
    name != context.word()
        && name.bytes().all(|byte| byte.is_ascii_alphabetic())
        && rank(&name.to_ascii_lowercase()) == WordRank::Software
}

/// Whether it is capitalized, and so is a word beside it that is not ordinary English.
pub(super) fn is_in_full_name(context: &WordContext<'_>) -> bool {
    let previous = context.before().strip_suffix(' ').and_then(|rest| rest.rsplit(' ').next());
    let next = context.after().strip_prefix(' ').and_then(|rest| rest.split(' ').next());
    let is_name = |word: &str| {
        let word = word.trim_matches(|c: char| !c.is_alphabetic());
        is_title_case(word) && rank(&word.to_lowercase()) > WordRank::Ordinary
    };
    is_title_case(context.token())
        && previous.filter(|word| word.ends_with(char::is_alphabetic)).into_iter().chain(next).any(is_name)
}

/// Whether it is capitalized, and so are the words that commas join to it on both sides.
pub(super) fn is_in_list_of_names(context: &WordContext<'_>) -> bool {
    let previous = context.before().trim_end().strip_suffix(',').and_then(|rest| rest.split_whitespace().next_back());
    let next = context.after().strip_prefix(',').and_then(|rest| rest.split_whitespace().next());
    is_title_case(context.token())
        && [previous, next].iter().all(|word| word.is_some_and(|word| word.starts_with(char::is_uppercase)))
}

/// Whether it stands as a surname does.
pub(super) fn follows_capitalized_word(context: &WordContext<'_>) -> bool {
    context.before().strip_suffix(' ').and_then(|rest| rest.rsplit(' ').next()).is_some_and(is_title_case)
}

/// Whether its place is one that the name of a package or an option has too.
pub(super) fn may_be_name(context: &WordContext<'_>) -> bool {
    let next = context.after().split_whitespace().next().unwrap_or_default().trim_end_matches(['.', ',']);
    has_version(context) || NAMED_THINGS.contains(&next)
}

/// Whether a name nearby has its letters too, as `azure_hdinsightcluster` has those of `hdinsight`.
pub(super) fn is_in_longer_name(context: &WordContext<'_>) -> bool {
    let mut names = context.passage.of(context.text).split_whitespace().filter(|chunk| chunk.contains(['_', '/']));
    names.any(|name| name.contains(context.word()) && !Span::locate(context.text, name).contains(context.part))
}

/// Whether a version follows, as in `name 1.2`, `name (v1.2)`, `name >= 1.2` and `name to 1.2`.
pub(super) fn has_version(context: &WordContext<'_>) -> bool {
    let is_filler = |word: &&str| matches!(*word, "to" | "from" | "version") || !word.contains(char::is_alphanumeric);
    let is_verb = context.before().is_empty() && context.word().starts_with(char::is_uppercase);
    !is_verb && written_after(context).take(3).find(|word| !is_filler(word)).is_some_and(is_version)
}

/// Whether the prose at `span` must keep its letters, since it is code, a package or what a link depends on.
pub(crate) fn is_verbatim(input: &SpellInput<'_>, span: Span) -> bool {
    let context = WordContext::new(input, span);
    context.is_code || context.is_marked_as_code() || changes_version(&context) || input.is_link_target(span)
}

/// A URL, a host, a mail address or a handle.
fn is_address(context: &WordContext<'_>) -> bool {
    let WordContext { text, part, token, chunk, .. } = *context;
    let is_host = DOMAIN_ENDINGS.iter().any(|ending| {
        let rest = Span::new(token.end(), chunk.end()).of(text).strip_prefix(ending);
        rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_alphanumeric()))
    });
    is_host
        || ["://", "www."].iter().any(|mark| chunk.of(text).contains(mark))
        || Span::new(chunk.start(), part.start()).of(text).contains('@')
        || token.after(text, 1) == "@"
}

/// Only some of a word's letters, since an escape, a foreign letter, an apostrophe or a hyphen cuts it.
fn is_fragment(context: &WordContext<'_>) -> bool {
    let (before, after) = (context.part.before(context.text, 2), context.part.after(context.text, 2));
    let is_foreign_letter = |c: char| {
        !c.is_ascii() && !is_ideograph(c) && (c.is_alphabetic() || matches!(c, '\u{300}'..='\u{36f}' | '\u{fffd}'))
    };
    let is_elided = before.strip_suffix('\'').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
    let token = context.token();
    before.ends_with(['\\', '%', '&'])
        || (context.is_code && before.ends_with(']'))
        || before.ends_with(is_foreign_letter)
        || after.starts_with(is_foreign_letter)
        || is_elided
        || AFTER_STEM.iter().any(|ending| after.starts_with(ending))
        || (token.contains('-') && rank(&token.replace('-', "").to_lowercase()) <= WordRank::Ordinary)
}

/// Capitals that are cut in the wrong place (`SQLlike`), or that have a small letter added (`VMSSs`, `ATTACHMENTi`).
fn is_acronym(context: &WordContext<'_>) -> bool {
    let (word, is_capital) = (context.word(), |c: char| c.is_ascii_uppercase());
    let is_cut_after_capital = context.part.before(context.text, 1).ends_with(is_capital)
        && [word.get(1..).unwrap_or_default(), context.segment().of(context.text)].into_iter().any(is_common_word);
    let is_cut_before_capital = context.is_in_capitals() && {
        let mut next = context.part.after(context.text, 3).chars();
        next.next().is_some_and(is_capital) && !next.nth(1).is_some_and(|c| c.is_ascii_lowercase())
    };
    let is_plural = word.strip_suffix('s').is_some_and(|stem| stem.chars().all(is_capital));
    is_cut_after_capital || is_cut_before_capital || is_plural
}

/// Hashes and encoded data break into many short parts, with digits among them. Date formats repeat a letter.
fn is_noise(context: &WordContext<'_>) -> bool {
    let segment = context.segment().of(context.text);
    let (digits, pieces) = (segment.bytes().filter(u8::is_ascii_digit).count(), parts(segment).count());
    let is_hexadecimal = digits > 0 && segment.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_format = context.word().as_bytes().windows(4).any(|run| run.iter().all(|&letter| letter == run[0]));
    is_hexadecimal
        || is_format
        || (pieces >= 4 && segment.len() - digits < pieces * 3)
        || (digits > 0 && context.part.len() <= 4)
}

/// It is thanked; or it closes a bracket after "by"; or it is capitalized, and stands after "by" or before a handle or a
/// mail address.
fn is_person(context: &WordContext<'_>) -> bool {
    let mut earlier = context.before().split_whitespace().rev().map(str::to_lowercase);
    let thanks = earlier.find(|word| !matches!(word.as_str(), "to" | "you"));
    let follows_by = context.before().ends_with(" by ");
    let is_signed = follows_by || [" @", " <"].iter().any(|it| context.after().starts_with(it));
    thanks.is_some_and(|word| THANKS.contains(&word.trim_matches(['(', ',', ':'])))
        || (follows_by && context.after().starts_with([')', ']']))
        || (is_signed && is_title_case(context.token()) && !context.is_code)
}

/// It is all of one item in brackets that cite a number or close the entry, as in `[#12, name]` and `(First Last)`.
fn is_signature(context: &WordContext<'_>) -> bool {
    let (before, after) = (context.before(), context.after());
    let (Some(opener), Some(closer)) = (before.rfind(['(', '[', ')', ']']), after.find(['(', '[', ')', ']'])) else {
        return false;
    };
    let (outside, head, tail, rest) =
        (&before[..opener], &before[opener + 1..], &after[..closer], &after[closer + 1..]);
    let is_bracketed = before[opener..].starts_with(['(', '[']) && after[closer..].starts_with([')', ']']);
    let beside = head.rsplit([',', ';']).take(1).chain(tail.split([',', ';']).take(1));
    let mut others = beside.flat_map(str::split_whitespace).filter(|word| word.starts_with(char::is_alphanumeric));
    let is_alone = others.all(|word| is_title_case(word) && is_title_case(context.token()));
    let cites = [head, tail].iter().any(|side| side.contains('#'));
    let closes_entry = outside.ends_with([' ', '\n']) && !rest.contains(char::is_alphabetic);
    is_bracketed && is_alone && !context.is_code && (cites || closes_entry)
}

/// It labels a link to a page of the same name.
fn is_linked_by_name(context: &WordContext<'_>) -> bool {
    let url = context.input.link_at(context.token).map(|link| link.url.of(context.text).trim_end_matches('/'));
    url.is_some_and(|url| after_last(url, b"/").eq_ignore_ascii_case(context.token()))
}

/// It is the package in `Bump NAME from 1.0 to 1.1`, which a program wrote.
fn is_bumped_package(context: &WordContext<'_>) -> bool {
    let before_name = context.before().trim_end_matches(|c: char| !c.is_whitespace());
    let verb = before_name.split_whitespace().next_back().unwrap_or_default().to_lowercase();
    ["bump", "updat", "upgrad"].iter().any(|stem| verb.contains(stem)) && changes_version(context)
}

fn changes_version(context: &WordContext<'_>) -> bool {
    let words: Vec<_> = written_after(context).take(4).collect();
    matches!(words[..], ["from", old, "to", new] if [old, new].iter().all(|it| it.contains(|c: char| c.is_ascii_digit())))
}

/// The words after the one that it is in, without what is only the syntax of a link.
fn written_after<'t>(context: &WordContext<'t>) -> impl Iterator<Item = &'t str> {
    let rest = Span::new(context.token.end(), context.passage.end()).of(context.text);
    let ends_clause = context.after().trim_start_matches(MASK as char).starts_with([',', ';']);
    rest.split_whitespace().skip(usize::from(!rest.starts_with(char::is_whitespace))).filter(move |_| !ends_clause)
}

fn is_version(word: &str) -> bool {
    let number = word.trim_start_matches(['(', '`', 'v', '^', '~', '>', '<', '=']);
    number.starts_with(|c: char| c.is_ascii_digit())
        && (word.starts_with('v') || number.trim_end_matches('.').contains('.'))
}

fn is_title_case(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
}
