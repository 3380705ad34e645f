//! `near-miss`: a rare value is not one slip from a frequent or a known one.

use std::borrow::Cow;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{FIELD, Kind, KindType, Reach, main_field};
use crate::rule::key::{Shape, TEXTS, key, names_of};
use crate::rule::node::{Field, NodeType, Nodes, Value};
use crate::rule::template::Violation;
use crate::spelling::{AllowedWords, is_common_word};
use crate::text::toml::{Result, TomlValue};
use crate::text::{Edit, edit_between};

/// Longer values are sentences, not names.
const LONGEST: usize = 100;
/// How many frequent values may share one shortened form. It keeps the work linear.
const MOST_ALIKE: usize = 8;

struct NearMiss {
    field: Field,
    known: Vec<String>,
    edits: Vec<Edit>,
    rare: usize,
    frequent: usize,
    shortest: usize,
    /// Whether values are phrases, in which a slip that makes another real word is no slip.
    skips_real_words: bool,
}

/// One value, whatever its letter case.
struct Variant<'s> {
    lower_case: Cow<'s, str>,
    first: Value<'s>,
    nodes: Vec<usize>,
    is_known: bool,
}

pub(super) const KIND: KindType = KindType {
    name: "near-miss",
    about: "A rare value must not be one typing mistake away from a frequent or a known one.",
    options: &[&[
        FIELD,
        key("known", TEXTS, "Values that are right, even if the file lacks them."),
        key("edits", Shape::List(&Shape::Choice(|| names_of(&Edit::NAMED))), "The mistakes to look for."),
        key("rare", Shape::Number, "A value that occurs more often is never reported."),
        key("frequent", Shape::Number, "A value that occurs this often counts as right."),
        key("shortest", Shape::Number, "A value with fewer bytes is never reported."),
        key("skip-real-words", Shape::Bool, "Whether a value passes if its changed word is a real word too."),
    ]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Kind> {
    let field = main_field(options, on)?;
    let number = |key| options.optional(key, |value| value.number(1..=1_000_000));
    let edits = options.each("edits", |name| name.choice("edit", &Edit::NAMED))?;
    let options = NearMiss {
        field,
        known: options.each("known", TomlValue::string)?,
        edits: if edits.is_empty() { Edit::NAMED.map(|(_, edit)| edit).into() } else { edits },
        rare: number("rare")?.unwrap_or(1),
        frequent: number("frequent")?.unwrap_or(2),
        shortest: number("shortest")?.unwrap_or(4),
        skips_real_words: options.optional("skip-real-words", TomlValue::bool)?.unwrap_or(false),
    };
    Ok(Kind::new(&["value", "expected", "count"], move |nodes| options.violations(nodes)).reaching(Reach::Habits))
}

impl NearMiss {
    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let variants = self.variants(nodes);
        let is_rare =
            |it: &&Variant<'s>| !it.is_known && it.nodes.len() <= self.rare && it.lower_case.len() >= self.shortest;

        let rare_forms: FxHashSet<_> =
            variants.iter().filter(is_rare).flat_map(|rare| self.forms(&rare.lower_case)).collect();
        if rare_forms.is_empty() {
            return Vec::new();
        }
        let mut frequent: FxHashMap<u64, Vec<&Variant<'s>>> = FxHashMap::default();

        for variant in variants.iter().filter(|it| it.is_known || it.nodes.len() >= self.frequent) {
            for form in self.forms(&variant.lower_case).filter(|form| rare_forms.contains(form)) {
                let alike = frequent.entry(form).or_default();
                alike.extend((alike.len() < MOST_ALIKE).then_some(variant));
            }
        }
        let mut violations = Vec::new();
        for rare in variants.iter().filter(is_rare).filter(|_| !frequent.is_empty()) {
            let alike = self.forms(&rare.lower_case).filter_map(|form| frequent.get(&form)).flatten();
            let Some(meant) = alike
                .filter(|meant| self.is_near_miss(nodes.context.allowed_words, rare, meant))
                .max_by_key(|meant| meant.nodes.len())
            else {
                continue;
            };
            violations.extend(rare.nodes.iter().map(|&index| self.violation(nodes, index, meant)));
        }
        violations
    }

    /// Hashes, of which two values one slip apart share one. A swap keeps the bytes, and any slip is gone once a
    /// byte is dropped from one value or both.
    fn forms(&self, value: &str) -> impl Iterator<Item = u64> {
        let only_swaps = self.edits == [Edit::Swapped];
        let shortened = (!only_swaps).then(|| shortened_forms(value));
        only_swaps.then(|| unordered_form(value)).into_iter().chain(shortened.into_iter().flatten())
    }

    fn variants<'s>(&self, nodes: &Nodes<'s>) -> Vec<Variant<'s>> {
        let mut indices: FxHashMap<Cow<'s, str>, usize> = FxHashMap::default();
        let mut variants: Vec<Variant<'s>> = Vec::new();
        let mut lower_case = String::new();
        let mut index = 0;
        let mut add = |node: Option<usize>, value: Value<'s>| {
            if value.text.len() > LONGEST {
                return;
            }
            // A value often repeats the one before, which saves looking it up.
            if variants.get(index).is_none_or(|previous| previous.first.text != value.text) {
                value.text.as_ref().clone_into(&mut lower_case);
                lower_case.make_ascii_lowercase();
                index = indices.get(lower_case.as_str()).copied().unwrap_or(variants.len());
            }
            if index == variants.len() {
                let lower_case = if value.text == lower_case { value.text.clone() } else { lower_case.clone().into() };
                indices.insert(lower_case.clone(), index);
                variants.push(Variant { lower_case, first: value, nodes: Vec::new(), is_known: false });
            }
            variants[index].nodes.extend(node);
            variants[index].is_known |= node.is_none();
        };
        nodes.for_each_value(self.field, |node, value| add(Some(node), value));
        self.known.iter().for_each(|known| add(None, Value::computed(known.clone())));
        variants
    }

    fn is_near_miss(&self, allowed_words: &AllowedWords, typed: &Variant<'_>, meant: &Variant<'_>) -> bool {
        let Some((edit, at)) = edit_between(&typed.lower_case, &meant.lower_case) else { return false };
        let is_outnumbered = meant.is_known || meant.nodes.len() > typed.nodes.len();
        let is_other_wording = || {
            let letters = |variant: &Variant<'_>| variant.lower_case.replace(|c: char| !c.is_alphabetic(), "");
            let start = typed.lower_case.as_bytes()[..at]
                .iter()
                .rposition(|byte| !byte.is_ascii_alphabetic())
                .map_or(0, |gap| gap + 1);
            let word = typed.lower_case[start..].split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
            // Alone, a word with another letter is as likely to be an acronym or another language's spelling.
            let is_other_word = edit == Edit::Wrong && word.len() == typed.lower_case.len();
            is_other_word
                || word.len() < 3
                || letters(typed) == letters(meant)
                || is_common_word(word)
                || allowed_words.allows(word)
        };
        self.edits.contains(&edit) && is_outnumbered && !(self.skips_real_words && is_other_wording())
    }

    fn violation<'s>(&self, nodes: &Nodes<'s>, index: usize, meant: &Variant<'s>) -> Violation<'s> {
        let value = nodes.at(index).get(self.field);
        let following = meant.nodes.partition_point(|&other| other < index);
        let nearest =
            meant.nodes.get(following).or(meant.nodes.last()).and_then(|&other| nodes.at(other).get(self.field));
        let is_capitals = value.as_ref().is_some_and(|value| !value.text.contains(char::is_lowercase));
        let expected = nearest.clone().unwrap_or_else(|| {
            if is_capitals { Value::computed(meant.first.text.to_uppercase()) } else { meant.first.clone() }
        });
        let mut violation =
            Violation::new(index, value.as_ref().and_then(|value| value.span)).evidence(nearest.and_then(|it| it.span));
        violation.is_learned = !meant.is_known;
        violation.with("value", value).with("expected", expected).with("count", Value::number(meant.nodes.len()))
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
