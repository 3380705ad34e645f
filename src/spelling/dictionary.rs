//! The embedded word lists. All words are in lower case.

use std::sync::LazyLock;

use fst::raw::{Fst, Node};

use super::fingerprint::{Bucket, COMMON, EMPTY, List, Probe};
use super::word::{Trigrams, Word};

type Automaton = LazyLock<Option<Fst<&'static [u8]>>>;

/// Each word with its SCOWL size: 10 is the commonest, 80 the rarest. Names have [`NAME`] added.
static ENGLISH: Automaton = LazyLock::new(|| Fst::new(&include_bytes!("../../rules/words/english.fst")[..]).ok());
/// `misspelling=correction,correction`
static MISSPELLINGS: Automaton =
    LazyLock::new(|| Fst::new(&include_bytes!("../../rules/words/misspellings.fst")[..]).ok());
/// Most words of a text are here, and this answers with one read, where [`ENGLISH`] takes one for each letter.
static FAMILIAR: &[Bucket] = include_bytes!(concat!(env!("OUT_DIR"), "/familiar-words")).as_chunks().0.as_chunks().0;
pub(super) static FAMILIAR_TRIGRAMS: Trigrams =
    Trigrams { letters: include!(concat!(env!("OUT_DIR"), "/trigrams.rs")) };

const BASIC: u64 = 20;
const EVERYDAY: u64 = 35;
const NAME: u64 = 100;
const ORDINARY: u64 = 70;

const PREFIXES: [&str; 19] = [
    "un", "re", "de", "pre", "non", "sub", "mis", "multi", "auto", "over", "under", "inter", "co", "dis", "post",
    "semi", "meta", "super", "in",
];
/// Each ending, with what it replaced.
const SUFFIXES: [(&str, &[&str]); 21] = [
    ("s", &[""]),
    ("ies", &["y"]),
    ("ed", &["", "e"]),
    ("ied", &["y"]),
    ("ing", &["", "e"]),
    ("er", &["", "e"]),
    ("ier", &["y"]),
    ("ator", &["ate"]),
    ("able", &["", "e"]),
    ("ible", &[""]),
    ("ability", &["", "e", "able"]),
    ("ness", &[""]),
    ("less", &[""]),
    ("ly", &[""]),
    ("ize", &["", "e"]),
    ("ise", &["", "e"]),
    ("ization", &["", "ize"]),
    ("isation", &["", "ise"]),
    ("ify", &["", "e"]),
    ("ish", &[""]),
    ("wise", &[""]),
];

/// How well the lists know a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WordRank {
    Common,
    Software,
    Ordinary,
    Name,
    /// So rare that a typo is the likelier reading.
    Obscure,
    Unknown,
}

pub(super) fn rank(word: &str) -> WordRank {
    match size(word) {
        Some(..=COMMON) => WordRank::Common,
        _ if Word::new(word).is_some_and(|word| is_in(List::Software, word)) => WordRank::Software,
        Some(..=ORDINARY) => WordRank::Ordinary,
        Some(size) if (NAME..=NAME + ORDINARY).contains(&size) => WordRank::Name,
        Some(_) => WordRank::Obscure,
        None => WordRank::Unknown,
    }
}

/// Whether a word is among the commonest ten thousand or so.
pub(super) fn is_basic(word: &str) -> bool {
    size(word).is_some_and(|size| size <= BASIC)
}

/// Whether a word is among the commoner half of the common ones.
pub(super) fn is_everyday(word: &str) -> bool {
    size(word).is_some_and(|size| size <= EVERYDAY)
}

fn size(word: &str) -> Option<u64> {
    Some(ENGLISH.as_ref()?.get(word)?.value())
}

/// Whether a word is common, or one of software.
pub(super) fn is_familiar(word: Word) -> bool {
    is_in(List::Common, word) || is_in(List::Software, word)
}

