//! Looks for names in a program's files, and for what it has in place of those that it lacks.

use std::hash::BuildHasher;

use aho_corasick::AhoCorasick;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::code_names::tokens;
use super::dictionary::{WordRank, rank};
use super::parts::parts;
use crate::facts::{Misname, Misnames};
use crate::text::{Edit, FxIndexMap, edit_between};

/// That bounds the comparisons for each word of the files.
const MOST_NAMES: usize = 300;
/// From this length on, few names are near to another by chance.
const LONG_NAME: usize = 12;
/// Into so many a name is cut.
const PIECES: usize = 3;

/// A name that is to be sought, and whether it [is literal](super::CodeName::is_literal) wherever it stands.
pub(crate) type SoughtNames = FxIndexMap<String, bool>;

/// It is given the files one by one, the change's own lines first.
pub(crate) struct NameSearch {
    /// One that has been found is taken out of its place.
    sought: Vec<Option<Sought>>,
    /// Of each name in turn. A word that has none of a name's pieces is neither that name nor near to it.
    pieces: Option<AhoCorasick>,
    /// The hashes of the words that have been compared.
    seen: FxHashSet<u64>,
}

struct Sought {
    name: String,
    letters: String,
    is_literal: bool,
    /// Whether its last part is no word, so that a longer name may show it to be cut short.
    may_be_cut: bool,
    nearest: Option<(Distance, Misname)>,
}

/// From the likeliest slip on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    /// Other capitals, a plural, or letters that are swapped, doubled or left out.
    Slight,
    StrayLetter,
    TwoSlips,
}

impl NameSearch {
    /// Names past a limit are not sought.
    pub fn new(names: SoughtNames) -> Self {
        let sought: Vec<_> = names.into_iter().take(MOST_NAMES).map(|(name, it)| Sought::new(name, it)).collect();
        let pieces = AhoCorasick::new(sought.iter().flat_map(Sought::pieces)).ok();
        Self { sought: sought.into_iter().map(Some).collect(), pieces, seen: FxHashSet::default() }
    }

    /// Whether every name has been found.
    pub fn is_over(&self) -> bool {
        self.sought.iter().all(Option::is_none)
    }

    pub fn read(&mut self, file: &str, text: &str, is_in_diff: bool) {
        let shortest = self.sought.iter().flatten().map(|it| it.letters.len().saturating_sub(2)).min();
        let Some((shortest, pieces)) = shortest.zip(self.pieces.as_ref()) else { return };
        let words =
            tokens(text).filter(|word| word.len() >= shortest && self.seen.insert(FxBuildHasher.hash_one(word)));
        for word in words {
            let letters = letters(word);
            let hits = pieces.find_overlapping_iter(&letters).map(|hit| hit.pattern().as_usize() / PIECES);
            for index in FxHashSet::from_iter(hits) {
                let slot = &mut self.sought[index];
                slot.take_if(|sought| sought.is_in(word, &letters));
                slot.iter_mut().for_each(|sought| sought.weigh(word, file, is_in_diff));
            }
        }
    }

    /// A name that is near to none is left out, since it is most often that of another program.
    pub fn misnames(self, is_proven: bool) -> Misnames {
        let sought = self.sought.into_iter().flatten();
        sought.filter_map(|it| Some((it.name, Misname { is_proven, ..it.nearest?.1 }))).collect()
    }
}

impl Sought {
    fn new(name: String, is_literal: bool) -> Self {
        let may_be_cut = parts(&name).last().is_some_and(|last| rank(&last.to_lowercase()) == WordRank::Unknown);
        Self { letters: letters(&name), name, is_literal, may_be_cut, nearest: None }
    }

    /// One more than the slips that it may have. A letter lies between them, so that a swap spoils only one.
    fn pieces(&self) -> [&str; PIECES] {
        let (length, count) = (self.letters.len(), if self.name.len() < LONG_NAME { 2 } else { PIECES });
        let piece = |at: usize| self.letters.get(at * length / count + at.min(1)..(at + 1) * length / count);
        std::array::from_fn(|at| piece(at.min(count - 1)).unwrap_or_default())
    }

