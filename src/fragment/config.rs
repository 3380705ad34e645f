//! The configuration of a fragment system, and the `${...}` placeholders with which its description reads it.

use quick_xml::Reader;
use quick_xml::events::Event;
use serde_json::{Map, Value};

use super::spec::Setting;
use super::yaml::{self, Content, Failure, Node};
use crate::text::toml::{TomlValue, ValueKind};
use crate::text::{Lines, OffsetMap, Span, Unit};

/// Once parsed, it can take a hundred times as much.
const MAX_CONFIG_BYTES: usize = 2 << 20;

/// Dropping a value takes stack for each level.
const DEEPEST_XML: usize = 100;

/// The most values that one template gives.
const MOST_VALUES: usize = 10_000;

/// Of two files that have a key, the earlier one wins.
#[derive(Default)]
pub(crate) struct ToolConfig {
    /// The tool's own table in each file.
    tables: Vec<Value>,
    documents: Vec<Value>,
}

impl ToolConfig {
    /// Adds a file, which need not have `table`. An empty name means the whole file.
    pub fn add(&mut self, document: Value, table: &str) {
        let found = if table.is_empty() { Some(&document) } else { document.get(table) };
        let found = found.or_else(|| table.split('.').try_fold(&document, |value, key| value.get(key))).cloned();
        self.documents.push(document);
        self.tables.extend(found);
    }

    pub fn has_table(&self) -> bool {
        !self.tables.is_empty()
    }

    /// Makes `${name}` stand for `values`.
    pub(super) fn define(&mut self, name: &str, values: Vec<String>) {
        self.tables.insert(0, Value::Object(Map::from_iter([(name.to_owned(), Value::from(values))])));
    }

    /// The values of the first of `paths`, such as `a.b|/c`, that has any. A leading `/` starts at the top of a file.
    pub fn find(&self, paths: &str) -> Vec<&Value> {
        let starts = paths.split('|').flat_map(|path| {
            let (roots, path) = path.strip_prefix('/').map_or((&self.tables, path), |path| (&self.documents, path));
            roots.iter().map(move |root| (root, path))
        });
        let follow = |(root, path): (_, &str)| {
            path.split('.').fold(vec![root], |values: Vec<&Value>, key| {
                values.into_iter().flat_map(elements).filter_map(|value| value.get(key)).collect()
            })
        };
        starts.map(follow).find(|values| values.iter().any(|value| !value.is_null())).unwrap_or_default()
    }

    pub(super) fn values(&self, setting: &Setting) -> Vec<String> {
        match setting {
            Setting::One(template) => self.fill(template),
            Setting::All(templates) => templates.iter().flat_map(|template| self.fill(template)).collect(),
            Setting::First { first } => {
                first.iter().map(|it| self.fill(it)).find(|it| !it.is_empty()).unwrap_or_default()
            }
        }
    }

    pub(super) fn value(&self, setting: &Setting) -> Option<String> {
        self.values(setting).into_iter().next()
    }

    /// One text for each combination of the placeholders' values.
    pub fn fill(&self, template: &str) -> Vec<String> {
        let mut texts = vec![String::new()];
        let mut rest = template;
        while let Some((before, inside, after)) = next_placeholder(rest) {
            let values = self.texts(inside);
            let joined = texts.iter().flat_map(|text| values.iter().map(move |value| format!("{text}{before}{value}")));
            texts = joined.take(MOST_VALUES).collect();
            rest = after;
        }
        texts.into_iter().map(|text| text + rest).collect()
    }

    /// A regular expression in which each placeholder matches any one of its values.
    pub(super) fn fill_pattern(&self, template: &str) -> String {
        let (mut pattern, mut rest) = (String::new(), template);
        while let Some((before, inside, after)) = next_placeholder(rest) {
            let values: Vec<_> = self.texts(inside).iter().map(|value| regex::escape(value)).collect();
            pattern += &format!("{before}(?:{})", values.join("|"));
            rest = after;
        }
        pattern + rest
    }

    /// What `paths` or `paths:default` stands for. A table stands for its values.
    fn texts(&self, placeholder: &str) -> Vec<String> {
        let (paths, default) = placeholder.split_once(':').map_or((placeholder, None), |(it, rest)| (it, Some(rest)));
        let members = self.find(paths).into_iter().flat_map(|value| match value {
            Value::Object(table) => table.values().collect(),
            other => elements(other).iter().collect::<Vec<_>>(),
        });
        let texts: Vec<_> = members.filter_map(Value::as_str).map(str::to_owned).collect();
        if texts.is_empty() { default.map(str::to_owned).into_iter().collect() } else { texts }
    }
}

fn next_placeholder(template: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = template.split_once("${")?;
    rest.split_once('}').map(|(inside, after)| (before, inside, after))
}

/// The elements of a list, or else the value alone.
pub(super) fn elements(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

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
