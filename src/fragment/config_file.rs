//! Reads a tool's configuration or a manifest into one kind of value, whatever its format.

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::{Map, Value};

use super::yaml::{self, Content, Failure, Node};
use crate::text::toml::{TomlValue, ValueKind};
use crate::text::{Lines, OffsetMap, Span, Unit};

/// Once parsed, it can take a hundred times as much.
const MAX_CONFIG_BYTES: usize = 2 << 20;

/// Dropping a value takes stack for each level.
const DEEPEST_XML: usize = 100;

/// Reads JSON, TOML, YAML, XML or else INI, as `file_name` says. Only JSON has booleans, and only it and TOML have numbers.
pub(crate) fn parse_config(file_name: &str, text: &str) -> Result<Value, String> {
    if text.len() > MAX_CONFIG_BYTES {
        return Err(format!("it is larger than the limit of {} MiB", MAX_CONFIG_BYTES >> 20));
    }
    let (text, _) = OffsetMap::new(text);
    let at = |span: Span, cause: &str| {
        format!("{cause} on line {}", Lines::new(text.as_str(), Unit::Character).position(span.start()).line)
    };
    match file_name.rsplit('.').next().unwrap_or_default() {
        "json" => serde_json::from_str(&text).map_err(|error| error.to_string()),
        "toml" => TomlValue::parse(file_name, &text).map(|it| from_toml(&it)).map_err(|error| {
            error.place.as_ref().map_or_else(|| error.message.clone(), |(_, span)| at(*span, &error.message))
        }),
        "yaml" | "yml" => match yaml::parse(&text, Span::new(0, text.len())) {
            Ok(node) => Ok(from_yaml(&node)),
            Err(Failure::Syntax(error)) => Err(at(error.span, &error.cause)),
            Err(Failure::Limit(error)) => Err(error.to_string()),
        },
        "xml" | "props" | "csproj" | "fsproj" => from_xml(&text),
        _ => Ok(from_ini(&text)),
    }
}

fn from_toml(value: &TomlValue) -> Value {
    match &value.kind {
        ValueKind::String(text) => text.as_ref().into(),
        ValueKind::List(values) => values.iter().map(from_toml).collect(),
        ValueKind::Table(pairs) => {
            pairs.iter().filter_map(|(key, it)| Some((key.text().ok()?, from_toml(it)))).collect()
        }
        _ => value.written().parse().map_or_else(|_| value.written().into(), Value::Number),
    }
}

fn from_yaml(node: &Node) -> Value {
    match &node.content {
        Content::Null => Value::Null,
        Content::Text(text, _) => text.as_str().into(),
        Content::List(nodes) => nodes.iter().map(from_yaml).collect(),
        Content::Map(pairs) => pairs.iter().filter_map(|(key, it)| Some((key.text()?, from_yaml(it)))).collect(),
    }
}

/// An element is its text, or a table of its children, in which those of one name make a list. Attributes are left out.
fn from_xml(text: &str) -> Result<Value, String> {
    let (mut reader, mut open) = (Reader::from_str(text), vec![Value::Null]);
    loop {
        match (reader.read_event().map_err(|error| error.to_string())?, &mut open[..]) {
            (Event::Start(_), open) if open.len() > DEEPEST_XML => return Err("it is nested too deeply".into()),
            (Event::Start(_), _) => open.push(Value::Null),
            (Event::Text(text), [_, .., element @ Value::Null]) if !text.trim().is_empty() => {
                *element = text.trim().into()
            }
            (Event::End(tag), [.., parent, element]) => {
                if !parent.is_object() {
                    *parent = Value::Null;
                }
                match &mut parent[tag.local_name().as_ref()] {
                    Value::Array(siblings) => siblings.push(element.take()),
                    first @ Value::Null => *first = element.take(),
                    only => *only = vec![only.take(), element.take()].into(),
                }
                open.pop();
            }
            (Event::Eof, [document]) => return Ok(document.take()),
            (Event::Eof, _) => return Err("an element is not closed".into()),
            _ => {}
        }
    }
}

/// Keys have no letter case, as in Python. Of a value only the first line is read, which is all that a folder or a file name has.
fn from_ini(text: &str) -> Value {
    let (mut sections, mut section) = (Value::Object(Map::new()), "");
    for line in text.lines().filter(|line| !line.starts_with([' ', '\t', '#', ';'])) {
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            section = name;
            sections[section] = Value::Object(Map::new());
        } else if let Some((key, value)) = line.split_once(['=', ':']) {
            sections[section][key.trim().to_lowercase()] = value.trim().into();
        }
    }
    sections
}
