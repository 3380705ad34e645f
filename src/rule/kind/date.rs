//! `date`: the date in a field exists.

use super::{Kind, judge_each, main_field, names};
use crate::changelog::Date;
use crate::data::{Data, Result};
use crate::node::{Field, NodeType, Nodes, Value};
use crate::rule::fault::Fault;
use crate::span::Span;

struct RealDate(Field);

pub(super) fn read(options: &Data, on: &dyn NodeType) -> Result<Box<dyn Kind>> {
    Ok(Box::new(RealDate(main_field(options, on, &[])?)))
}

impl Kind for RealDate {
    fn variables(&self) -> Vec<String> {
        names(&["value", "swapped"])
    }

    fn faults<'s>(&self, nodes: &Nodes<'s>) -> Vec<Fault<'s>> {
        judge_each(nodes, self.0, |index, value| {
            let date = Date::find(&value.text).filter(Date::is_impossible)?;
            let written = value.slice(Span::locate(&value.text, date.text));
            let swapped = date.swapped().map(|date| Value::computed(date.to_string()));
            Some(Fault::new(index, written.span).with("value", written).with("swapped", swapped))
        })
    }
}
