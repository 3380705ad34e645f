//! `near-miss`: a rare value is not one slip from a frequent or a known one.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Kind, main_field, names};
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes, Value};
use crate::rule::fault::Fault;
use crate::spelling::{Lexicon, Slip, is_common_word, slip_between};

/// Longer values are sentences, not names.
const LONGEST: usize = 100;
/// How many frequent values may share one shortened form. It keeps the work linear.
const MOST_ALIKE: usize = 8;

struct NearMiss {
    field: Field,
    known: Vec<String>,
    slips: Vec<Slip>,
    rare: usize,
    frequent: usize,
    shortest: usize,
    /// Whether values are phrases, in which a slip that makes another real word is no slip.
    is_words: bool,
}

/// One value, whatever its letter case.
struct Spelling<'s> {
    lower_case: Cow<'s, str>,
    first: Value<'s>,
    nodes: Vec<usize>,
    is_known: bool,
}

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let field = main_field(options, on, &["known", "slips", "rare", "frequent", "shortest", "words"])?;
    let number = |key| options.optional(key, |value| value.number(1..=1_000_000));
    let slips = options.each("slips", |name| name.choice("slip", &Slip::NAMED))?;
    Ok(Box::new(NearMiss {
        field,
        known: options.each("known", Data::string)?,
        slips: if slips.is_empty() { Slip::NAMED.map(|(_, slip)| slip).into() } else { slips },
        rare: number("rare")?.unwrap_or(1),
        frequent: number("frequent")?.unwrap_or(2),
        shortest: number("shortest")?.unwrap_or(4),
        is_words: options.optional("words", Data::flag)?.unwrap_or(false),
    }))
}

impl Kind for NearMiss {
    fn variables(&self) -> Vec<String> {
        names(&["value", "expected", "count"])
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        let spellings = self.spellings(nodes);
        let is_rare =
            |it: &&Spelling<'s>| !it.is_known && it.nodes.len() <= self.rare && it.lower_case.len() >= self.shortest;

        let rare_forms: FxHashSet<_> =
            spellings.iter().filter(is_rare).flat_map(|rare| self.forms(&rare.lower_case)).collect();
        if rare_forms.is_empty() {
            return Vec::new();
        }
        let mut frequent: FxHashMap<u64, Vec<&Spelling<'s>>> = FxHashMap::default();

        for spelling in spellings.iter().filter(|it| it.is_known || it.nodes.len() >= self.frequent) {
            for form in self.forms(&spelling.lower_case).filter(|form| rare_forms.contains(form)) {
                let alike = frequent.entry(form).or_default();
                alike.extend((alike.len() < MOST_ALIKE).then_some(spelling));
            }
        }
        let mut faults = Vec::new();
        for rare in spellings.iter().filter(is_rare).filter(|_| !frequent.is_empty()) {
            let alike = self.forms(&rare.lower_case).filter_map(|form| frequent.get(&form)).flatten();
            let Some(meant) = alike
                .filter(|meant| self.is_slip(nodes.subject.lexicon, rare, meant))
                .max_by_key(|meant| meant.nodes.len())
            else {
                continue;
            };
            faults.extend(rare.nodes.iter().map(|&index| self.fault(nodes, index, meant)));
        }
        faults
    }
}

impl NearMiss {
    /// Hashes, of which two values one slip apart share one. A swap keeps the bytes, and any slip is gone once a
    /// byte is dropped from one value or both.
    fn forms(&self, value: &str) -> impl Iterator<Item = u64> {
        let only_swaps = self.slips == [Slip::Swapped];
        let shortened = (!only_swaps).then(|| shortened_forms(value));
        only_swaps.then(|| unordered_form(value)).into_iter().chain(shortened.into_iter().flatten())
    }

