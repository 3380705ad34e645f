//! `spelling`: a node holds no misspelt word.

use super::{Kind, names};
use crate::data::{Data, Result};
use crate::node::{NodeType, Nodes, Value};
use crate::rule::fault::Fault;
use crate::span::Cursor;
use crate::spelling::Misspelling;

/// An absent option means both.
struct Spelling {
    of_identifiers: Option<bool>,
    is_listed: Option<bool>,
}

pub(super) fn read(options: &Data, _: &dyn NodeType) -> Result<Box<dyn Kind>> {
    options.expect_keys(&["of", "basis"])?;
    Ok(Box::new(Spelling {
        of_identifiers: options
            .optional("of", |name| name.choice("choice", &[("words", false), ("identifiers", true)]))?,
        is_listed: options.optional("basis", |name| name.choice("basis", &[("listed", true), ("inferred", false)]))?,
    }))
}

impl Kind for Spelling {
    fn variables(&self) -> Vec<String> {
        names(&["word", "corrections", "correction"])
    }

    fn proofreads(&self) -> bool {
        true
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        let subject = nodes.subject;
        let is_wanted = |it: &&Misspelling| {
            self.of_identifiers.is_none_or(|wanted| wanted == it.is_identifier)
                && self.is_listed.is_none_or(|wanted| wanted == it.is_listed)
        };
        let fault = |index: usize, misspelling: &'s Misspelling| {
            let only = if let [only] = misspelling.corrections.as_slice() { Some(Value::computed(only)) } else { None };
            let mut fault = Fault::new(index, Some(misspelling.span)).evidence(misspelling.evidence);
            fault.is_learned = true;
            fault
                .with("word", Value::at(subject.text(), misspelling.span))
                .with("corrections", Value::computed(misspelling.corrections.join("` or `")))
                .with("correction", only)
        };
        if !subject.misspellings().iter().any(|misspelling| is_wanted(&misspelling)) {
            return Vec::new();
        }
        let mut misspellings = Cursor::new(subject.misspellings());
        let mut faults = Vec::new();
        for (index, extent) in nodes.extents().into_iter().enumerate() {
            faults.extend(misspellings.starting_in(extent).iter().filter(is_wanted).map(|it| fault(index, it)));
        }
        faults
    }
}
