//! The kinds of check, one to a file, and the options that several share.

mod consistent;
mod date;
mod equal;
mod forbid;
mod has;
mod near_miss;
mod one_of;
mod ordered;
mod repeats;
mod require;
mod resolves;
mod spelling;
mod substitute;
mod unique;

use super::fault::Fault;
use super::grouping::Grouping;
use crate::convention::Quorum;
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes, Value};

pub(super) trait Kind: Send + Sync {
    /// The variables that its faults offer to templates.
    fn variables(&self) -> Vec<String>;
    /// `nodes` are of one type, in the file's order, and never empty.
    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>>;

    /// Whether it needs the text proofread, which takes longer than any other check.
    fn proofreads(&self) -> bool {
        false
    }
}

type Reader = fn(&Data, &dyn NodeType) -> Result<Box<dyn Kind>>;

pub(super) const KINDS: [(&str, Reader); 14] = [
    ("forbid", forbid::read),
    ("require", require::read),
    ("has", has::read),
    ("equal", equal::read),
    ("resolves", resolves::read),
    ("near-miss", near_miss::read),
    ("one-of", one_of::read),
    ("unique", unique::read),
    ("consistent", consistent::read),
    ("ordered", ordered::read),
    ("date", date::read),
    ("repeats", repeats::read),
    ("substitute", substitute::read),
    ("spelling", spelling::read),
];

pub(super) const QUORUM_KEYS: [&str; 3] = ["window", "share", "minimum"];

/// Reads the one kind that `check` names.
pub(super) fn read(check: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    let mut named = KINDS.iter().filter_map(|(name, read)| Some((check.get(name)?, read)));
    match (named.next(), named.next()) {
        (Some((options, read)), None) => read(options, on),
        (_, Some((second, _))) => {
            Err(second.error("a check has only one kind").help("move this into a check of its own"))
        }
        (None, None) => Err(check.error("this check names no kind").suggest("", KINDS.map(|(name, _)| name))),
    }
}

pub(super) fn read_quorum(options: &Data) -> Result<Quorum> {
    let default = Quorum::default();
    let number = |key, allowed| options.optional(key, |value| value.number(allowed));
    Ok(Quorum {
        window: number("window", 1..=1000)?.unwrap_or(default.window),
        share: number("share", 0..=100)?.unwrap_or(default.share),
        minimum: number("minimum", 0..=1000)?.unwrap_or(default.minimum),
    })
}

/// Reads the `field` option of a table that has no keys but `known`.
fn main_field(options: &Data, on: &dyn NodeType, known: &[&str]) -> Result<Field> {
    Field::read(options.expect_keys(&[&["field"], known].concat())?.require("field")?, on)
}

/// The faults that `judge` finds in each node that has `field`. It is given the node's position and the value.
fn judge_each<'s>(
    nodes: &Nodes<'s>,
    field: Field,
    mut judge: impl FnMut(usize, Value<'s>) -> Option<Fault<'s>>,
) -> Vec<Fault<'s>> {
    let mut faults = Vec::new();
    nodes.for_each_value(field, |index, value| {
        if let Some(fault) = judge(index, value) {
            faults.push(fault);
        }
    });
    faults
}

fn names(variables: &[&str]) -> Vec<String> {
    variables.iter().map(|&name| name.to_owned()).collect()
}
