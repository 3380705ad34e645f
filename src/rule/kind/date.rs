//! `date`: the date in a field exists.

use super::common::{FIELD, Kind, KindType, judge_each, main_field, names};
use crate::changelog::Date;
use crate::rule::node::{Field, NodeType, Nodes, Value};
use crate::rule::violation::Violation;
use crate::text::Span;
use crate::text::toml::{Result, TomlValue};

struct RealDate(Field);

pub(super) const KIND: KindType =
    KindType { name: "date", about: "The date in the field must exist.", options: &[&[FIELD]], read };

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(RealDate(main_field(options, on)?)))
}

impl Kind for RealDate {
    fn variables(&self) -> Vec<String> {
        names(&["value", "swapped"])
    }

    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        judge_each(nodes, self.0, |index, value| {
            let date = Date::find(&value.text).filter(Date::is_impossible)?;
            let written = value.slice(Span::locate(&value.text, date.text));
            let swapped = date.swapped().map(|date| Value::computed(date.to_string()));
            Some(Violation::new(index, written.span).with("value", written).with("swapped", swapped))
        })
    }
}
