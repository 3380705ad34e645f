//! `spelling`: a node holds no misspelt word.

use super::common::{Kind, KindType, names};
use crate::rule::key::{Shape, key, names_of};
use crate::rule::node::{NodeType, Nodes, Value};
use crate::rule::violation::Violation;
use crate::spelling::{Basis, Misspelling};
use crate::text::Cursor;
use crate::text::toml::{Result, TomlValue};

const BASES: [(&str, Basis); 3] =
    [("listed", Basis::Listed), ("inferred", Basis::Inferred), ("doubtful", Basis::Doubtful)];

/// An absent option means all.
struct Spelling {
    of_identifiers: Option<bool>,
    bases: Option<Vec<Basis>>,
}

const SUBJECTS: [(&str, bool); 2] = [("words", false), ("identifiers", true)];

pub(super) const KIND: KindType = KindType {
    name: "spelling",
    about: "The node must hold no misspelling.",
    options: &[&[
        key("of", Shape::Choice(|| names_of(&SUBJECTS)), "What is checked. By default, both are."),
        key(
            "basis",
            Shape::OneOrMore(&Shape::Choice(|| names_of(&BASES))),
            "How a misspelling is known. By default, any way counts.",
        ),
    ]],
    read,
};

fn read(options: &TomlValue, _: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(Spelling {
        of_identifiers: options.optional("of", |name| name.choice("choice", &SUBJECTS))?,
        bases: options
            .optional("basis", |names| names.one_or_more().iter().map(|name| name.choice("basis", &BASES)).collect())?,
    }))
}

impl Kind for Spelling {
    fn variables(&self) -> Vec<String> {
        names(&["word", "corrections", "correction"])
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let context = nodes.context;
        let is_wanted = |it: &Misspelling| {
            self.of_identifiers.is_none_or(|wanted| wanted == it.is_identifier)
                && self.bases.as_ref().is_none_or(|wanted| wanted.contains(&it.basis))
        };
        let violation = |index: usize, misspelling: &'s Misspelling| {
            let only = match misspelling.corrections.as_slice() {
                [only] if !misspelling.is_link_target => Some(Value::computed(only)),
                _ => None,
            };
            let mut violation = Violation::new(index, Some(misspelling.span)).evidence(misspelling.evidence);
            violation.is_learned = true;
            violation
                .with("word", Value::at(context.text(), misspelling.span))
                .with("corrections", Value::computed(misspelling.corrections.join("` or `")))
                .with("correction", only)
        };
        let misspellings = context.misspellings();
        if !misspellings.iter().any(is_wanted) {
            return Vec::new();
        }
        // Where nodes nest, a word belongs to the innermost, which comes last.
        let mut holders = vec![None; misspellings.len()];
        let mut unread = Cursor::new(misspellings);
        for (index, extent) in nodes.extents().into_iter().enumerate() {
            holders[unread.indices_in(extent)].fill(Some(index));
        }
        let wanted = holders.into_iter().zip(misspellings).filter(|(_, it)| is_wanted(it));
        let mut violations: Vec<_> = wanted.filter_map(|(holder, it)| Some(violation(holder?, it))).collect();
        violations.sort_by_key(|violation| violation.node);
        violations
    }
}
