//! The embedded word lists. All words are in lower case.

use std::sync::LazyLock;

use fst::raw::{Fst, Node};
use rustc_hash::FxHashSet;

use super::fingerprint::{Bucket, COMMON, EMPTY, Probe};
use super::word::{Latitude, Trigrams, Word};

type List = LazyLock<Option<Fst<&'static [u8]>>>;

/// Each word with its SCOWL size: 10 is the commonest, 80 the rarest. Names have [`NAME`] added.
static ENGLISH: List = LazyLock::new(|| Fst::new(&include_bytes!("../../rules/words/english.fst")[..]).ok());
/// `misspelling=correction,correction`
static MISSPELLINGS: List = LazyLock::new(|| Fst::new(&include_bytes!("../../rules/words/misspellings.fst")[..]).ok());
/// Most words of a text are common, and this answers with one read, where [`ENGLISH`] takes one for each letter.
static COMMON_WORDS: &[Bucket] = include_bytes!(concat!(env!("OUT_DIR"), "/common-words")).as_chunks().0.as_chunks().0;
static COMMON_TRIGRAMS: Trigrams = Trigrams { letters: include!(concat!(env!("OUT_DIR"), "/trigrams.rs")) };
static SOFTWARE: LazyLock<FxHashSet<Word>> = LazyLock::new(|| {
    let lines = include_str!("../../rules/words/software.txt").lines();
    lines.filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace).filter_map(Word::new).collect()
});

const NAME: u64 = 100;
const ORDINARY: u64 = 70;

const PREFIXES: [&str; 19] = [
    "un", "re", "de", "pre", "non", "sub", "mis", "multi", "auto", "over", "under", "inter", "co", "dis", "post",
    "semi", "meta", "super", "in",
];
/// Each ending, with what it replaced.
const SUFFIXES: [(&str, &[&str]); 20] = [
    ("s", &[""]),
    ("ies", &["y"]),
    ("ed", &["", "e"]),
    ("ied", &["y"]),
    ("ing", &["", "e"]),
    ("er", &["", "e"]),
    ("ier", &["y"]),
    ("ator", &["ate"]),
    ("able", &["", "e"]),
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
pub(super) enum Standing {
    Common,
    Software,
    Ordinary,
    Name,
    /// So rare that a typo is the likelier reading.
    Obscure,
    Unknown,
}

pub(super) fn standing(word: &str) -> Standing {
    match ENGLISH.as_ref().and_then(|list| list.get(word)).map(|size| size.value()) {
        Some(..=COMMON) => Standing::Common,
        _ if Word::new(word).is_some_and(is_software) => Standing::Software,
        Some(..=ORDINARY) => Standing::Ordinary,
        Some(size) if (NAME..=NAME + ORDINARY).contains(&size) => Standing::Name,
        Some(_) => Standing::Obscure,
        None => Standing::Unknown,
    }
}

pub(super) fn software_words() -> impl Iterator<Item = Word> {
    SOFTWARE.iter().copied()
}

pub(super) fn is_software(word: Word) -> bool {
    SOFTWARE.contains(&word)
}

/// Whether a listed misspelling is a spelling that people choose: `parseable`, or the plural of a software word.
pub(super) fn is_variant(word: &str, corrections: &[String]) -> bool {
    let without_e = [("eable", "able"), ("ueing", "uing")]
        .into_iter()
        .find_map(|(kept, dropped)| Some(format!("{}{dropped}", word.strip_suffix(kept)?)));
    without_e.is_some_and(|other| corrections.contains(&other))
        || word.strip_suffix('s').is_some_and(|stem| standing(stem) == Standing::Software)
}

/// Whether a word, in any letter case, is everyday English.
pub(crate) fn is_common_word(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic()) && Word::new(word).is_some_and(is_common)
}

fn is_common(word: Word) -> bool {
    let probe = Probe::new(word.packed());
    is_in_table(&probe, COMMON_WORDS[probe.home])
}

/// The same for many words.
pub(super) fn are_common(words: &[Word]) -> impl Iterator<Item = bool> + use<> {
    let probes: Vec<_> = words.iter().map(|word| Probe::new(word.packed())).collect();
    // The table is too large for the cache. In a loop without branches, the reads wait for memory side by side.
    let homes: Vec<_> = probes.iter().map(|probe| COMMON_WORDS[probe.home]).collect();
    probes.into_iter().zip(homes).map(|(probe, home)| is_in_table(&probe, home))
}

fn is_in_table(probe: &Probe, home: Bucket) -> bool {
    let holds = |bucket: Bucket| bucket.contains(&probe.fingerprint);
    let mut buckets = std::iter::once(home).chain(probe.buckets().skip(1).map(|index| COMMON_WORDS[index]));
    buckets.find(|&bucket| holds(bucket) || bucket[3] == EMPTY).is_some_and(holds)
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
        let is_known = |stem: &str| is_stem(stem) || (depth > 1 && !stem.ends_with('s') && has_ending(stem, depth - 1));
        let is_inflected = ending.len() <= 3 && (stem.ends_with("ed") || (stem.ends_with('s') && ending == "s"));
        !is_inflected
            && (replaced.iter().any(|replaced| is_known(&format!("{stem}{replaced}")))
                || (ending != "s" && undoubled.is_some_and(is_stem)))
    })
}

fn is_stem(word: &str) -> bool {
    Word::new(word).is_some_and(|word| is_common(word) || is_software(word))
}

/// Whether a word is two known ones run together, as `hostpath` is.
pub(super) fn is_compound(word: &str) -> bool {
    (3..word.len().saturating_sub(2)).any(|at| is_stem(&word[..at]) && is_stem(&word[at..]))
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

/// The common words that `word` may be a slip for.
pub(super) fn common_repairs(word: Word, latitude: Latitude) -> impl Iterator<Item = Word> {
    let mut repairs = Vec::with_capacity(8 * word.len());
    word.for_each_repair(&COMMON_TRIGRAMS, latitude, |repair| repairs.push(repair));
    are_common(&repairs).zip(repairs).filter_map(|(is_common, repair)| is_common.then_some(repair))
}

fn follow<'f>(list: &'f Fst<&[u8]>, from: Node<'f>, path: &[u8]) -> Option<Node<'f>> {
    path.iter().try_fold(from, |node, &byte| Some(list.node(node.transition_addr(node.find_input(byte)?))))
}
