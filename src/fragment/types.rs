//! The types of change, such as `bugfix`, that a system knows.

use std::collections::BTreeMap;

use serde_json::Value;

use super::config::{ToolConfig, elements};
use super::spec::{ConfiguredTypes, TypesSpec};
use crate::text::capitalized;

#[derive(Default)]
pub(super) struct Types {
    pub all: Vec<Type>,
    /// Whether a project may use others too, so that only a near miss is unknown.
    pub is_open: bool,
    /// Whether a type may also be written as its title.
    by_title: bool,
}

#[derive(Clone)]
pub(super) struct Type {
    pub name: String,
    /// The heading that its entries get.
    pub title: String,
    pub wants_text: bool,
    /// Whether a fragment of it is enough for a change.
    pub counts: bool,
}

impl Types {
    pub fn new(spec: &TypesSpec, config: &ToolConfig) -> Self {
        let mut types = Self { all: Vec::new(), is_open: spec.open, by_title: spec.by_title };
        types.all = spec.configured.iter().flat_map(|keys| types.configured(keys, config)).collect();
        if types.all.is_empty() {
            let named = |name: String| Type {
                title: capitalized(&name),
                wants_text: !spec.textless.contains(&name),
                counts: true,
                name,
            };
            types.all = spec.names.iter().cloned().map(named).collect();
        }
        types
    }

    pub fn get(&self, name: &str) -> Option<&Type> {
        self.all.iter().find(|known| known.name == name || (self.by_title && known.title == name))
    }

    pub fn names(&self) -> Vec<String> {
        self.all.iter().map(|known| known.name.clone()).collect()
    }

    /// Those of the project's configuration, which has a list of them, or a table by their names.
    fn configured(&self, keys: &ConfiguredTypes, config: &ToolConfig) -> Vec<Type> {
        let records = config.find(&keys.at).into_iter().flat_map(|found| match found {
            Value::Object(table) => table.iter().map(|(name, record)| (Some(name.as_str()), record)).collect(),
            list => elements(list).iter().map(|record| (None, record)).collect::<Vec<_>>(),
        });
        let read = |(name, record): (Option<&str>, &Value)| {
            let field = |key: &str| record.get(key).or_else(|| record.get(key.parse::<usize>().ok()?))?.as_str();
            let title = field(&keys.title).map(str::to_owned);
            let from_title = || title.as_ref().map(|it| if self.by_title { it.clone() } else { it.to_lowercase() });
            let name = name.or(field(&keys.name)).map(str::to_owned).or_else(from_title)?;
            let is_set =
                |flags: &BTreeMap<String, bool>| flags.iter().any(|(key, it)| field(key) == Some(&it.to_string()));
            let title = title.unwrap_or_else(|| capitalized(&name));
            Some(Type { name, title, wants_text: !is_set(&keys.textless), counts: !is_set(&keys.uncounted) })
        };
        records.filter_map(read).collect()
    }
}