    /// Keeps `word` if it is the nearest so far.
    fn weigh(&mut self, word: &str, file: &str, is_in_diff: bool) {
        let Some((distance, meant)) = self.near_part_of(word, is_in_diff) else { return };
        if self.nearest.as_ref().is_none_or(|(known, it)| (!is_in_diff, distance) < (!it.is_in_diff, *known)) {
            let (meant, file) = (meant.to_owned(), file.to_owned());
            self.nearest = Some((distance, Misname { meant, file, is_in_diff, is_proven: false }));
        }
    }

    /// Whether `word` holds it, perhaps in the style of another language: `foo-bar` for `fooBar`.
    fn is_in(&self, word: &str, letters: &str) -> bool {
        let is_cut = || {
            let rest = word.split_once(&self.name).map_or("", |(_, rest)| rest);
            self.may_be_cut && rest.starts_with(|c: char| c.is_ascii_lowercase() && c != 's')
        };
        letters.contains(&self.letters) && !(self.is_literal && differ_in_inner_capitals(&self.name, word)) && !is_cut()
    }

    /// `word`, or for a long name its first parts, since an entry may name a family: `color-*`.
    fn near_part_of<'w>(&self, word: &'w str, is_in_diff: bool) -> Option<(Distance, &'w str)> {
        let length = self.name.len();
        let ends =
            (length - 1..=length + 1).filter(|&end| length >= LONG_NAME && end < word.len() && ends_part(word, end));
        let starts = ends.filter_map(|end| Some((self.distance(&word[..end], false)?, &word[..end])));
        self.distance(word, is_in_diff).map(|distance| (distance, word)).into_iter().chain(starts).min()
    }

    fn distance(&self, word: &str, allows_two: bool) -> Option<Distance> {
        let name = self.name.as_str();
        if name.len().abs_diff(word.len()) > 2 {
            return None;
        }
        let is_plural = name.strip_suffix('s').is_some_and(|it| it == word || it.strip_suffix('e') == Some(word))
            || name.strip_suffix("ies").is_some_and(|stem| word.strip_suffix('y') == Some(stem));
        if is_plural || name.eq_ignore_ascii_case(word) {
            return self.is_literal.then_some(Distance::Slight);
        }
        match edit_between(name, word) {
            // Names come in families: `get` and `set`, `socks4` and `socks4a`.
            Some((Edit::Wrong, 0)) => None,
            Some((_, at)) if name.as_bytes()[..at].last().is_some_and(u8::is_ascii_digit) => None,
            // A capital alone stands for any number or name: `pythonX`.
            Some((Edit::Extra | Edit::Wrong, at)) if is_lone_capital(name, at) => None,
            // A sentence may put any part of a name into the singular.
            Some((Edit::Omitted, at)) if !self.is_literal && word.as_bytes()[at] == b's' && ends_part(word, at + 1) => {
                None
            }
            Some((Edit::Extra | Edit::Wrong, _)) => Some(Distance::StrayLetter),
            Some(_) => Some(Distance::Slight),
            None => (allows_two && are_two_slips_apart(name, word)).then_some(Distance::TwoSlips),
        }
    }
}

fn is_lone_capital(name: &str, at: usize) -> bool {
    matches!(name.as_bytes().get(..=at), Some([.., b'a'..=b'z', b'A'..=b'Z'])) && ends_part(name, at + 1)
}

fn ends_part(word: &str, at: usize) -> bool {
    matches!(word.as_bytes().get(at), None | Some(b'-' | b'_' | b'A'..=b'Z'))
}

/// In lower case, and without separators.
fn letters(word: &str) -> String {
    word.chars().filter(|c| !['_', '-'].contains(c)).map(|c| c.to_ascii_lowercase()).collect()
}

/// Another first letter, or a word all in one case, comes from the style of a language or a setting.
fn differ_in_inner_capitals(name: &str, word: &str) -> bool {
    let is_mixed = |it: &str| {
        it.bytes().skip(1).any(|byte| byte.is_ascii_uppercase()) && it.bytes().any(|byte| byte.is_ascii_lowercase())
    };
    name != word && name.eq_ignore_ascii_case(word) && name.get(..1) == word.get(..1) && is_mixed(word)
}

fn are_two_slips_apart(name: &str, word: &str) -> bool {
    let digits = |it: &str| it.bytes().filter(u8::is_ascii_digit).collect::<Vec<_>>();
    name.len() >= LONG_NAME && strsim::osa_distance(name, word) == 2 && digits(name) == digits(word)
}