/// Whether a listed misspelling is a spelling that people choose: `parseable`, `compactible`, or the plural of a software word.
pub(super) fn is_variant(word: &str, corrections: &[String]) -> bool {
    let without_e = [("eable", "able"), ("ueing", "uing")]
        .into_iter()
        .find_map(|(kept, dropped)| Some(format!("{}{dropped}", word.strip_suffix(kept)?)));
    // The largest dictionaries give many adjectives both endings.
    let other_ending = [("ible", "able"), ("able", "ible")]
        .into_iter()
        .find_map(|(own, other)| Some(format!("{}{other}", word.strip_suffix(own)?)))
        .filter(|_| rank(word) == WordRank::Obscure);
    // Programmers make an adjective of any verb, whatever form Latin gave it: `invokable`, `queriable`.
    let is_coined = word.strip_suffix("able").is_some_and(|stem| {
        let verbs = [format!("{stem}e"), stem.strip_suffix('i').map_or(String::new(), |rest| format!("{rest}y"))];
        let is_other_form =
            |it: &String| it.ends_with("able") && strsim::levenshtein(it, word) == 1 && it.len() == word.len();
        stem.len() >= 5 && verbs.iter().any(|verb| is_stem(verb)) && corrections.iter().all(is_other_form)
    });
    without_e.into_iter().chain(other_ending).any(|other| corrections.contains(&other))
        || is_coined
        || word.strip_suffix('s').is_some_and(|stem| rank(stem) == WordRank::Software)
}

/// Whether a word, in any letter case, is common English.
pub(crate) fn is_common_word(word: &str) -> bool {
    has_letters_of(List::Common, word)
}

/// Whether a word, in any letter case, is that of a well-known product or tool, such as `GitHub`.
pub(crate) fn is_software_word(word: &str) -> bool {
    has_letters_of(List::Software, word)
}

fn has_letters_of(list: List, word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic()) && Word::new(word).is_some_and(|word| is_in(list, word))
}

fn is_in(list: List, word: Word) -> bool {
    let probe = Probe::new(word.packed(), list);
    let holds = |bucket: &Bucket| bucket.contains(&probe.fingerprint);
    probe.buckets().map(|index| &FAMILIAR[index]).find(|bucket| holds(bucket) || bucket[3] == EMPTY).is_some_and(holds)
}

/// Whether a word is a known one with a prefix or an ending, as `unmarshalers` is.
pub(super) fn is_derived(word: &str) -> bool {
    let unprefixed = PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix)).filter(|stem| stem.len() >= 4);
    has_ending(word, 2) || unprefixed.into_iter().any(|stem| is_stem(stem) || has_ending(stem, 2))
}

/// Whether a word is a common one with a prefix, as the name of a tool may be.
pub(super) fn is_prefixed(word: &str) -> bool {
    PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix)).any(|stem| stem.len() >= 5 && is_common_word(stem))
}

fn has_ending(word: &str, depth: usize) -> bool {
    let stems = SUFFIXES.iter().filter_map(|(ending, replaced)| Some((word.strip_suffix(ending)?, *ending, *replaced)));
    stems.filter(|(stem, ..)| stem.len() >= 3).any(|(stem, ending, replaced)| {
        let undoubled =
            stem.strip_suffix(&stem[stem.len() - 1..]).filter(|rest| rest.ends_with(&stem[stem.len() - 1..]));
        let is_known = |stem: &str| {
            is_stem(stem)
                || (depth > 1 && (!stem.ends_with('s') || stem.ends_with("ss")) && has_ending(stem, depth - 1))
        };
        let is_inflected = ending.len() <= 3 && (stem.ends_with("ed") || (stem.ends_with('s') && ending == "s"));
        !is_inflected
            && (replaced.iter().any(|replaced| is_known(&format!("{stem}{replaced}")))
                || (ending != "s" && undoubled.is_some_and(is_stem)))
    })
}

pub(super) fn is_stem(word: &str) -> bool {
    Word::new(word).is_some_and(is_familiar)
}

/// Whether a word is two known ones run together, as `hostpath` is.
pub(super) fn is_compound(word: &str) -> bool {
    let is_last =
        |rest: &str| is_stem(rest) || rest.strip_suffix('s').is_some_and(|stem| stem.len() >= 3 && is_stem(stem));
    (3..word.len().saturating_sub(2)).any(|at| is_stem(&word[..at]) && is_last(&word[at..]))
}

/// The corrections of a known misspelling.
pub(super) fn listed_corrections(word: &str) -> Option<Vec<String>> {
    let list = MISSPELLINGS.as_ref()?;
    let mut node = follow(list, follow(list, list.root(), word.as_bytes())?, b"=")?;
    let mut corrections = String::new();
    while let Some(step) = node.transitions().next() {
        corrections.push(char::from(step.inp));
        node = list.node(step.addr);
    }
    Some(corrections.split(',').map(str::to_owned).collect())
}

fn follow<'f>(list: &'f Fst<&[u8]>, from: Node<'f>, path: &[u8]) -> Option<Node<'f>> {
    path.iter().try_fold(from, |node, &byte| Some(list.node(node.transition_addr(node.find_input(byte)?))))
}
