//! `consistent`: a field has the value that its neighbours have.

use std::borrow::Cow;

use super::{FIELD, Kind, KindType, Reach, main_field};
use crate::changelog::{PinnedConvention, Threshold};
use crate::rule::key::{Shape, key, names_of};
use crate::rule::node::{Field, NodeType, Nodes, Value};
use crate::rule::poll::{Breach, GROUPING_KEYS, Grouping, Poll, THRESHOLD_KEYS, read_threshold};
use crate::rule::template::Violation;
use crate::text::toml::{Result, TomlValue};

type Pin = fn(&PinnedConvention) -> Option<usize>;

struct Consistent {
    field: Field,
    grouping: Grouping,
    threshold: Threshold,
    /// More nodes in a row than this with one value are a convention of their own.
    max_run: usize,
    ignores_case: bool,
    /// The part of the convention that, if pinned, takes the neighbours' place.
    pin: Option<Pin>,
}

const PINS: [(&str, Pin); 2] =
    [("release-level", |pins| pins.release_level), ("section-level", |pins| pins.section_level)];

pub(super) const KIND: KindType = KindType {
    name: "consistent",
    about: "The value must be the one that the node's neighbours agree on.",
    options: &[
        &[
            FIELD,
            key("max-run", Shape::Number, "More nodes in a row than this with one value pass."),
            key("ignore-case", Shape::Bool, "Whether values that differ only in letter case are the same."),
            key("pin", Shape::Choice(|| names_of(&PINS)), "The setting that, if it is set, is the expected value."),
        ],
        THRESHOLD_KEYS,
        GROUPING_KEYS,
    ],
    read,
};

fn read(options: &TomlValue, on: &dyn NodeType) -> Result<Kind> {
    let options = Consistent {
        field: main_field(options, on)?,
        grouping: Grouping::read(options, on)?,
        threshold: read_threshold(options)?,
        max_run: options.optional("max-run", |value| value.number(1..=1000))?.unwrap_or(1),
        ignores_case: options.optional("ignore-case", TomlValue::bool)?.unwrap_or(false),
        pin: options.optional("pin", |name| name.choice("pin", &PINS))?,
    };
    let reach = if options.grouping.is_within_release() { Reach::Release } else { Reach::Habits };
    Ok(Kind::new(&["value", "expected", "passing", "neighbours"], move |nodes| options.violations(nodes))
        .reaching(reach))
}

impl Consistent {
    fn violations<'s>(&self, nodes: &Nodes<'s>) -> Vec<Violation<'s>> {
        let values = nodes.values(self.field);
        let text = |index: usize| values[index].as_ref().map(|value| value.text.as_ref());
        let violation = |index: usize| {
            Violation::new(index, values[index].as_ref().and_then(|it| it.span)).with("value", values[index].clone())
        };
        if let Some(pinned) = self.pin.and_then(|pin| pin(nodes.context.pins)).map(Value::number) {
            let differs = |&index: &usize| text(index).is_some_and(|text| text != pinned.text);
            return (0..nodes.len())
                .filter(differs)
                .map(|index| violation(index).with("expected", pinned.clone()))
                .collect();
        }
        // In most files all agree, which is seen sooner than the groups are made.
        let mut present = (0..nodes.len()).filter_map(text);
        if present.next().is_none_or(|first| present.all(|other| other == first)) {
            return Vec::new();
        }
        let fold = |text| if self.ignores_case { Cow::Owned(str::to_lowercase(text)) } else { Cow::Borrowed(text) };
        let answers =
            self.grouping.numbers(nodes).into_iter().enumerate().map(|(node, it)| Some((it, fold(text(node)?))));
        let poll = Poll::new(nodes.context, answers.collect(), self.threshold, |node| nodes.at(node).span());
        let departure = |index: usize| {
            let Breach { agreeing, asked, example } = poll.departure(index, self.max_run)?;
            let expected = values[example?].clone()?;
            let evidence = expected.span.unwrap_or(nodes.at(example?).span());
            Some(violation(index).with("expected", expected).evidence(evidence).counted(agreeing, asked))
        };
        (0..nodes.len()).filter_map(departure).collect()
    }
}