    fn spellings<'s>(&self, nodes: &Nodes<'s>) -> Vec<Spelling<'s>> {
        let mut indices: FxHashMap<Cow<'s, str>, usize> = FxHashMap::default();
        let mut spellings: Vec<Spelling<'s>> = Vec::new();
        let mut lower_case = String::new();
        let mut index = 0;
        let mut add = |node: Option<usize>, value: Value<'s>| {
            if value.text.len() > LONGEST {
                return;
            }
            // A value often repeats the one before, which saves looking it up.
            if spellings.get(index).is_none_or(|previous| previous.first.text != value.text) {
                value.text.as_ref().clone_into(&mut lower_case);
                lower_case.make_ascii_lowercase();
                index = indices.get(lower_case.as_str()).copied().unwrap_or(spellings.len());
            }
            if index == spellings.len() {
                let lower_case = if value.text == lower_case { value.text.clone() } else { lower_case.clone().into() };
                indices.insert(lower_case.clone(), index);
                spellings.push(Spelling { lower_case, first: value, nodes: Vec::new(), is_known: false });
            }
            spellings[index].nodes.extend(node);
            spellings[index].is_known |= node.is_none();
        };
        nodes.for_each_value(self.field, |node, value| add(Some(node), value));
        self.known.iter().for_each(|known| add(None, Value::computed(known.clone())));
        spellings
    }

    fn is_slip(&self, lexicon: &Lexicon, typed: &Spelling<'_>, meant: &Spelling<'_>) -> bool {
        let Some((slip, at)) = slip_between(&typed.lower_case, &meant.lower_case) else { return false };
        let is_outnumbered = meant.is_known || meant.nodes.len() > typed.nodes.len();
        let is_other_wording = || {
            let letters = |spelling: &Spelling<'_>| spelling.lower_case.replace(|c: char| !c.is_alphabetic(), "");
            let start = typed.lower_case.as_bytes()[..at]
                .iter()
                .rposition(|byte| !byte.is_ascii_alphabetic())
                .map_or(0, |gap| gap + 1);
            let word = typed.lower_case[start..].split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
            // Alone, a word with another letter is as likely to be an acronym or another language's spelling.
            let is_other_word = slip == Slip::Wrong && word.len() == typed.lower_case.len();
            is_other_word
                || word.len() < 3
                || letters(typed) == letters(meant)
                || is_common_word(word)
                || lexicon.allows(word)
        };
        self.slips.contains(&slip) && is_outnumbered && !(self.is_words && is_other_wording())
    }

    fn fault<'s>(&self, nodes: &Nodes<'s>, index: usize, meant: &Spelling<'s>) -> Fault<'s> {
        let value = nodes.at(index).get(self.field);
        let following = meant.nodes.partition_point(|&other| other < index);
        let nearest =
            meant.nodes.get(following).or(meant.nodes.last()).and_then(|&other| nodes.at(other).get(self.field));
        let is_capitals = value.as_ref().is_some_and(|value| !value.text.contains(char::is_lowercase));
        let expected = nearest.clone().unwrap_or_else(|| {
            if is_capitals { Value::computed(meant.first.text.to_uppercase()) } else { meant.first.clone() }
        });
        let mut fault =
            Fault::new(index, value.as_ref().and_then(|value| value.span)).evidence(nearest.and_then(|it| it.span));
        fault.is_learned = !meant.is_known;
        fault.with("value", value).with("expected", expected).with("count", Value::number(meant.nodes.len()))
    }
}

/// A hash of the bytes of `value`, whatever their order.
fn unordered_form(value: &str) -> u64 {
    value.bytes().map(|byte| FxBuildHasher.hash_one([byte].as_slice())).fold(0, u64::wrapping_add)
}

/// Hashes of `value`, and of `value` without each of its bytes in turn.
fn shortened_forms(value: &str) -> impl Iterator<Item = u64> {
    let bytes = value.as_bytes();
    let mut shortened = bytes.get(1..).unwrap_or_default().to_vec();
    let without_each = (0..bytes.len()).map(move |dropped| {
        if let Some(kept) = dropped.checked_sub(1) {
            shortened[kept] = bytes[kept];
        }
        FxBuildHasher.hash_one(shortened.as_slice())
    });
    without_each.chain([FxBuildHasher.hash_one(bytes)])
}
