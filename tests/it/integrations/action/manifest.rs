//! Reads action.yml, so that the tests see its real defaults and its real wiring of the event.

use regex::Regex;
use serde_json::{Map, Value, json};

const MANIFEST: &str = include_str!("../../../../action.yml");

/// The script of the last step.
pub fn script() -> &'static str {
    MANIFEST.rsplit_once("run: ").unwrap().1
}

/// The environment that a runner gives the last step.
pub fn environment(event: &Value, given: &[(&str, &str)]) -> Vec<(String, String)> {
    let mut context = json!({ "github": { "event": event, "token": "read-only-token" } });
    let input = Regex::new(r#"(?m)^  ([\w-]+):\n    description: .*\n    default: "?(.*?)"?$"#).unwrap();
    let mut inputs: Map<_, _> = input
        .captures_iter(MANIFEST)
        .map(|found| (found[1].to_owned(), evaluate(&found[2], &context).into()))
        .collect();
    for &(name, value) in given {
        *inputs.get_mut(name).unwrap_or_else(|| panic!("no input is called {name}")) = value.into();
    }
    context["inputs"] = inputs.into();
    let step = MANIFEST.rsplit_once("- name: ").unwrap().1;
    let variable = Regex::new(r"(?m)^ +([A-Z_]+): (.*)$").unwrap();
    variable.captures_iter(step).map(|found| (found[1].to_owned(), evaluate(&found[2], &context))).collect()
}

/// Knows the two forms of expression that the manifest uses: a path, and a list's field joined by line feeds.
fn evaluate(text: &str, context: &Value) -> String {
    let Some(expression) = text.strip_prefix("${{ ").and_then(|rest| rest.strip_suffix(" }}")) else {
        return text.to_owned();
    };
    let join = Regex::new(r#"^join\((.+)\.\*\.(\w+), fromJSON\('"\\n"'\)\)$"#).unwrap();
    let Some(parts) = join.captures(expression) else { return as_text(look_up(expression, context)) };
    let items = look_up(&parts[1], context).as_array().into_iter().flatten();
    items.map(|item| as_text(&item[&parts[2]])).collect::<Vec<_>>().join("\n")
}

fn look_up<'v>(path: &str, context: &'v Value) -> &'v Value {
    assert!(!path.contains([' ', '(']), "the tests cannot evaluate {path}");
    path.split('.').fold(context, |value, key| &value[key])
}

fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

#[test]
fn every_nested_action_is_pinned_by_its_commit() {
    let uses: Vec<_> = MANIFEST.lines().filter_map(|line| line.trim_start().strip_prefix("uses: ")).collect();
    let pinned = Regex::new(r"^[\w/-]+@[0-9a-f]{40} # v[\d.]+$").unwrap();
    assert!(!uses.is_empty() && uses.iter().all(|action| pinned.is_match(action)), "{uses:?}");
}
