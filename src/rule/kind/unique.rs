//! `unique`: a value is not repeated within a scope.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxBuildHasher;

use super::{FIELD, Kind, KindType, Reach, judge_each, main_field};
use crate::rule::key::{Shape, key, names_of};
use crate::rule::node::{Field, NodeType, Nodes};
use crate::rule::poll::{GROUPING_KEYS, Grouping};
use crate::rule::template::Violation;
use crate::text::FxIndexMap;
use crate::text::toml::{Result, TomlValue};

type Normalize = for<'s> fn(Cow<'s, str>) -> Cow<'s, str>;

const COMPARISONS: [(&str, Normalize); 3] =
    [("exact", |text| text), ("ignore-case", |text| text.to_lowercase().into()), ("wording", wording)];

struct Unique {
    field: Field,
    normalize: Normalize,
    grouping: Grouping,
    /// A repeat counts only if it differs from the first in this field.
    differing: Option<Field>,
}

pub(super) const KIND: KindType = KindType {
    name: "unique",
    about: "No earlier node may have the value.",
    options: &[
        &[
            FIELD,
            key("compare", Shape::Choice(|| names_of(&COMPARISONS)), "How values are compared."),
            key("differing", Shape::Text, "A repeat counts only if it differs from the first in this field."),
        ],
        GROUPING_KEYS,
    ],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Kind> {
    let options = Unique {
        field: main_field(options, on)?,
        normalize: options
            .optional("compare", |name| name.choice("comparison", &COMPARISONS))?
            .unwrap_or(COMPARISONS[0].1),
        grouping: Grouping::read(options, on)?,
        differing: options.optional("differing", |name| Field::read(name, on))?,
    };
    let reach = if options.grouping.is_within_release() { Reach::Release } else { Reach::File };
    Ok(Kind::new(&["value"], move |nodes| options.violations(nodes)).reaching(reach))
}

impl Unique {
    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let groups = self.grouping.numbers(nodes);
        let mut sizes = vec![0_usize; nodes.len()];
        groups.iter().for_each(|&group| sizes[group] += 1);
        let with_others: Vec<_> = (0..nodes.len()).filter(|&index| sizes[groups[index]] > 1).collect();
        let mut firsts = FxIndexMap::with_capacity_and_hasher(with_others.len(), FxBuildHasher);
        judge_each(&nodes.picked(with_others.iter().copied()), self.field, |position, value| {
            let index = with_others[position];
            let key = (groups[index], (self.normalize)(value.text.clone()));
            let (first, first_span) = *firsts.entry(key).or_insert((index, value.span));
            let other = |field, node: usize| nodes.at(node).get(field).map(|value| value.text);
            let is_repeat =
                first != index && self.differing.is_none_or(|field| other(field, first) != other(field, index));
            is_repeat.then(|| {
                let span = value.span.map(|span| span.first_line(nodes.context.text()));
                Violation::new(index, span).evidence(first_span.unwrap_or(nodes.at(first).span())).with("value", value)
            })
        })
    }
}

/// Without letter case, spacing, emphasis and sentence punctuation. Operators stay: `a += b` is not `a -= b`.
fn wording(text: Cow<'_, str>) -> Cow<'_, str> {
    /// No byte of UTF-8.
    const DROPPED: u8 = u8::MAX;
    static FOLDED: LazyLock<[u8; 256]> = LazyLock::new(|| {
        let fold = |byte: u8| if b" \n.,:;()`".contains(&byte) { DROPPED } else { byte.to_ascii_lowercase() };
        std::array::from_fn(|byte| fold(byte as u8))
    });
    let (folded, mut bytes, mut kept) = (&*FOLDED, text.into_owned().into_bytes(), 0);
    // Without a branch, since every few bytes are a space.
    for index in 0..bytes.len() {
        let byte = folded[usize::from(bytes[index])];
        bytes[kept] = byte;
        kept += usize::from(byte != DROPPED);
    }
    bytes.truncate(kept);
    String::from_utf8(bytes).unwrap_or_default().into()
}
