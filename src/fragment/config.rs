//! The configuration of a fragment system, and the `${...}` placeholders with which its description reads it.

use serde_json::{Map, Value};

use super::spec::{ConfigFile, Setting};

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

    /// The values of the first of `paths`, such as `a.b|/c`, that has any. A leading `/` starts at the top of a file,
    /// and the step `*` takes every key.
    pub fn find(&self, paths: &str) -> Vec<&Value> {
        let starts = paths.split('|').flat_map(|path| {
            let (roots, path) = path.strip_prefix('/').map_or((&self.tables, path), |path| (&self.documents, path));
            roots.iter().map(move |root| (root, path))
        });
        let follow = |(root, path): (_, &str)| {
            path.split('.').fold(vec![root], |values: Vec<&Value>, key| {
                let tables = values.into_iter().flat_map(elements).filter_map(Value::as_object);
                if key == "*" {
                    tables.flat_map(Map::values).collect()
                } else {
                    tables.filter_map(|it| it.get(key)).collect()
                }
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

    /// A regular expression in which each placeholder matches any one of its values. Nothing if a condition in it fails.
    pub(super) fn fill_pattern(&self, template: &str) -> Option<String> {
        let (mut pattern, mut rest) = (String::new(), template);
        while let Some((before, inside, after)) = next_placeholder(rest) {
            let values: Vec<_> = self.texts(inside).iter().map(|value| regex::escape(value)).collect();
            if values.is_empty() && inside.contains('?') {
                return None;
            }
            pattern += &format!("{before}(?:{})", values.join("|"));
            rest = after;
        }
        Some(pattern + rest)
    }

    /// What the inside of a placeholder stands for. A table stands for its values.
    fn texts(&self, placeholder: &str) -> Vec<String> {
        if let Some((paths, text)) = placeholder.split_once('?') {
            let is_set = self.find(paths).into_iter().flat_map(elements).any(|it| *it != "false" && *it != false);
            return Vec::from_iter(is_set.then(|| text.to_owned()));
        }
        let (paths, default) = placeholder.split_once(':').map_or((placeholder, None), |(it, rest)| (it, Some(rest)));
        let table = paths.strip_prefix("keys of ");
        let members = self.find(table.unwrap_or(paths)).into_iter().flat_map(|value| match value {
            Value::Object(members) if table.is_some() => members.keys().map(String::as_str).collect(),
            Value::Object(members) => members.values().filter_map(Value::as_str).collect(),
            other => elements(other).iter().filter_map(Value::as_str).collect::<Vec<_>>(),
        });
        let texts: Vec<_> = members.map(str::to_owned).collect();
        if texts.is_empty() { default.map(str::to_owned).into_iter().collect() } else { texts }
    }
}

impl ConfigFile {
    /// Where it is if no other file moves it.
    pub fn usual_path(&self) -> String {
        ToolConfig::default().fill(&self.file).concat()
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
