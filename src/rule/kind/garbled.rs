//! `garbled`: a field holds no wrongly decoded text, or no letter that only looks Latin.

use super::common::{FIELD, Kind, KindType, add_within_limit, main_field, names};
use crate::rule::key::{Shape, key, names_of};
use crate::rule::node::{Field, NodeType, Nodes, Value};
use crate::rule::violation::Violation;
use crate::spelling::{self, look_alikes, wrongly_decoded};
use crate::text::toml::{Result, TomlValue};

struct Garbled {
    field: Field,
    cause: Cause,
}

#[derive(Clone, Copy)]
enum Cause {
    Decoding,
    LookAlike,
}

const CAUSES: [(&str, Cause); 2] = [("decoding", Cause::Decoding), ("look-alike", Cause::LookAlike)];

pub(super) const KIND: KindType = KindType {
    name: "garbled",
    about: "The field must hold no garbled characters.",
    options: &[&[FIELD, key("by", Shape::Choice(|| names_of(&CAUSES)), "What garbled them.")]],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(Garbled { field: main_field(options, on)?, cause: options.require("by")?.choice("cause", &CAUSES)? }))
}

impl Kind for Garbled {
    fn variables(&self) -> Vec<String> {
        names(&["match", "correction"])
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let mut violations = Vec::new();
        nodes.for_each_passage(self.field, |index, value| {
            let violation = |spelling::Garbled { span, meant }| {
                let found = value.slice(span);
                Violation::new(index, found.span).with("match", found).with("correction", meant.map(Value::computed))
            };
            match self.cause {
                Cause::Decoding => {
                    add_within_limit(nodes, &mut violations, wrongly_decoded(&value.text).map(violation))
                }
                Cause::LookAlike => add_within_limit(nodes, &mut violations, look_alikes(&value.text).map(violation)),
            }
        });
        violations
    }
}
