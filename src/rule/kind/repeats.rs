//! `repeats`: no word in a field directly follows itself.

use super::{Kind, main_field, names};
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes};
use crate::rule::fault::Fault;
use crate::scan::chunks;
use crate::span::Span;
use crate::spelling::is_common_word;

struct Repeats {
    field: Field,
    allowed: Vec<String>,
}

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(Repeats {
        field: main_field(options, on, &["allowed"])?,
        allowed: options.each("allowed", Data::string)?,
    }))
}

impl Kind for Repeats {
    fn variables(&self) -> Vec<String> {
        names(&["word"])
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        let mut faults = Vec::new();
        nodes.for_each_value(self.field, |index, value| {
            let mut previous = "";
            for chunk in chunks(&value.text) {
                if self.is_repeat(previous, chunk) {
                    let first = Span::locate(&value.text, previous);
                    let both = Span::new(first.start(), Span::locate(&value.text, chunk).start() + previous.len());
                    faults.push(Fault::new(index, value.slice(both).span).with("word", value.slice(first)));
                    previous = "";
                } else {
                    previous = chunk;
                }
            }
        });
        faults
    }
}

impl Repeats {
    /// `the Pod pod` and `on on-call` are no slips, so the second word must be plain and whole.
    fn is_repeat(&self, first: &str, second: &str) -> bool {
        first.as_bytes().first() == second.as_bytes().first()
            && second.strip_prefix(first).is_some_and(|rest| matches!(rest, "" | "." | "," | ";" | ")"))
            && !first.is_empty()
            && first.bytes().all(|byte| byte.is_ascii_lowercase())
            && is_common_word(first)
            && !self.allowed.iter().any(|allowed| allowed == first)
    }
}
