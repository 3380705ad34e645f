//! The kinds that hold a field against a pattern or a list.

use super::{FIELD, Kind, KindType, add_within_limit, judge_each, main_field};
use crate::rule::key::{Shape, TEXTS, key};
use crate::rule::node::{Search, Value};
use crate::rule::pattern::Pattern;
use crate::rule::template::Violation;
use crate::text::toml::TomlValue;
use crate::text::{Span, gaps, nearest};

pub(super) const FORBID: KindType = KindType {
    name: "forbid",
    about: "A pattern must not match the field. Without a pattern, the field must be absent.",
    options: &[&[FIELD, key("pattern", Shape::Text, "Each match is a finding.")]],
    read: |options, on| {
        let (field, pattern) = (main_field(options, on)?, options.optional("pattern", Pattern::read)?);
        let groups: Vec<_> = pattern.iter().flat_map(|pattern| pattern.names()).collect();
        let variables = [groups.clone(), vec!["match".to_owned()]].concat();
        let kind = Kind::new(&[], move |nodes| {
            let Some(pattern) = &pattern else {
                return judge_each(nodes, field, |index, value| {
                    Some(Violation::new(index, value.span).with("match", value))
                });
            };
            let mut violations = Vec::new();
            for index in nodes.find(field, Search::Passing(&|value| pattern.is_match(value))) {
                let Some(value) = nodes.at(index).get(field) else { continue };
                let matches = pattern.captures(&value.text).map(|captures| {
                    let found = value.slice(captures.whole());
                    groups.iter().fold(Violation::new(index, found.span).with("match", found), |violation, name| {
                        violation.with(name.clone(), captures.named(name).map(|group| value.slice(group)))
                    })
                });
                add_within_limit(nodes, &mut violations, matches);
            }
            violations
        });
        Ok(Kind { variables, ..kind })
    },
};

pub(super) const REQUIRE: KindType = KindType {
    name: "require",
    about: "The field must be present, and a pattern must match it.",
    options: &[&[FIELD, key("pattern", Shape::Text, "What must match, anywhere in the field.")]],
    read: |options, on| {
        let (field, pattern) = (main_field(options, on)?, options.optional("pattern", Pattern::read)?);
        Ok(Kind::new(&["value", "pattern"], move |nodes| {
            let Some(pattern) = &pattern else {
                return nodes.find(field, Search::Absent).into_iter().map(|it| Violation::new(it, None)).collect();
            };
            let violation = |index: usize| {
                let (value, source) = (nodes.at(index).get(field), Value::computed(pattern.source().to_owned()));
                let span = value.as_ref().and_then(|it| Some(it.span?.first_line(nodes.context.text())));
                Violation::new(index, span).with("value", value).with("pattern", source)
            };
            nodes.find(field, Search::Failing(&|value| pattern.is_match(value))).into_iter().map(violation).collect()
        }))
    },
};

pub(super) const ONE_OF: KindType = KindType {
    name: "one-of",
    about: "The value must be in a list.",
    options: &[&[
        FIELD,
        key("values", TEXTS, "The allowed values."),
        key("ignore-case", Shape::Bool, "Whether any letter case will do."),
        key("extract", Shape::Text, "A pattern whose first group picks out what is checked."),
        key("split", Shape::Text, "A pattern that cuts it into parts, which are checked one by one."),
    ]],
    read: |options, on| {
        let (field, allowed) = (main_field(options, on)?, options.require("values")?.strings()?);
        let ignores_case = options.optional("ignore-case", TomlValue::bool)?.unwrap_or(false);
        let (extract, split) = (options.optional("extract", Pattern::read)?, options.optional("split", Pattern::read)?);
        Ok(Kind::new(&["value", "nearest", "allowed"], move |nodes| {
            let is_same =
                |one: &str, other: &str| one == other || (ignores_case && one.to_lowercase() == other.to_lowercase());
            let mut violations = Vec::new();
            nodes.for_each_value(field, |index, value| {
                let parts = parts(value, extract.as_deref(), split.as_deref()).into_iter();
                let wrong = parts.filter(|part| !allowed.iter().any(|it| is_same(it, &part.text))).map(|part| {
                    let nearest = nearest(&part.text, allowed.iter().map(String::as_str)).map(str::to_owned);
                    let violation = Violation::new(index, part.span).with("nearest", nearest.map(Value::computed));
                    violation.with("value", part).with("allowed", Value::computed(allowed.join(", ")))
                });
                add_within_limit(nodes, &mut violations, wrong);
            });
            violations
        }))
    },
};

fn parts<'s>(value: Value<'s>, extract: Option<&Pattern>, split: Option<&Pattern>) -> Vec<Value<'s>> {
    let extracted = match extract {
        Some(pattern) => {
            pattern.captures(&value.text).map(|it| value.slice(it.group(1).unwrap_or(it.whole()))).collect()
        }
        None => vec![value],
    };
    let Some(separator) = split else { return extracted };
    let parts = extracted.iter().flat_map(|whole| {
        gaps(Span::new(0, whole.text.len()), separator.matches(&whole.text)).map(|part| whole.slice(part))
    });
    parts.collect()
}
