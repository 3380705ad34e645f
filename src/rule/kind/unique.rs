//! `unique`: a value is not repeated within a scope.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Grouping, Kind, field, main_field, names};
use crate::data::{Data, Result};
use crate::node::{Field, Node, NodeType};
use crate::rule::fault::Fault;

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

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(Unique {
        field: main_field(options, on, &["compare", "within", "among", "differing"])?,
        normalize: options
            .optional("compare", |name| name.choice("comparison", &COMPARISONS))?
            .unwrap_or(COMPARISONS[0].1),
        grouping: Grouping::read(options, on)?,
        differing: options.optional("differing", |name| field(name, on))?,
    }))
}

impl Kind for Unique {
    fn variables(&self) -> Vec<String> {
        names(&["value"])
    }

    fn faults<'s>(&self, nodes: &[Node<'s>]) -> Vec<Fault<'s>> {
        let mut faults = Vec::new();
        for group in self.grouping.split(nodes).into_iter().filter(|group| group.len() > 1) {
            let mut firsts = FxHashMap::default();
            for index in group {
                let Some(value) = nodes[index].get(self.field) else { continue };
                match firsts.entry((self.normalize)(value.text.clone())) {
                    Entry::Vacant(vacant) => _ = vacant.insert((index, value.span)),
                    Entry::Occupied(first) => {
                        let (first, first_span) = *first.get();
                        let other = |field, node: usize| nodes[node].get(field).map(|value| value.text);
                        if self.differing.is_none_or(|field| other(field, first) != other(field, index)) {
                            let span = value.span.map(|span| span.first_line(nodes[index].subject.text()));
                            faults.push(
                                Fault::new(index, span)
                                    .evidence(first_span.unwrap_or(nodes[first].span()))
                                    .with("value", value),
                            );
                        }
                    }
                }
            }
        }
        faults
    }
}

/// Without letter case, spacing, emphasis and sentence punctuation. Operators stay: `a += b` is not `a -= b`.
fn wording(text: Cow<'_, str>) -> Cow<'_, str> {
    let mut bytes = text.into_owned().into_bytes();
    let mut kept = 0;
    // Without a branch, since every few bytes are a space.
    for index in 0..bytes.len() {
        let byte = bytes[index];
        bytes[kept] = byte.to_ascii_lowercase();
        kept += usize::from(!matches!(byte, b' ' | b'\n' | b'.' | b',' | b':' | b';' | b'(' | b')' | b'`'));
    }
    bytes.truncate(kept);
    String::from_utf8(bytes).unwrap_or_default().into()
}
